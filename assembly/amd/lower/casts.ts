// To the driver an integer has no sign: only operations have. So whatever does not depend on one is done on `u32`s, and
// no cast keeps two equal values apart or hides a pattern.

import { apply, emit, minus, uint } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { bodyOf, markerOfPhi } from '../../ir/control-flow';
import { replaceUses } from '../../ir/edit';
import {
  firstUse,
  immediateOf,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  setOperand,
  setType,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { Op } from '../../shared/ops';
import { Type } from '../../shared/types';
import { at, isIntegerCast } from './build';
import { asWord, cast, HALVES, isFreeCast } from './words';

/** What can take the place of a node, or `NONE`. */
export function withoutSigns(node: Node): Node {
  const op = opOf(node);
  if (op === Op.Phi && typeOf(node) === Type.I32) retypePhi(node, Type.U32);
  if (op === Op.Bitcast || (op === Op.Convert && isIntegerCast(node))) return shortenCast(node);
  if (!ignoresSign(op) || typeOf(operand(node, 0)) !== Type.I32) return NONE;
  const a = asWord(operand(node, 0));
  if (op === Op.Negate) return cast(minus(uint(0), a), Type.I32);
  const b = operandCount(node) > 1 ? asWord(operand(node, 1)) : NONE;
  return cast(apply(op, a, b, operandOrNone(node, 2)), typeOf(node));
}

function ignoresSign(op: Op): bool {
  switch (op) {
    case Op.Add:
    case Op.Sub:
    case Op.Mul:
    case Op.Negate:
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.Not:
    case Op.ShiftLeft:
    case Op.Equal:
    case Op.NotEqual:
    case Op.Select:
      return true;
  }
  return false;
}

function shortenCast(node: Node): Node {
  const type = typeOf(node);
  const value = operand(node, 0);
  if (typeOf(value) === type) return value;
  if (opOf(value) === Op.Undef) return undefOf(type);
  const isTwice = opOf(value) === Op.Bitcast;
  if (isTwice && (typeOf(operand(value, 0)) === type || isFreeCast(typeOf(operand(value, 0)), type)))
    return cast(operand(value, 0), type);
  if (opOf(node) === Op.Convert) return cast(value, type);
  // The low half of a word, with nothing above it, is as good as the word.
  if (type === Type.U32 && opOf(value) === Op.Construct && opOf(operand(value, 1)) === Op.Undef) {
    const half = operand(value, 0);
    if (opOf(half) === Op.Extract && immediateOf(half) === 0 && typeOf(operand(half, 0)) === HALVES)
      return asWord(operand(half, 0));
  }
  return NONE;
}

/** Gives a phi another type of the same width, and leaves the cursor after the phis. */
export function retypePhi(phi: Node, type: Type): void {
  const marker = markerOfPhi(phi);
  const old = typeOf(phi);
  at(bodyOf(marker));
  const restored = emit(Op.Bitcast, old, undefOf(type));
  replaceUses(phi, restored);
  setType(phi, type);
  setOperand(restored, 0, phi);
  let index = 0;
  for (let other = next(marker); other !== phi; other = next(other)) index++;
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) {
    const jump = userOf(use);
    at(jump);
    setOperand(jump, index, opOf(operand(jump, index)) === Op.Undef ? undefOf(type) : cast(operand(jump, index), type));
  }
}
