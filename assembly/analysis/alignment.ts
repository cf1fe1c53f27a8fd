// What the address behind a pointer is a multiple of.

import { immediateOf, is, Node, operand, opOf } from '../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, memberOffset, strideOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Kind, scalarBytes, Type } from '../shared/types';
import { pointeeOf, rootOf } from './memory';

/** In the immediate of an `Op.Addressed`, above its alignment. */
export const COHERENT_ADDRESS: i32 = 1 << 30;

/** The greatest power of two that divides both. */
export function commonAlignment(a: i32, b: i32): i32 {
  return (a | b) & -(a | b);
}

/** If the pointer's root is a multiple of `alignment`, the pointer is one of the result, and the other way about. */
export function alignmentAlong(pointer: Node, alignment: i32): i32 {
  for (; is(pointer, Trait.Access); pointer = operand(pointer, 0)) {
    const whole = pointeeOf(operand(pointer, 0));
    let distance = scalarBytes(whole);
    if (opOf(pointer) === Op.Member) distance = memberOffset(whole, immediateOf(pointer));
    else if (kindOf(whole) === Kind.Array) distance = strideOf(whole);
    alignment = commonAlignment(alignment, distance);
  }
  return alignment;
}

/** Of a pointer whose root is an address. Vulkan has every access aligned to its widest scalar. */
export function alignmentOf(pointer: Node): i32 {
  const ofRoot = commonAlignment(immediateOf(rootOf(pointer)), 0);
  return max(alignmentAlong(pointer, ofRoot), widestScalarIn(pointeeOf(pointer)));
}

export function widestScalarIn(type: Type): i32 {
  type = innermostOf(type);
  if (kindOf(type) !== Kind.Struct) return kindOf(type) === Kind.Basic ? scalarBytes(type) : 1;
  let widest = 1;
  for (let i = 0; i < countOf(type); i++) widest = max(widest, widestScalarIn(elementOf(type, i)));
  return widest;
}
