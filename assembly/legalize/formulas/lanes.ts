// Formulas that work on a vector or a matrix one component or column at a time.
import { apply, assemble, converted, cursor, gathered, like, minus, times } from '../../ir/builder';
import { numberOf } from '../../ir/constants';
import { NONE, Node, typeOf } from '../../ir/nodes';
import { countOf } from '../../ir/type-table';
import { extract } from '../../ir/vectors';
import { Op } from '../../shared/ops';
import { OperationSet, Setting } from '../../shared/settings';
import { isScalar, lanesOf, Type } from '../../shared/types';
import { setting } from '../../support/settings';
import { Formula } from '../rewrite-instructions';

/** GLSL has no `&&` or `||` on vectors, and chooses by component only between floats. */
export function hasLogicOnVectors(): bool {
  const operations = setting(Setting.Operations);
  return operations !== OperationSet.GlslEs300 && operations !== OperationSet.GlslEs100;
}

/** A component of a vector or a column of a matrix. A scalar is each of its own, and `NONE` stays so. */
export function laneOf(value: Node, index: i32): Node {
  return value === NONE || isScalar(typeOf(value)) ? value : extract(cursor(), value, index);
}

/** A value of the type, with each component or column worked out from those of the operands. */
export function byLane(type: Type, formula: Formula, op: Op, x: Node, y: Node = NONE, z: Node = NONE): Node {
  for (let i = 0; i < max(countOf(type), 1); i++)
    gathered.push(formula(op, laneOf(x, i), laneOf(y, i), laneOf(z, i), NONE));
  return assemble(type);
}

/** The components of a vector, joined from left to right by an operation. */
export function joinLanes(op: Op, vector: Node): Node {
  let result = laneOf(vector, 0);
  for (let i = 1; i < lanesOf(typeOf(vector)); i++) result = apply(op, result, laneOf(vector, i));
  return result;
}

export function dotByLanes(x: Node, y: Node): Node {
  return joinLanes(Op.Add, times(x, y));
}

/** Each component, kept between two numbers that are in order. */
export function clampedBetween(x: Node, low: f64, high: f64): Node {
  return apply(Op.Clamp, x, like(x, low), like(x, high));
}

/** Each component of an integer, kept below an unsigned count. A negative one is large once it is unsigned. */
export function keptBelow(index: Node, count: Node): Node {
  return apply(Op.Min, converted(index, Type.U32), minus(count, numberOf(typeOf(count), 1)));
}
