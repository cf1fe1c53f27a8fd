// The words in which operations.table states a signature.

/** How an operand's or a result's type follows from T. No type has these IDs, so a term may also be a type. */
export const enum Term {
  Same = 1 << 4,
  Scalar = 2 << 4,
  SameOrScalar = 3 << 4,
  Bools = 4 << 4,
  BoolsOrBool = 5 << 4,
  Ints = 6 << 4,
  Uints = 7 << 4,
  /** Any integer scalar. */
  Integer = 8 << 4,
}

/** The shapes that T may have. */
export const enum Form {
  Scalar = 1,
  Vector = 2,
  Matrix = 4,
  ScalarOrVector = Scalar | Vector,
  Any = ScalarOrVector | Matrix,
}

/** Roughly what an operation costs a GPU. */
export const enum Latency {
  Free,
  Simple,
  Complex,
  Memory,
}

/** In the place of a set of `NumberKind`s. */
export const ONLY_F32 = 0x10;
