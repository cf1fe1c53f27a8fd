// What Khronos's grammar says of an instruction that Sinter does not understand.
import { Spv } from '../shared/spirv-grammar';
import { OPERAND_COUNT_RUNS, SHAPE_RUNS } from './shape-runs';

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

/** Stands for any number of operands, and masks a count. */
const MANY = 15;

export function shapeOf(code: Spv): Shape {
  return isDefined(WEB_ONLY) ? Shape.None : valueInRuns(SHAPE_RUNS, code);
}

/** Of an instruction that has a shape. Its result and the type of that do not count. */
export function takesOperands(code: Spv, count: i32): bool {
  const counts = isDefined(WEB_ONLY) ? 0 : valueInRuns(OPERAND_COUNT_RUNS, code);
  return count >= (counts & MANY) && min(count, MANY) <= counts >> 4;
}

function valueInRuns(runs: u16[], code: Spv): i32 {
  let value = 0;
  for (let i = 0; i < runs.length && <i32>runs[i] <= code; i += 2) value = runs[i + 1];
  return value;
}
