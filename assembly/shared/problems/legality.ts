// What WGSL could spell, but does not allow. The comments name each problem's integers.

export const enum LegalityProblem {
  /** (op) */
  DivergentCall = 150,
  /** (op) */
  VaryingDistance,
  DivergentBarrier,
  TooComplex,

  /** (dimension, flags) */
  TextureType,
  /** (name) */
  NoFormat,
  /** (name, space, a `Content`) */
  ForbiddenContent,
  /** (name, other name, group, binding) */
  SharedBinding,
  SecondPushConstants,
  /** (name, stage, 1 for workgroup memory) */
  VariableInStage,

  /** (op, stage) */
  OperationInStage,
  OneDimensionalLookup,
  MismatchedLookup,
  Offset,
  /** (lanes) */
  Lane,
  ExchangedBool,
  /** (limit) */
  TooManyParameters,
  AliasedArgument,

  /** (limit) */
  TooManyInputs,
  /** (builtin, stage, 1 for an output) */
  BuiltinInStage,
  /** (limit) */
  TooManyClipDistances,
  /** (name, other name) */
  SharedPort,
  /** (name) */
  PortType,
  BlendSources,
  /** (limit) */
  OverrideId,
  /** (name) */
  SharedName,
}

/** What a type may hold that some memory may not. Each is the number of a bit. */
export const enum Content {
  Bool,
  Array,
  Atomic,
  RuntimeArray,
  OverrideArray,
  /** One of the last two, in a place where no memory may have it. */
  NestedOpenArray,
}
