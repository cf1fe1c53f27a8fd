import { Op } from '../../assembly/shared/ops';

/** The comparison that is true exactly when this one is false, or `Op.None`. With a NaN, orderings have none. */
export function oppositeOf(op: Op, ofFloats: boolean): Op {
  if (op === Op.Equal || op === Op.NotEqual) return op === Op.Equal ? Op.NotEqual : Op.Equal;
  if (ofFloats) return Op.None;
  if (op === Op.Less || op === Op.GreaterEqual) return op === Op.Less ? Op.GreaterEqual : Op.Less;
  return op === Op.Greater ? Op.LessEqual : op === Op.LessEqual ? Op.Greater : Op.None;
}
