// What the host tells the core about a compile.

/** Each is 0 until the host sets it. */
export const enum Setting {
  /** 1 to weigh the size of the output above its speed. */
  ForSize,
  /** 1 to allow float rewrites that change the value. */
  FastMath,
  /** The most trips that a loop may have and be unrolled. */
  UnrollLimit,

  /** The `Feature`s that the target lacks. */
  Lacks,
  /** The `OperationSet` that the target has. */
  Operations,
  /** A bit for each scalar type that the target can only load, store and convert. */
  StoredOnly,
  /** Of linked stages, the one that `keepStage` keeps. */
  Stage,
  /** 1 if an override's default is part of the program, and no guess at what the host would set. */
  TakesDefaults,
  /** 1 if a binding that the source does not give has to follow from the resource alone, and not from what is free. */
  DerivesBindings,

  // The rest are the options of the same names. A flag is 1 if it is set, and text is a `Name`.
  Robust,
  /** A `FlipY`. */
  FlipY,
  /** The `DepthRange` to map to, if any. */
  RemapDepth,
  Group,
  SamplerSuffix,
  UniformBlock,
  /** A `Layout`. */
  UniformLayout,
  /** For all textures. */
  SingleLevel,
  /** For all images without one: a `TexelFormat`, with the type of its channels above `FORMAT_SHIFT`. */
  ImageFormat,
  /** The `Space` for them, if the host chooses. */
  PushConstants,
  /** A `BaseIndices`. */
  BaseIndices,
  DropUnusedBindings,
  Minify,
  Mangle,
  SourceMap,
  Debug,
  /** The minor version. */
  SpirvVersion,
  /** The source leaves `%` of a negative integer undefined, so SPIR-V may have the form that is cheaper. */
  LooseRemainders,
  Count,
}

/** What the optimiser would bring into a shader, though some targets cannot say it. */
export const enum Feature {
  None = 0,
  Switches = 1 << 0,
  /** An array as a value, that is loaded, stored or passed whole. */
  ArrayValues = 1 << 1,
  /** Loops other than a `for` with a constant start, bound and step, and indices other than their counters. */
  FreeLoops = 1 << 2,
  /** Control flow that is uniform, though WGSL's analysis cannot show it. */
  ExactUniformity = 1 << 3,
}

/** The columns of operations.table that say which operations there are. */
export const enum OperationSet {
  Wgsl,
  GlslEs300,
  GlslEs100,
  Spirv,
}

export const enum FlipY {
  None,
  Texture,
  Canvas,
  Uniform,
}

export const enum BaseIndices {
  /** As `Override`, with a warning. */
  Unsaid,
  Override,
  Uniform,
}

/** Of clip space. */
export const enum DepthRange {
  FromZero = 1,
  FromMinusOne,
}

/** The options that are given for one name at a time. */
export const enum Given {
  Group,
  Binding,
  SamplerBinding,
  Location,
  SingleLevel,
  ImageFormat,
  /** `keepNames` lists it, or matches it. */
  Kept,
  /** The target cannot declare it. */
  Reserved,
  /** Of linked stages, an input that the fragment stage reads once it is optimised. */
  Read,
  /** An output that transform feedback may read. */
  Captured,
  Count,
}
