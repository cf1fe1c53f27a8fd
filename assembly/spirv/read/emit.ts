// Instructions whose types follow from their operands. Unlike the builder's own they are never folded, so that without
// optimisation the output has the instructions of the source.

import { emit } from '../../ir/builder';
import { NONE, Node, setImmediate, typeOf } from '../../ir/nodes';
import { resultTypeOf } from '../../ir/signatures';
import { elementOf } from '../../ir/type-table';
import { Op } from '../../shared/ops';
import { scalarOf, Type, vectorOf, withScalar } from '../../shared/types';

/** An operation that has a signature, where no operand is wider than the first. */
export function emitTyped(op: Op, a: Node, b: Node = NONE, c: Node = NONE): Node {
  return emit(op, resultTypeOf(op, typeOf(a)), a, b, c);
}

/** To another scalar type, unless it has that already. */
export function emitConvert(value: Node, scalar: Type): Node {
  const type = withScalar(typeOf(value), scalar);
  return type === typeOf(value) ? value : emit(Op.Convert, type, value);
}

export function emitExtract(whole: Node, index: i32): Node {
  const node = emit(Op.Extract, elementOf(typeOf(whole), index), whole);
  setImmediate(node, index);
  return node;
}

export function emitSwizzle(vector: Node, components: i32, lanes: i32): Node {
  const node = emit(Op.Swizzle, vectorOf(scalarOf(typeOf(vector)), lanes), vector);
  setImmediate(node, components & ((1 << (2 * lanes)) - 1));
  return node;
}
