// The words in the columns of instructions.table.

/** Instructions of one timing take as long, on the same units. */
export const enum Timing {
  None,
  Scalar,
  ScalarFloat,
  ScalarLoad,
  Branch,
  Matrix,
  ScalarTranscendental,
  // From here on, a wave of 64 issues each half of its lanes in turn.
  Transcendental,
  DoubleTranscendental,
  Vector,
  Wide,
  Quarter,
  Double,
  Lds,
  Export,
  Memory,
}

export const enum Trait {
  SetsScc = 1 << 0,
  /** Sets SCC if its result is not zero. */
  TestsResult = 1 << 1,
  ReadsScc = 1 << 2,
  /** Reads and writes `exec`, which it does not list. */
  SavesExec = 1 << 3,
  /** In its first two operands. */
  Commutes = 1 << 4,
  /** With two vector ALUs, a wave of 64 issues it once. */
  DoubleRate = 1 << 5,
}

/** What the letter of an operand or a result means to the encoder. */
export const enum Role {
  None,
  Plain,
  Short,
  Half,
  Halves,
  Mixed,
  Double,
  Mask,
  Literal,
  Tied,
}
