/** Why a constant expression has no value. */
export const enum ConstantFault {
  None,
  /** Of a scalar type. The value is known, and may be infinite. */
  OutOfRange,
  NotANumber,
  DivisionByZero,
  ShiftCount,
  CrossedBounds,
  EqualEdges,
  /** The offset and count of a bit field reach past the word. */
  FieldPastEnd,
  /** Of `ldexp`. The value is the largest that is allowed. */
  Exponent,
}
