// With only the capabilities of SPV_KHR_16bit_storage, an f16 may be loaded, stored and converted, and nothing else.
// The optimiser also makes constants, shuffles, phis and local variables of them. Those hold the same numbers as f32
// instead, which loses nothing.

import { pointeeOf } from '../analysis/memory';
import { before, emit } from '../ir/builder';
import { composite, elements, scalarConstant, undefOf } from '../ir/constants';
import { replace } from '../ir/edit';
import {
  immediateOf,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  setOperand,
  setType,
  typeOf,
} from '../ir/nodes';
import { elementOf, kindOf, pointerLike, spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { isFloat, Kind, Space, scalarOf, Type, withScalar } from '../shared/types';

export function widenHalves(): bool {
  let progress = false;
  // In program order, so each operand has its new type by the time that it is looked at.
  for (let node = next(NONE); node !== NONE; node = next(node)) if (widen(node)) progress = true;
  return progress;
}

function isHalf(type: Type): bool {
  return scalarOf(type) === Type.F16;
}

function widenedType(type: Type): Type {
  if (kindOf(type) === Kind.Pointer && spaceOf(type) === Space.Function)
    return pointerLike(type, widenedType(elementOf(type)));
  return isHalf(type) ? withScalar(type, Type.F32) : type;
}

/** The IR holds an f16 as the bits of the f32 of the same value. */
function widenedConstant(constant: Node): Node {
  const type = widenedType(typeOf(constant));
  if (opOf(constant) === Op.Undef) return undefOf(type);
  if (opOf(constant) === Op.Const) return scalarConstant(type, immediateOf(constant));
  for (let i = 0; i < operandCount(constant); i++) elements.push(widenedConstant(operand(constant, i)));
  return composite(type);
}

function widen(node: Node): bool {
  const op = opOf(node);
  let changed = false;
  for (let i = 0; i < operandCount(node); i++) {
    const original = operand(node, i);
    let value = is(original, Trait.Constant) && isHalf(typeOf(original)) ? widenedConstant(original) : original;
    const isStored = op === Op.Store && i === 1 && isFloat(typeOf(value));
    const wanted = isStored ? pointeeOf(operand(node, 0)) : widenedType(typeOf(value));
    if (op !== Op.Convert && wanted !== typeOf(value)) {
      // Not folded, since that would bring an f16 constant back.
      before(node);
      value = emit(Op.Convert, wanted, value);
    }
    if (value === original) continue;
    setOperand(node, i, value);
    changed = true;
  }

  const type = typeOf(node);
  if (op === Op.Convert) {
    if (type !== typeOf(operand(node, 0))) return changed;
    replace(node, operand(node, 0));
    return true;
  }
  if (op !== Op.Load) setType(node, widenedType(type));
  else if (isHalf(type)) setType(node, pointeeOf(operand(node, 0)));
  return changed || typeOf(node) !== type;
}
