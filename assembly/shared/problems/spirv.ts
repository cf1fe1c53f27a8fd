// What the SPIR-V writer cannot express. src/diagnostics/problems/spirv.ts has the words.

export const enum SpirvProblem {
  NoEntryPoint = 200,
  TooManyOperands,
  SubgroupsNeedLaterVersion,
  QuadLaneNeedsLaterVersion,
  NestedArrayOfBlocks,
  PointerToPart,
  SubgroupSize,
  SharedWorkgroupSize,
  NoSpecializationConstant,
  EndsInContinuing,
}
