// Says why a valid shader cannot be analysed.
import { Limit, Refusal } from '../../assembly/amd/shared/refusals';
import { Spv } from '../../assembly/shared/spirv-grammar';

const LIMITS: Partial<Record<Refusal, string>> = {
  [Refusal.TooLarge]: 'the shader is too large to analyse once its calls, loops and composites are spelled out',
  [Refusal.TooDeep]: `the shader is too large to analyse: with calls inlined, its branches nest over ${Limit.Depth} deep`,
  [Refusal.TooMuchLive]:
    'the shader is too large to analyse: thousands of values are live across thousands of branches',
  [Refusal.TooManySpills]: 'more scalar values are live at once than the GPU has registers and lanes to keep',
  [Refusal.UnsetOverride]: 'this override has no value: give it one with `overrides`',
  [Refusal.LocationTooHigh]: `the GPU has ${Limit.Locations} locations, ${Limit.ColourTargets} colour targets and 8 clip distances`,
  [Refusal.WorkgroupTooLarge]: `a workgroup has at most ${Limit.Invocations} invocations on this GPU`,
};

const UNMODELLED: Partial<Record<Refusal, string>> = {
  [Refusal.UnmodelledStage]: 'any stage but vertex, fragment and compute',
  [Refusal.UnmodelledBuiltin]: 'this built-in variable',
  [Refusal.NoRayTracing]: 'ray queries on this GPU, which has no instruction for them',
  [Refusal.QuadsInCompute]: 'derivatives across squares of a workgroup, which the driver takes only along rows',
  [Refusal.LongOperation]: 'this operation on numbers of 64 bits',
};

/** What authors call the instructions and types of SPIR-V, from one opcode to another. */
const FEATURES: readonly (readonly [feature: string, first: Spv, last?: Spv])[] = [
  ['bfloat16, or floats of 8 or 4 bits', Spv.TypeFloat, Spv.TypeVector],
  ['payloads or other memory that stages share', Spv.Variable],
  ['this execution mode', Spv.ExecutionMode],
  ['atomic operations on numbers of 16 or 64 bits', Spv.AtomicLoad, Spv.AtomicXor],
  ['this atomic operation on floats, on this GPU', Spv.AtomicFMinEXT, Spv.AtomicFMaxEXT],
  ['this atomic operation on floats, on this GPU', Spv.AtomicFAddEXT],
  ['the residency of texels in a buffer', Spv.ImageSparseSampleImplicitLod, Spv.ImageSparseRead],
  ['this subgroup operation', Spv.GroupNonUniformElect, Spv.GroupNonUniformQuadSwap],
  ['cooperative matrices, but for those of 16 by 16 on gfx1100 and gfx1200', Spv.TypeCooperativeMatrixKHR],
  ['this operation on cooperative matrices', Spv.CooperativeMatrixLoadKHR, Spv.CooperativeMatrixLengthKHR],
  ["NVIDIA's cooperative matrices", Spv.TypeCooperativeMatrixNV, Spv.CooperativeMatrixLengthNV],
  ["NVIDIA's cooperative matrices", Spv.CooperativeMatrixLoadTensorNV, Spv.TensorViewSetClipNV],
  ['ray queries in structs, or this use of one', Spv.TypeRayQueryKHR],
  ['this use of an acceleration structure', Spv.TypeAccelerationStructureKHR],
  ['tensors', Spv.TypeTensorARM],
  ['clocks', Spv.ReadClockKHR],
];

function featureWith(opcode: Spv): string {
  const row = FEATURES.find(([, first, last = first]) => opcode >= first && opcode <= last);
  return row?.[0] ?? `this operation (opcode ${opcode} of SPIR-V)`;
}

/** `detail` is the opcode that is not modelled. */
export function wordingOf(refusal: Refusal, detail: number): { code?: 'unsupported'; message: string } {
  const limit = LIMITS[refusal];
  if (limit) return { message: limit };
  return { code: 'unsupported', message: `the AMD model does not have ${UNMODELLED[refusal] ?? featureWith(detail)}` };
}
