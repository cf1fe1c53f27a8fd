// The words for assembly/shared/problems/spirv.ts.
import { SpirvProblem } from '../../../assembly/shared/problems/spirv';
import type { Wordings } from '../wording';

const RAISE_VERSION = "raise 'spirvVersion'";

export const SPIRV_WORDINGS: Wordings = {
  [SpirvProblem.NoEntryPoint]: () => ({ message: "Vulkan's SPIR-V needs an entry point, and this module has none" }),
  [SpirvProblem.TooManyOperands]: () => ({ message: 'a SPIR-V instruction cannot have so many operands' }),
  [SpirvProblem.SubgroupsNeedLaterVersion]: () => ({
    message: 'subgroup operations need SPIR-V 1.3',
    help: RAISE_VERSION,
  }),
  [SpirvProblem.QuadLaneNeedsLaterVersion]: () => ({
    message: 'a quad broadcast from a lane that is not constant needs SPIR-V 1.5',
    help: RAISE_VERSION,
  }),
  [SpirvProblem.NestedArrayOfBlocks]: () => ({ message: 'Vulkan has no arrays of arrays of blocks' }),
  [SpirvProblem.PointerToPart]: () => ({
    message: 'SPIR-V cannot pass a pointer to part of a variable, and this call is too large to inline',
  }),
  [SpirvProblem.SubgroupSize]: () => ({
    message: 'Vulkan takes the size of a subgroup from the pipeline, not from SPIR-V',
  }),
  [SpirvProblem.SharedWorkgroupSize]: () => ({
    message: 'in SPIR-V, an overridable workgroup size holds for every compute entry point',
    help: 'compile each on its own',
  }),
  [SpirvProblem.EndsInContinuing]: () => ({ message: "SPIR-V cannot end a stage in a loop's step" }),
  [SpirvProblem.NoSpecializationConstant]: () => ({
    message: 'SPIR-V cannot compute this before the shader runs',
    help: 'give the overrides in it their values',
  }),
};
