// With only the capabilities for storage, a number of 8 or 16 bits may be loaded, stored and converted to another width,
// and nothing else. The optimiser also makes constants, shuffles, phis and local variables of them. Those hold the same
// numbers in 32 bits instead, which loses nothing.

import { pointeeOf } from '../analysis/memory';
import { before, emit } from '../ir/builder';
import { carriedOpcodeOf } from '../ir/carried';
import { composite, elements, undefOf } from '../ir/constants';
import { replace } from '../ir/edit';
import { scalarWithValue, valueOfScalar } from '../ir/evaluate/values';
import { is, NONE, Node, next, operand, operandCount, opOf, setOp, setOperand, setType, typeOf } from '../ir/nodes';
import { elementOf, kindOf, pointerLike, spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Setting } from '../shared/settings';
import { Spv } from '../shared/spirv-grammar';
import { isFloat, isInteger, isSigned, Kind, Space, scalarBytes, scalarOf, Type, withScalar } from '../shared/types';
import { setting } from '../support/settings';

export function widenStoredNumbers(): bool {
  let progress = false;
  // In program order, so each operand has its new type by the time that it is looked at.
  for (let node = next(NONE); node !== NONE; node = next(node)) if (widen(node)) progress = true;
  return progress;
}

function isNarrow(type: Type): bool {
  return ((setting(Setting.StoredOnly) >> scalarOf(type)) & 1) !== 0;
}

function widenedType(type: Type): Type {
  if (kindOf(type) === Kind.Pointer && spaceOf(type) === Space.Function)
    return pointerLike(type, widenedType(elementOf(type)));
  return isNarrow(type) ? withScalar(type, isFloat(type) ? Type.F32 : isSigned(type) ? Type.I32 : Type.U32) : type;
}

function widenedConstant(constant: Node): Node {
  const type = widenedType(typeOf(constant));
  if (opOf(constant) === Op.Undef) return undefOf(type);
  if (opOf(constant) === Op.Const) return scalarWithValue(type, valueOfScalar(constant));
  for (let i = 0; i < operandCount(constant); i++) elements.push(widenedConstant(operand(constant, i)));
  return composite(type);
}

function isAccess(node: Node, op: Op, opcode: Spv): bool {
  return opOf(node) === op || (opOf(node) === Op.CarriedEffect && carriedOpcodeOf(node) === opcode);
}

function isOfKind(a: Type, b: Type): bool {
  return isFloat(a) === isFloat(b) && isInteger(a) === isInteger(b);
}

/** Whether one instruction that the capabilities allow converts between the types. None widens to a narrow signed one. */
function changesWidth(from: Type, to: Type): bool {
  const needsCast = isInteger(from) && !isSigned(from) && isSigned(to) && isNarrow(to);
  return from === to || (scalarBytes(from) !== scalarBytes(to) && isOfKind(from, to) && !needsCast);
}

function widen(node: Node): bool {
  const changesSign = isNarrow(typeOf(node)) && isInteger(typeOf(node)) && opOf(node) === Op.Bitcast;
  if (changesSign) setOp(node, Op.Convert);
  const op = opOf(node);
  let changed = changesSign;
  for (let i = 0; i < operandCount(node); i++) {
    const original = operand(node, i);
    let value = is(original, Trait.Constant) && isNarrow(typeOf(original)) ? widenedConstant(original) : original;
    const isStored = i === 1 && isAccess(node, Op.Store, Spv.Store) && kindOf(typeOf(value)) === Kind.Basic;
    const wanted = isStored ? pointeeOf(operand(node, 0)) : widenedType(typeOf(value));
    if ((op !== Op.Convert || !changesWidth(typeOf(value), typeOf(node))) && wanted !== typeOf(value)) {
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
    if (isNarrow(type) && !isOfKind(typeOf(operand(node, 0)), type)) {
      before(node);
      setOperand(node, 0, emit(Op.Convert, widenedType(type), operand(node, 0)));
      return true;
    }
    if (type !== typeOf(operand(node, 0))) return changed;
    replace(node, operand(node, 0));
    return true;
  }
  if (!isAccess(node, Op.Load, Spv.Load)) setType(node, widenedType(type));
  else if (isNarrow(type)) setType(node, pointeeOf(operand(node, 0)));
  return changed || typeOf(node) !== type;
}
