import { Op } from '../../assembly/shared/ops';

/** The comparison that is true exactly when this one is false, or `Op.None`. With a NaN, orderings have none. */
export function oppositeOf(op: Op, ofFloats: boolean): Op {
  if (op === Op.Equal || op === Op.NotEqual) return Op.Equal + Op.NotEqual - op;
  return op >= Op.Less && op <= Op.GreaterEqual && !ofFloats ? Op.Less + Op.GreaterEqual - op : Op.None;
}
