// What the author of a shader calls the things that Sinter does not support. SPIR-V has only numbers for them.
import { BuiltIn, Capability, Decoration, Spv } from '../../assembly/shared/spirv-grammar';

type Features = readonly (readonly [feature: string, ...numbers: number[]])[];

const CAPABILITIES: Features = [
  ['tessellation', Capability.Tessellation],
  ['OpenCL kernels', Capability.Kernel, Capability.Addresses],
  ['linking between modules', Capability.Linkage],
  ['sparse textures', Capability.SparseResidency],
  ['a least level of detail', Capability.MinLod],
  ['texel buffers', Capability.SampledBuffer, Capability.ImageBuffer],
  ['interpolateAt functions', Capability.InterpolationFunction],
  [
    'layers or viewports',
    Capability.MultiViewport,
    Capability.ShaderLayer,
    Capability.ShaderViewportIndex,
    Capability.ShaderViewportIndexLayerEXT,
  ],
  ['tensors', Capability.TensorsARM],
  ['shading rates', Capability.FragmentShadingRateKHR, Capability.FragmentDensityEXT],
  ['variable pointers', Capability.VariablePointers, Capability.VariablePointersStorageBuffer],
  [
    'float controls',
    Capability.DenormPreserve,
    Capability.DenormFlushToZero,
    Capability.SignedZeroInfNanPreserve,
    Capability.RoundingModeRTE,
    Capability.RoundingModeRTZ,
    Capability.FloatControls2,
  ],
  ['ray queries', Capability.RayQueryKHR],
  ['ray tracing', Capability.RayTracingKHR],
  ['stencil export', Capability.StencilExportEXT],
  ['clocks', Capability.ShaderClockKHR],
  ['quad control', Capability.QuadControlKHR],
  ['descriptor heaps', Capability.DescriptorHeapEXT],
  ['mesh shading', Capability.MeshShadingEXT],
  ['barycentric coordinates', Capability.FragmentBarycentricKHR],
  [
    'derivatives in a compute shader',
    Capability.ComputeDerivativeGroupQuadsKHR,
    Capability.ComputeDerivativeGroupLinearKHR,
  ],
  ['the Vulkan memory model', Capability.VulkanMemoryModel],
  ['buffer addresses', Capability.PhysicalStorageBufferAddresses],
  ['fragment interlock', Capability.FragmentShaderSampleInterlockEXT, Capability.FragmentShaderPixelInterlockEXT],
  ['cooperative matrices', Capability.CooperativeMatrixKHR, Capability.CooperativeMatrixNV],
  ['integer dot products', Capability.DotProduct],
  ['atomic operations on floats', Capability.AtomicFloat32AddEXT, Capability.AtomicFloat32MinMaxEXT],
];

/** These refuse a module only as SPIR-V, which would have to say which indices are not uniform. */
const INDEXING: Features = [['descriptor indexing', Capability.ShaderNonUniform, Capability.RuntimeDescriptorArray]];

const INSTRUCTIONS: Features = [
  ['atomic operations on images', Spv.ImageTexelPointer],
  ['textureQueryLod', Spv.ImageQueryLod],
  ['helperInvocationEXT', Spv.IsHelperInvocationEXT],
];

const BUILTINS: Features = [
  ['gl_Layer', BuiltIn.Layer],
  ['gl_ViewportIndex', BuiltIn.ViewportIndex],
  [
    'subgroup masks',
    BuiltIn.SubgroupEqMask,
    BuiltIn.SubgroupGeMask,
    BuiltIn.SubgroupGtMask,
    BuiltIn.SubgroupLeMask,
    BuiltIn.SubgroupLtMask,
  ],
];

const DECORATIONS: Features = [
  ['volatile memory', Decoration.Volatile],
  ['aliased buffers', Decoration.Aliased],
];

const among = (features: Features, numbers: readonly number[]): string[] =>
  features.flatMap(([feature, ...own]) => (own.some((number) => numbers.includes(number)) ? feature : []));

const opening = (features: string[]): string =>
  features.length > 0 ? `the shader uses ${features.join(' and ')}: ` : '';

/** Each opens a message. What has no name of its own most likely comes of a capability that the module declares. */
export function featureFillers(capabilities: readonly number[]) {
  const feature = () => opening(among(CAPABILITIES, capabilities));
  const namedBy = (features: Features) => (next: () => number) => opening(among(features, [next()])) || feature();
  return { feature, instruction: namedBy(INSTRUCTIONS), builtin: namedBy(BUILTINS), decoration: namedBy(DECORATIONS) };
}

export const describeCapability = (capability: number): string =>
  among([...CAPABILITIES, ...INDEXING], [capability])[0] ?? 'an optional feature';
