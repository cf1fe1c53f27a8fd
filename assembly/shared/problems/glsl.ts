// What GLSL ES cannot express. The comments name each problem's integers.

export const enum GlslProblem {
  /** (a `Lack`) */
  Lacks = 300,
  /** (op) */
  LacksOperation,
  /** (space) */
  LacksSpace,
  /** (builtin, name) */
  LacksBuiltin,
  /** (name) */
  Override,
  ComputeShader,
  VariableIndex,
  /** (name) */
  TakenName,
}

/** Each ends the sentence "GLSL ES has no ...". */
export const enum Lack {
  None,
  Halves,
  Atomics,
  OpenArrays,
  SeparateSamplers,
  SeparateTextures,
  StorageTextures,
  MultisampledTextures,
  OneDimensionalTextures,
  CubeArrays,
  OtherLayouts,
  BlockValues,
  InterfaceType,
  SecondBlendSource,
  Interpolation,
  MixedInterpolation,
  IndexedOutput,
  IndexedBlocks,
  IndexedSamplers,
  Comparison,
  Barriers,
  Switches,
  UncountedLoops,
}
