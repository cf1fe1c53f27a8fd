/** What the host can ask the core to run. */
export const enum Pass {
  SpecializeOverrides,
  DropFunctions,
  Inline,
  InlinePointerCalls,
  PrivateToLocal,
  VariablesToSsa,
  CopyPropagation,
  TrivialPhis,
  DeadCode,
  DeadControlFlow,
  CommonSubexpressions,
  ConstantFolding,
  MarkExact,
  SplitVariables,
  ShrinkVectorArrays,
  FindArrayCopies,
  VariableCopies,
  DeadWrites,
  TrivialContinues,
  IfOptimization,
  IfToSelect,
  Intrinsics,
  Algebraic,
  UndefinedValues,
  UnrollLoops,
  ShrinkVectors,
  DeadVariables,
  LateAlgebraic,
  Sink,
  LeaveSsa,
  FlattenChains,
}

export const enum Setting {
  /** 1 to weigh the size of the output above its speed. */
  ForSize,
  /** 1 to allow float rewrites that change the value. */
  FastMath,
  /** The most trips that a loop may have and be unrolled. */
  UnrollLimit,
  /** 1 for a target with only counted loops, no switch, no array values, and only counters in its indices. */
  Restricted,
  Count,
}
