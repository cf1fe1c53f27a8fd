// What can stand in the way of giving a target its buffers, textures and samplers. A comment lists the arguments.

export const enum ResourceProblem {
  TooLarge = 50,
  IndexedStructs,
  ArrayOfBlocks,
  /** The struct's name. */
  UnfitLayout,
  PointerArgument,
  Misaligned,
  UnfitAtomic,
  /** Their size, and the limit. */
  LargePushConstants,
  /** The block's name. */
  WrittenBesideVertex,

  /** The array's name. */
  MixedArray,
  TooManyCopies,
  FilteredIntegers,
  DepthLevel,
  /** How many there are, and how many are allowed. */
  TooManySamplers,
  /** The same. */
  TooManyTextures,
  ReadWriteFormat,
  /** The image's name, the `TexelFormat` and the texel's scalar. */
  UnfitFormat,

  /** The texel's scalar, the `Dimension`, the `TextureFlag`s with the format above them, and the `Access`. */
  MissingTexture,
  /** The `Op`. */
  MissingLookup,
  SeparateInStruct,
  WrittenStorage,
  ImmediateData,
  LengthOfTexture,
}
