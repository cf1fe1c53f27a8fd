// What Khronos's grammar says of an instruction that Sinter does not understand.
import { Spv } from '../shared/spirv-grammar';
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

export function shapeOf(code: Spv): Shape {
  if (isDefined(WEB_ONLY)) return Shape.None;
  let shape = 0;
  for (let i = 0; i < SHAPE_RUNS.length && <i32>SHAPE_RUNS[i] <= code; i += 2) shape = SHAPE_RUNS[i + 1];
  return shape;
}
