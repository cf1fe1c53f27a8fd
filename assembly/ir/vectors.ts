// Taking composites apart and putting them together, with no more instructions than are needed.
import { Op } from '../shared/ops';
import { isScalar, lanesOf, scalarOf, Type, vectorOf } from '../shared/types';
import { composite, constantElement, elements, isConstant, undefOf } from './constants';
import { insertUnary } from './edit';
import { immediateOf, Node, opOf, typeOf } from './nodes';
import { elementOf } from './type-table';

/** The swizzle `xyzw`. */
export const IDENTITY: i32 = 0b11100100;

export function componentAt(swizzle: i32, lane: i32): i32 {
  return (swizzle >> (lane << 1)) & 3;
}

/** The component that one lane of an `Op.Swizzle`, or the only lane of an `Op.Extract`, reads. */
export function swizzleComponent(node: Node, lane: i32): i32 {
  return componentAt(immediateOf(node), lane);
}

export function isIdentity(swizzle: i32, lanes: i32, source: Node): bool {
  return lanes === lanesOf(typeOf(source)) && ((swizzle ^ IDENTITY) & ((1 << (lanes << 1)) - 1)) === 0;
}

export function extract(place: Node, value: Node, index: i32): Node {
  const type = elementOf(typeOf(value), index);
  if (opOf(value) === Op.Undef) return undefOf(type);
  return isConstant(value) ? constantElement(value, index) : insertUnary(place, Op.Extract, type, value, index);
}

/** `lanes` components of a vector, or as many copies of a scalar. */
export function swizzle(place: Node, value: Node, components: i32, lanes: i32): Node {
  const type = vectorOf(scalarOf(typeOf(value)), lanes);
  if (isScalar(typeOf(value))) return splat(place, value, type);
  if (lanes === 1) return extract(place, value, components & 3);
  if (isIdentity(components, lanes, value)) return value;
  if (!isConstant(value)) return insertUnary(place, Op.Swizzle, type, value, components & ((1 << (lanes << 1)) - 1));
  for (let lane = 0; lane < lanes; lane++) elements.push(constantElement(value, componentAt(components, lane)));
  return composite(type);
}

/** Widens a scalar to a vector type. A value that has the type already stays as it is. */
export function splat(place: Node, value: Node, type: Type): Node {
  if (typeOf(value) === type) return value;
  if (!isConstant(value)) return insertUnary(place, Op.Splat, type, value);
  for (let lane = 0; lane < lanesOf(type); lane++) elements.push(value);
  return composite(type);
}
