// What the code does with each texture and sampler, itself or through calls. One sweep.

import {
  firstUse,
  immediateOf,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../ir/nodes';
import { isHandleType } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Type, vectorOf } from '../shared/types';
import { SideTable } from '../support/side-table';

export const enum HandleUse {
  None = 0,
  /** These two have the values of `Access`. */
  Read = 1 << 0,
  Written = 1 << 1,
  Compared = 1 << 2,
  /** More than the red of a texel may be used, and a depth texture has only that. */
  Coloured = 1 << 3,
}

/** By global and by parameter. An array has the uses of all its elements. */
export const handleUses = new SideTable();

export function findHandleUses(): void {
  handleUses.clear();
  // A function comes before its callers, so the uses of its parameters are known at each call.
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (is(node, Trait.Texture)) {
      noteUse(operand(node, 0), useBy(node));
      if (is(node, Trait.Samples)) noteUse(operand(node, 1), useBy(node));
    } else if (opOf(node) === Op.Call) {
      for (let i = 1, param = next(operand(node, 0)); i < operandCount(node); i++, param = next(param))
        if (isHandleType(typeOf(param))) noteUse(operand(node, i), handleUses[param]);
    }
  }
}

function noteUse(handle: Node, use: HandleUse): void {
  while (!is(handle, Trait.Declaration)) handle = operand(handle, 0);
  handleUses[handle] |= use;
}

function useBy(lookup: Node): HandleUse {
  if (is(lookup, Trait.Compares)) return HandleUse.Compared;
  if (is(lookup, Trait.Writes)) return HandleUse.Written;
  return (is(lookup, Trait.Reads) ? HandleUse.Read : HandleUse.None) | (isColoured(lookup) ? HandleUse.Coloured : 0);
}

function isColoured(lookup: Node): bool {
  if (opOf(lookup) === Op.TextureGather || typeOf(lookup) !== vectorOf(Type.F32, 4)) return false;
  for (let use = firstUse(lookup); use !== NONE; use = nextUse(use))
    if (opOf(userOf(use)) !== Op.Extract || immediateOf(userOf(use)) !== 0) return true;
  return false;
}
