/** What keeps a stage from being written. Arguments in angle brackets are names. */
export const enum StageProblem {
  NoEntryPoint = 0,
  SecondEntryPoint,
  ComputeStage,
  /** <entry point> */
  EntryPointName,
  EarlyTests,
  TransformFeedback,
  /** `Builtin` */
  BuiltinNotInWgsl,
  /** `Builtin`, <override> */
  BaseIsOverride,
  PrimitiveOfQuad,
  /** `Builtin` */
  BuiltinNotInGlsl,
  SharedLocation,
  HugeLocation,
  BlendSource,
  LinearInterpolation,
  SampleInterpolation,
  /** <variable>, location */
  LocationTaken,
  /** <the earlier variable>, location */
  OverlappingLocation,
  /** count, limit */
  ManyInputs,

  /** <override> */
  UnsetOverride,
  /** <override> */
  FixedOverride,
  /** <override> */
  OverrideWithoutDefault,
  /** <override> */
  DerivedOverrideWithId,
  /** <override> */
  SharedOverrideId,

  PositionDependsOnY,
  DerivativeDependsOnY,
  ProvokingVertex,
  /** <uniform> */
  HostNameTaken,

  /** The scalar, and the `OperationSet`. */
  MissingWidth,

  BarrierScope,
  FenceForOtherWorkgroups,
  FenceAroundAtomics,

  /** <input> */
  MissingVarying,
  /** <input> */
  DifferentVarying,
  /** <uniform> */
  DifferentUniform,
  /** <input> */
  DifferentlySpelledVarying,
  /** <name> */
  VaryingNameTaken,
}
