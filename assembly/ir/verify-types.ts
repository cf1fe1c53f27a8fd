// The typing rules of instructions. The operand count is right by now, unless the opcode lets it vary.
import { isPointer, isReadOnly, pointeeOf } from '../analysis/memory';
import { Op, Trait } from '../shared/ops';
import {
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  productOf,
  scalarOf,
  Type,
  withScalar,
} from '../shared/types';
import { immediateOf, is, Node, next, operand, operandCount, opOf, typeOf } from './nodes';
import { accessOf, countOf, elementOf, isPlainData, kindOf, localPointerTo, spaceOf } from './type-table';
import { swizzleComponent } from './vectors';

function operandType(node: Node, index: i32): Type {
  return index < operandCount(node) ? typeOf(operand(node, index)) : Type.Void;
}

export function hasRightTypes(node: Node, fn: Node): bool {
  const type = typeOf(node);
  const first = operandType(node, 0);
  const second = operandType(node, 1);
  if (is(node, Trait.OneType)) return type < Type.FirstInTable && allOperandsAre(node, type);
  if (is(node, Trait.Comparison))
    return first === second && isScalarOrVector(first) && type === withScalar(first, Type.Bool);
  if (is(node, Trait.Broadcasts)) return fitsArithmetic(opOf(node), type, first, second);
  if (is(node, Trait.Texture)) return kindOf(first) === Kind.Texture;
  if (is(node, Trait.Access | Trait.Reads | Trait.Writes)) return isPointer(operand(node, 0)) && fitsMemoryAccess(node);
  switch (opOf(node)) {
    case Op.If:
      return first === Type.Bool;
    case Op.Switch:
      return first === Type.I32 || first === Type.U32;
    case Op.Case:
    case Op.Default:
      for (let i = 0; i < operandCount(node); i++) if (opOf(operand(node, i)) !== Op.Const) return false;
      return true;
    case Op.Return:
      return operandCount(node) <= 1 && first === typeOf(fn);
    case Op.Call:
      return fitsCallee(node);
    case Op.Local:
      return isPlainData(first) && type === localPointerTo(first);
    case Op.Global:
      return operandCount(node) === 0 || first === pointeeOf(node);
    case Op.Override:
      return isScalar(type) && allOperandsAre(node, type);
    case Op.Construct:
      return fitsConstruct(node);
    case Op.Splat:
      return isVector(type) && first === scalarOf(type);
    case Op.Extract:
      return <u32>immediateOf(node) < <u32>countOf(first) && type === elementOf(first, immediateOf(node));
    case Op.Swizzle:
      for (let lane = 0; lane < lanesOf(type); lane++) if (swizzleComponent(node, lane) >= lanesOf(first)) return false;
      return isVector(type) && isVector(first) && scalarOf(type) === scalarOf(first);
    case Op.Index:
      return countOf(first) > 0 && kindOf(first) !== Kind.Struct && type === elementOf(first) && isIndex(second);
    case Op.Select: {
      const condition = operandType(node, 2);
      const choosesFit = condition === Type.Bool || condition === withScalar(type, Type.Bool);
      return isScalarOrVector(type) && first === type && second === type && choosesFit;
    }
    case Op.Convert:
      return isScalarOrVector(type) && type === withScalar(first, scalarOf(type));
    case Op.Bitcast:
      return isScalarOrVector(type) && isScalarOrVector(first) && widthOf(type) === widthOf(first);
    case Op.MatrixMul:
      return type === productOf(first, second);
    case Op.OuterProduct:
      return isMatrix(type) && type === matrixOf(scalarOf(second), lanesOf(second), lanesOf(first));
    case Op.MatrixCompMult:
    case Op.Inverse:
      return isMatrix(type) && allOperandsAre(node, type);
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return isInteger(type) && first === type && second === withScalar(type, Type.U32);
    case Op.Mix:
      return first === type && second === type && isTypeOrItsScalar(operandType(node, 2), type);
    case Op.Dot:
    case Op.Distance:
      return first === second && type === scalarOf(first);
    case Op.All:
    case Op.Any:
    case Op.Length:
    case Op.Determinant:
      return type === scalarOf(first);
    case Op.AtomicExchanged:
      return opOf(operand(node, 0)) === Op.AtomicCompareExchangeWeak;
  }
  return !is(node, Trait.ByComponent) || lanesOf(type) === lanesOf(first);
}

function allOperandsAre(node: Node, type: Type): bool {
  for (let i = 0; i < operandCount(node); i++) if (operandType(node, i) !== type) return false;
  return true;
}

function isIndex(type: Type): bool {
  return type === Type.I32 || type === Type.U32;
}

function isTypeOrItsScalar(candidate: Type, type: Type): bool {
  return candidate === type || candidate === scalarOf(type);
}

function widthOf(type: Type): i32 {
  return lanesOf(type) * (scalarOf(type) === Type.F16 ? 16 : 32);
}

function fitsArithmetic(op: Op, type: Type, left: Type, right: Type): bool {
  if (!isFloat(type) && !isInteger(type)) return false;
  if (left === type && right === type) return !isMatrix(type) || op === Op.Add || op === Op.Sub;
  const broadcasts =
    (left === type || right === type) && isTypeOrItsScalar(left, type) && isTypeOrItsScalar(right, type);
  return broadcasts && (!isMatrix(type) || op === Op.Mul);
}

function fitsMemoryAccess(node: Node): bool {
  const pointer = operand(node, 0);
  const pointee = pointeeOf(pointer);
  if (is(node, Trait.Access)) {
    const isMember = opOf(node) === Op.Member;
    const selects = isMember ? <u32>immediateOf(node) < <u32>countOf(pointee) : isIndex(operandType(node, 1));
    if (!selects || !isPointer(node) || isMember !== (kindOf(pointee) === Kind.Struct)) return false;
    const keepsSpace =
      spaceOf(typeOf(node)) === spaceOf(typeOf(pointer)) && accessOf(typeOf(node)) === accessOf(typeOf(pointer));
    return keepsSpace && pointeeOf(node) === elementOf(pointee, immediateOf(node));
  }
  const value = kindOf(pointee) === Kind.Atomic ? elementOf(pointee) : pointee;
  for (let i = 1; i < operandCount(node); i++) if (operandType(node, i) !== value) return false;
  return is(node, Trait.Writes) ? !isReadOnly(pointer) : typeOf(node) === value;
}

function fitsCallee(call: Node): bool {
  if (operandCount(call) === 0 || opOf(operand(call, 0)) !== Op.Function) return false;
  let index = 1;
  for (let param = next(operand(call, 0)); opOf(param) === Op.Param; param = next(param)) {
    if (operandType(call, index++) !== typeOf(param)) return false;
  }
  return index === operandCount(call) && typeOf(call) === operandType(call, 0);
}

function fitsConstruct(node: Node): bool {
  const type = typeOf(node);
  let filled = 0;
  for (let i = 0; i < operandCount(node) && filled <= countOf(type); i++) {
    const part = operandType(node, i);
    if (
      isVector(type)
        ? !isScalarOrVector(part) || scalarOf(part) !== scalarOf(type)
        : i >= countOf(type) || part !== elementOf(type, i)
    )
      return false;
    filled += isVector(type) ? lanesOf(part) : 1;
  }
  return filled > 0 && filled === countOf(type);
}
