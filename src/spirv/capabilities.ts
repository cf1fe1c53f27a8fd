// A module may declare a capability that it does not use, or one that a translation has no need of. SPIR-V that is made
// of it declares the same, and so does the driver's input.
import { Capability, Spv } from '../../assembly/shared/spirv-grammar';
import { HEADER_WORDS } from '../../assembly/shared/spirv-tables';
import type { Diagnostic } from '../text/diagnostic';
import type { Locator } from '../text/lines';
import { describeCapability } from './features';

/** All that each of these allows is kept in the IR, or else refused by the reader. */
const KEPT = [
  Capability.Matrix,
  Capability.Shader,
  Capability.Geometry,
  Capability.Float16,
  Capability.ImageGatherExtended,
  Capability.StorageImageMultisample,
  Capability.UniformBufferArrayDynamicIndexing,
  Capability.SampledImageArrayDynamicIndexing,
  Capability.StorageBufferArrayDynamicIndexing,
  Capability.StorageImageArrayDynamicIndexing,
  Capability.ClipDistance,
  Capability.CullDistance,
  Capability.ImageCubeArray,
  Capability.SampleRateShading,
  Capability.Sampled1D,
  Capability.Image1D,
  Capability.SampledCubeArray,
  Capability.ImageMSArray,
  Capability.StorageImageExtendedFormats,
  Capability.ImageQuery,
  Capability.DerivativeControl,
  Capability.StorageImageReadWithoutFormat,
  Capability.StorageImageWriteWithoutFormat,
  Capability.GroupNonUniform,
  Capability.GroupNonUniformVote,
  Capability.GroupNonUniformArithmetic,
  Capability.GroupNonUniformBallot,
  Capability.GroupNonUniformShuffle,
  Capability.GroupNonUniformShuffleRelative,
  Capability.GroupNonUniformQuad,
  Capability.SubgroupVoteKHR,
  Capability.TransformFeedback,
  Capability.DrawParameters,
  Capability.StorageBuffer16BitAccess,
  Capability.UniformAndStorageBuffer16BitAccess,
  Capability.StoragePushConstant16,
  Capability.StorageInputOutput16,
  Capability.MultiView,
  Capability.DemoteToHelperInvocation,
  Capability.InputAttachment,
];

const INSTRUCTION_HEAD = (2 << 16) | Spv.Capability;

/** They come first in a module. */
export function capabilitiesIn(words: Uint32Array): number[] {
  const capabilities: number[] = [];
  for (let at = HEADER_WORDS; words[at] === INSTRUCTION_HEAD; at += 2) capabilities.push(words[at + 1]);
  return capabilities;
}

/** The error for the first that cannot be kept. */
export function unkeptAmong(capabilities: readonly number[], locator: Locator): Diagnostic | undefined {
  const index = capabilities.findIndex((capability) => !KEPT.includes(capability));
  if (index < 0) return undefined;
  const at = HEADER_WORDS + 2 * index;
  const message = `the shader asks for ${describeCapability(capabilities[index])}, which is not supported in SPIR-V output`;
  return { severity: 'error', code: 'unsupported', message, span: locator.span(at, at + 2) };
}
