/** What passes may ask of an opcode. operations.table says which each has. */
export const enum Trait {
  None = 0,
  /** The result depends on the operands alone, and nothing else happens. */
  Pure = 1 << 0,
  /** The first two operands may change places. */
  Commutative = 1 << 1,
  /** Reads what its first operand points to (or, for a texture, holds). */
  Reads = 1 << 2,
  /** Writes what its first operand points to (or, for a texture, holds). */
  Writes = 1 << 3,
  /** Involves other invocations, so it keeps its place in the control flow. */
  Convergent = 1 << 4,
  /** Must run even if nothing uses its result. */
  Effect = 1 << 5,
  /** Other invocations' writes may become visible here, and this one's to them. */
  Synchronizes = 1 << 6,
  /** Component i of the result depends on component i of each vector operand alone. */
  ByComponent = 1 << 7,
  Constant = 1 << 8,
  /** Its immediate is an attribute set. */
  Declaration = 1 << 9,
  Marker = 1 << 10,
  /** A marker that a later `End` closes. */
  Opens = 1 << 11,
  Terminator = 1 << 12,
  /** Passes its operands to the phis of a block. */
  Jump = 1 << 13,
  /** Narrows the pointer that is its first operand. */
  Access = 1 << 14,
  /** Only rearranges its operands. */
  Shuffle = 1 << 15,
  Comparison = 1 << 16,
  /** Falls under WGSL's `derivative_uniformity` rule. */
  Derivative = 1 << 17,
  /** Falls under WGSL's `subgroup_uniformity` rule. */
  Subgroup = 1 << 18,
  Texture = 1 << 19,
  /** Works its result out from scalars, vectors or matrices, at a precision of its own. */
  Calculates = 1 << 20,
  /** One operand may be a scalar that stands for a vector of it. */
  Broadcasts = 1 << 21,
  /** Not pure, but an equal instruction that is visible from it gives its result. */
  Repeatable = 1 << 22,
  /** A texture operation whose second operand is a sampler. */
  Samples = 1 << 23,
  /** A sample that compares depths with a reference. */
  Compares = 1 << 24,
  Atomic = 1 << 25,
  /** Puts several numbers in one word, or takes them out. */
  Packing = 1 << 26,
  /** A subgroup operation that gives the first operand of some other invocation. */
  Exchanges = 1 << 27,
  /** A derivative whose sign depends on the direction of Y. */
  SlopeInY = 1 << 28,
  /** Keeps the fragment from being drawn. */
  Discards = 1 << 29,
  /** Its immediate says which operation it is: one of a back end's own, or one of SPIR-V's that is carried through. */
  Intrinsic = 1 << 30,
}
