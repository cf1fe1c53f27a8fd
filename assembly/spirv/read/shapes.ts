// What Khronos's grammar says of an instruction that Sinter does not understand.

import { Spv } from '../../shared/spirv-grammar';
import { optionalWord } from './binary';
import { SHAPE_RUNS } from './shape-runs';

/** The fields of a shape. An instruction that cannot be carried has none. */
export const enum Shape {
  None = 0,
  /** What it does. The last also masks all three. */
  Computes = 1,
  IsCollective = 2,
  TouchesMemory = 3,
  HasResult = 1 << 2,
  /** What follows its first literal. If neither of these is set, IDs do. */
  EndsInLiterals = 1 << 3,
  EndsInMemoryOperands = 1 << 4,
  /** From here, one more than the place of the first literal among its operands. */
  FirstLiteralShift = 5,
}

/** The bits of a memory operand. */
export const enum MemoryAccess {
  Aligned = 1 << 1,
  Nontemporal = 1 << 2,
  MakeAvailable = 1 << 3,
  MakeVisible = 1 << 4,
}

export function shapeOf(code: Spv): Shape {
  let shape = 0;
  for (let i = 0; i < SHAPE_RUNS.length && <i32>SHAPE_RUNS[i] <= code; i += 2) shape = SHAPE_RUNS[i + 1];
  return shape;
}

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
