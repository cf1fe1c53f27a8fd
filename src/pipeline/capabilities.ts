// What each target can express. The legalisers are picked from this, and from what the module holds.
import { DepthRange, Feature, OperationSet } from '../../assembly/shared/settings';

export interface Capabilities {
  operations: OperationSet;
  /** What the optimiser must not bring in. */
  lacks: Feature;
  phis: boolean;
  /** What a function may be handed a pointer to: anything, any part of a private or local variable, or a whole one. */
  pointerArguments: 'any' | 'parts' | 'variables';

  /** A module is one vertex or fragment stage. */
  oneStage: boolean;
  /** Of clip space. */
  depthRange: DepthRange;
  /** Inputs are an entry point's parameters, and outputs its result. */
  stageParameters: boolean;
  /** Varyings meet by location, and not by name. */
  varyingLocations: boolean;
  /** Points have a size, and coordinates within them. */
  widePoints: boolean;
  /** No builtin gives a draw's base vertex and base instance, so the host has to. */
  needsBaseIndices: boolean;
  zeroesOutputs: boolean;
  zeroesWorkgroupMemory: boolean;
  /** `numbered` ones are known only by ID, and few operations derive one from another. */
  overrides: 'named' | 'numbered' | 'none';
  /** `Op.Discard`. */
  demotes: boolean;
  /** `Op.Terminate`. */
  terminates: boolean;

  /** Resources are found by group and binding, and not by name. */
  bindings: boolean;
  looseUniforms: boolean;
  samplersInStructs: boolean;
  combinedSamplers: boolean;
  separateSamplers: boolean;
  arraysOfHandles: boolean;
  arraysOfBlocks: boolean;
  attachments: boolean;
  storageBuffers: boolean;
  /** Push constants are WebGPU's immediates, and a vertex stage has no buffer that it could write. */
  webGpuLimits: boolean;
  /** Whether a buffer states its own offsets and strides, or which rules give them. */
  layouts: 'stated' | 'wgsl' | 'std140';
  /** Atomic operations need a type of their own. */
  atomicTypes: boolean;

  /** Division by zero, a long shift and a conversion out of range have WGSL's results. */
  definesEdgeCases: boolean;
  /** An index out of range stays inside its variable. */
  checksBounds: boolean;
  /** With `workgroup`, each barrier makes the workgroup wait and orders one kind of memory for it alone. */
  barriers: 'any' | 'workgroup' | 'none';
  /** Barriers, derivatives and subgroup operations must pass WGSL's uniformity analysis. */
  checksUniformity: boolean;
  /** An operation takes its precision from its operands. */
  derivesPrecision: boolean;
  /** Of the numbers of 8, 16 and 64 bits, `f16` aside. With `emulated`, the narrow integers are held in 32 bits. */
  otherWidths: 'all' | 'emulated' | 'none';
  /** A bit for each scalar type that can only be loaded, stored and converted. */
  storedOnly: number;
}

export const WGSL: Capabilities = {
  operations: OperationSet.Wgsl,
  lacks: Feature.ExactUniformity,
  phis: false,
  pointerArguments: 'any',
  oneStage: false,
  depthRange: DepthRange.FromZero,
  stageParameters: true,
  varyingLocations: true,
  widePoints: false,
  needsBaseIndices: true,
  zeroesOutputs: true,
  zeroesWorkgroupMemory: true,
  overrides: 'named',
  demotes: true,
  terminates: false,
  bindings: true,
  looseUniforms: false,
  samplersInStructs: false,
  combinedSamplers: false,
  separateSamplers: true,
  arraysOfHandles: false,
  arraysOfBlocks: false,
  attachments: false,
  storageBuffers: true,
  webGpuLimits: true,
  layouts: 'wgsl',
  atomicTypes: true,
  definesEdgeCases: true,
  checksBounds: true,
  barriers: 'workgroup',
  checksUniformity: true,
  derivesPrecision: false,
  otherWidths: 'emulated',
  storedOnly: 0,
};

export const GLSL_ES_300: Capabilities = {
  operations: OperationSet.GlslEs300,
  lacks: Feature.None,
  phis: false,
  pointerArguments: 'parts',
  oneStage: true,
  depthRange: DepthRange.FromMinusOne,
  stageParameters: false,
  varyingLocations: false,
  widePoints: true,
  needsBaseIndices: false,
  zeroesOutputs: true,
  zeroesWorkgroupMemory: true,
  overrides: 'none',
  demotes: false,
  terminates: true,
  bindings: false,
  looseUniforms: true,
  samplersInStructs: true,
  combinedSamplers: true,
  separateSamplers: false,
  arraysOfHandles: true,
  arraysOfBlocks: true,
  attachments: false,
  storageBuffers: false,
  webGpuLimits: false,
  layouts: 'std140',
  atomicTypes: false,
  definesEdgeCases: false,
  checksBounds: true,
  barriers: 'none',
  checksUniformity: false,
  derivesPrecision: true,
  otherWidths: 'none',
  storedOnly: 0,
};

/** With the limits of its Appendix A, which WebGL enforces. */
export const GLSL_ES_100: Capabilities = /* @__PURE__ */ (() => ({
  ...GLSL_ES_300,
  operations: OperationSet.GlslEs100,
  lacks: Feature.Switches | Feature.ArrayValues | Feature.FreeLoops,
}))();

export const VULKAN: Capabilities = {
  operations: OperationSet.Spirv,
  lacks: Feature.None,
  phis: true,
  pointerArguments: 'variables',
  oneStage: false,
  depthRange: DepthRange.FromZero,
  stageParameters: false,
  varyingLocations: true,
  widePoints: true,
  needsBaseIndices: false,
  zeroesOutputs: false,
  zeroesWorkgroupMemory: false,
  overrides: 'numbered',
  demotes: true,
  terminates: true,
  bindings: true,
  looseUniforms: false,
  samplersInStructs: false,
  combinedSamplers: true,
  separateSamplers: true,
  arraysOfHandles: true,
  arraysOfBlocks: true,
  attachments: true,
  storageBuffers: true,
  webGpuLimits: false,
  layouts: 'stated',
  atomicTypes: false,
  definesEdgeCases: false,
  checksBounds: false,
  barriers: 'any',
  checksUniformity: false,
  derivesPrecision: false,
  otherWidths: 'all',
  storedOnly: 0,
};
