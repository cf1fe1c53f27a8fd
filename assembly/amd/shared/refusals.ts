/** Why a valid shader cannot be analysed. */
export const enum Refusal {
  None,
  TooLarge,
  TooDeep,
  TooMuchLive,
  TooManySpills,
  UnsetOverride,
  LocationTooHigh,
  WorkgroupTooLarge,
  UnmodelledStage,
  UnmodelledBuiltin,
  /** An instruction or a type of SPIR-V. */
  Unmodelled,
  LongOperation,
  NoRayTracing,
  QuadsInCompute,
}

export const enum Limit {
  /** Nodes made for one entry point, as calls, loops and composites are spelled out. */
  Nodes = 2000000,
  /** Scalars in a value that is loaded, stored or merged whole. */
  Scalars = 100000,
  /** Of `if`s and loops, once calls are inlined and early returns have become `if`s. */
  Depth = 500,
  /** The values that are live into each block, added up. */
  LiveValues = 4000000,
  Locations = 32,
  ColourTargets = 8,
  Invocations = 1024,
}
