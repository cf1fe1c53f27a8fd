// Which operands of an instruction that is carried through are literals.

import { Shape } from '../../ir/carried-shapes';
import { MemoryAccess } from '../../shared/spirv-tables';
import { optionalWord } from './binary';

/** Of the instruction in hand, whose operands start at the word `first`: the word of its first literal, or 0. */
export function firstLiteralOf(shape: Shape, first: i32): i32 {
  const place = shape >> Shape.FirstLiteralShift;
  return place > 0 ? first + place - 1 : 0;
}

/** Whether a word of that instruction is a literal, and not an ID. */
export function isLiteral(shape: Shape, first: i32, index: i32): bool {
  const literal = firstLiteralOf(shape, first);
  if (literal === 0 || index <= literal) return index === literal;
  if (!(shape & Shape.EndsInMemoryOperands)) return (shape & Shape.EndsInLiterals) !== 0;
  // An alignment, then the IDs of up to two scopes, and then maybe another mask with IDs of its own.
  const mask = optionalWord(literal);
  const alignment = literal + i32((mask & MemoryAccess.Aligned) !== 0);
  return (
    index === alignment ||
    index === alignment + 1 + popcnt(mask & (MemoryAccess.MakeAvailable | MemoryAccess.MakeVisible))
  );
}
