// Operations on values. Most are the one instruction that operations.table gives, with the operands in the IR's order.

import { carriedOpcodeOf } from '../../ir/carried';
import {
  firstUse,
  flagsOf,
  hasOneUse,
  immediateOf,
  is,
  Node,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { hasSignature, operandTerm, takesScalar } from '../../ir/signatures';
import { conversionFor, isExtendedInSpirv, spirvCodeFor } from '../../ir/spirv-codes';
import { Op, Trait } from '../../shared/ops';
import { Setting } from '../../shared/settings';
import { Capability, Spv, Std450 } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import {
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isSigned,
  isVector,
  scalarOf,
  Type,
  withScalar,
  withSign,
} from '../../shared/types';
import { isSet } from '../../support/settings';
import { hasVersion, importExtendedSet, requireCapability } from './header';
import { Id, start } from './sections';
import { typeId } from './types';
import { compute, idOf, numberId, operandId, widenedId, withComponents, withOperands } from './values';

export function writeArithmetic(node: Node): Id {
  const op = opOf(node);
  const type = typeOf(node);
  const first = operand(node, 0);
  switch (op) {
    case Op.Construct:
      return withOperands(start(Spv.CompositeConstruct), node).yielding(typeId(type));
    case Op.Splat:
      return widenedId(first, type);
    case Op.Extract:
      return compute(Spv.CompositeExtract, type, idOf(first), immediateOf(node));
    case Op.Swizzle:
      return withComponents(start(Spv.VectorShuffle, idOf(first), idOf(first)), node).yielding(typeId(type));
    case Op.Select: {
      // Before 1.4, a vector needs a condition for each component.
      const condition = hasVersion(4) ? operandId(node, 2) : widenedId(operand(node, 2), type);
      return compute(Spv.Select, type, condition, operandId(node, 1), idOf(first));
    }
    case Op.Convert:
      return writeConversion(node);
    case Op.Bitcast:
      return type === typeOf(first) ? idOf(first) : writeFromTable(node);
    case Op.Mul:
      return isFloat(type) && typeOf(first) !== typeOf(operand(node, 1)) ? writeScaling(node) : writeFromTable(node);
    case Op.Rem:
      // With the sign of the divisor, a remainder by a power of two is only a mask. glslang writes it so too.
      if (!isInteger(type) || !isSigned(type) || !isSet(Setting.LooseRemainders) || !(flagsOf(node) & Flag.Unguarded))
        break;
      return compute(Spv.SMod, type, widenedId(first, type), widenedId(operand(node, 1), type));
    case Op.MatrixMul: {
      const byMatrix = isVector(type) ? Spv.MatrixTimesVector : Spv.MatrixTimesMatrix;
      return compute(isVector(typeOf(first)) ? Spv.VectorTimesMatrix : byMatrix, type, idOf(first), operandId(node, 1));
    }
    case Op.FrexpFraction:
    case Op.FrexpExponent: {
      const pair = start(Spv.TypeStruct, typeId(typeOf(first)), typeId(withScalar(typeOf(first), Type.I32))).interned();
      const both = start(Spv.ExtInst, importExtendedSet(), Std450.FrexpStruct, idOf(first)).yielding(pair);
      return compute(Spv.CompositeExtract, type, both, i32(op === Op.FrexpExponent));
    }
    case Op.AtomicExchanged:
      // SPIR-V's exchange fails only if the old value is not the comparand.
      return compute(Spv.IEqual, type, idOf(first), operandId(first, 1));
  }
  if (is(node, Trait.Derivative) && op !== Op.Dpdx && op !== Op.Dpdy && op !== Op.Fwidth)
    requireCapability(Capability.DerivativeControl);
  return writeFromTable(node);
}

function writeFromTable(node: Node): Id {
  const op = opOf(node);
  const type = typeOf(node);
  const opcode = spirvCodeFor(op, typeOf(operand(node, 0)));
  // `expand-builtins` has replaced what has no instruction.
  if (opcode === 0) unreachable();
  const instruction = isExtendedInSpirv(op) ? start(Spv.ExtInst, importExtendedSet(), opcode) : start(opcode);
  for (let i = 0; i < operandCount(node); i++) {
    // Unlike the IR, SPIR-V never lets a scalar stand for a vector.
    const mayBeScalar = hasSignature(op) && takesScalar(operandTerm(op, i));
    instruction.add(mayBeScalar ? widenedId(operand(node, i), type) : operandId(node, i));
  }
  return instruction.yielding(typeId(type));
}

/** A vector or matrix of floats times a scalar, in either order. */
function writeScaling(product: Node): Id {
  const type = typeOf(product);
  const wide = i32(isScalar(typeOf(operand(product, 0))));
  const op = isMatrix(type) ? Spv.MatrixTimesScalar : Spv.VectorTimesScalar;
  return compute(op, type, operandId(product, wide), operandId(product, 1 - wide));
}

function writeConversion(node: Node): Id {
  const type = typeOf(node);
  const source = typeOf(operand(node, 0));
  const value = operandId(node, 0);
  if (type === source) return value;
  if (scalarOf(type) === Type.Bool) return compute(spirvCodeFor(Op.NotEqual, source), type, value, numberId(source, 0));
  if (scalarOf(source) === Type.Bool) return compute(Spv.Select, type, value, numberId(type, 1), numberId(type, 0));
  const opcode = conversionFor(source, type);
  if (opcode !== Spv.Bitcast) {
    const result = opcode === Spv.UConvert ? withSign(type, false) : type;
    return result === type ? compute(opcode, type, value) : compute(Spv.Bitcast, type, compute(opcode, result, value));
  }
  // `UMin` and `SMin` take integers of either sign, which saves an instruction at each signed index that is clamped.
  const feedsOnlyMin = hasOneUse(node) && opOf(userOf(firstUse(node))) === Op.Min;
  return feedsOnlyMin ? value : compute(Spv.Bitcast, type, value);
}

/** Whether a driver may fuse the operation with another, unless `NoContraction` forbids it. */
export function mayContract(node: Node): bool {
  const op = opOf(node);
  if (is(node, Trait.Intrinsic))
    return carriedOpcodeOf(node) >= Spv.FNegate && carriedOpcodeOf(node) <= Spv.MatrixTimesScalar;
  const isProduct = op === Op.MatrixMul || op === Op.OuterProduct || op === Op.Dot;
  return isFloat(typeOf(node)) && (is(node, Trait.Broadcasts) || op === Op.Negate || isProduct);
}
