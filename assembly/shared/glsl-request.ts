// What the GLSL writer has to know that only the host does. `requestGlsl` gives these words, the host fills them in,
// and `writeGlsl` reads them.

export const enum GlslRequest {
  /** A `Name` that holds the lines to put at the top. Each starts with the digit of a `Condition` and ends in `\n`. */
  Preamble,
  /** 1 if the shader has to run on a device without `highp`. */
  MayLackHighp,
  Size,
}

/** When a line of the preamble is written. */
export const enum Condition {
  Always,
  InVertexStage,
  // The rest hold if the text relies on an extension.
  Derivatives,
  TextureLod,
  FragDepth,
  MultiDraw,
  Multiview,
  Distances,
}
