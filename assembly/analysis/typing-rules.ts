// The typing rules that operations.table names: `@call` there is `fitsCall` here. `fn` is the function around the node.
import { immediateOf, is, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { countOf, elementOf, isPlainData, kindOf, localPointerTo, pointerLike, spaceOf } from '../ir/type-table';
import { swizzleComponent } from '../ir/vectors';
import { sizeOfVector } from '../shared/layout';
import { Op, Trait } from '../shared/ops';
import {
  columnsOf,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  productOf,
  Space,
  scalarOf,
  Type,
  vectorOf,
  withScalar,
} from '../shared/types';
import { isPointer, isReadOnly, pointeeOf } from './memory';

function operandType(node: Node, index: i32): Type {
  return index < operandCount(node) ? typeOf(operand(node, index)) : Type.Void;
}

/** The type of the only operand, or `Void` if there is not just one. */
function sourceType(node: Node): Type {
  return operandCount(node) === 1 ? operandType(node, 0) : Type.Void;
}

function isIndex(type: Type): bool {
  return isScalar(type) && isInteger(type);
}

export function fitsAnything(_node: Node, _fn: Node): bool {
  return true;
}

export function fitsNoOperands(node: Node, _fn: Node): bool {
  return operandCount(node) === 0;
}

export function fitsOverride(node: Node, _fn: Node): bool {
  return isScalar(typeOf(node)) && (operandCount(node) === 0 || sourceType(node) === typeOf(node));
}

export function fitsGlobal(node: Node, _fn: Node): bool {
  return operandCount(node) === 0 || sourceType(node) === pointeeOf(node);
}

export function fitsSelectors(node: Node, _fn: Node): bool {
  for (let i = 0; i < operandCount(node); i++) if (opOf(operand(node, i)) !== Op.Const) return false;
  return true;
}

export function fitsReturned(node: Node, fn: Node): bool {
  return operandCount(node) <= 1 && operandType(node, 0) === typeOf(fn);
}

export function fitsCall(call: Node, _fn: Node): bool {
  if (operandCount(call) === 0 || opOf(operand(call, 0)) !== Op.Function) return false;
  let index = 1;
  for (let param = next(operand(call, 0)); opOf(param) === Op.Param; param = next(param)) {
    if (operandType(call, index++) !== typeOf(param)) return false;
  }
  return index === operandCount(call) && typeOf(call) === operandType(call, 0);
}

export function fitsLocal(node: Node, _fn: Node): bool {
  return isPlainData(sourceType(node)) && typeOf(node) === localPointerTo(sourceType(node));
}

/** What the first operand points to, or `Void` if it is no pointer or the operand count is another. */
function targetType(node: Node, operands: i32): Type {
  return operandCount(node) === operands && isPointer(operand(node, 0)) ? pointeeOf(operand(node, 0)) : Type.Void;
}

function narrowsTo(node: Node, part: Type): bool {
  return typeOf(node) === pointerLike(operandType(node, 0), part);
}

export function fitsAddressed(node: Node, _fn: Node): bool {
  return sourceType(node) === vectorOf(Type.U32, 2) && isPointer(node) && spaceOf(typeOf(node)) === Space.Address;
}

export function fitsMember(node: Node, _fn: Node): bool {
  const struct = targetType(node, 1);
  const index = immediateOf(node);
  return (
    kindOf(struct) === Kind.Struct && <u32>index < <u32>countOf(struct) && narrowsTo(node, elementOf(struct, index))
  );
}

export function fitsElement(node: Node, _fn: Node): bool {
  const whole = targetType(node, 2);
  const hasElements = kindOf(whole) === Kind.Array || isVector(whole) || isMatrix(whole);
  return hasElements && isIndex(operandType(node, 1)) && narrowsTo(node, elementOf(whole));
}

export function fitsArrayLength(node: Node, _fn: Node): bool {
  return kindOf(targetType(node, 1)) === Kind.Array && typeOf(node) === Type.U32;
}

/** Whether the operands after the pointer, and the result if there is one, have the type of what it points to. */
function fitsAccess(node: Node, operands: i32, hasResult: bool): bool {
  const target = targetType(node, operands);
  const value = kindOf(target) === Kind.Atomic ? elementOf(target) : target;
  if (value === Type.Void || (is(node, Trait.Writes) && isReadOnly(operand(node, 0)))) return false;
  for (let i = 1; i < operands; i++) if (operandType(node, i) !== value) return false;
  return typeOf(node) === (hasResult ? value : Type.Void);
}

export function fitsRead(node: Node, _fn: Node): bool {
  return fitsAccess(node, 1, true);
}

export function fitsWrite(node: Node, _fn: Node): bool {
  return fitsAccess(node, 2, false);
}

export function fitsUpdate(node: Node, _fn: Node): bool {
  return fitsAccess(node, 2, true);
}

export function fitsCompareExchange(node: Node, _fn: Node): bool {
  return fitsAccess(node, 3, true);
}

export function fitsExchanged(node: Node, _fn: Node): bool {
  return operandCount(node) === 1 && opOf(operand(node, 0)) === Op.AtomicCompareExchangeWeak;
}

export function fitsTexture(node: Node, _fn: Node): bool {
  return kindOf(operandType(node, 0)) === Kind.Texture;
}

export function fitsConstruct(node: Node, _fn: Node): bool {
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

export function fitsSplat(node: Node, _fn: Node): bool {
  return isVector(typeOf(node)) && sourceType(node) === scalarOf(typeOf(node));
}

export function fitsExtract(node: Node, _fn: Node): bool {
  const whole = sourceType(node);
  return <u32>immediateOf(node) < <u32>countOf(whole) && typeOf(node) === elementOf(whole, immediateOf(node));
}

export function fitsSwizzle(node: Node, _fn: Node): bool {
  const type = typeOf(node);
  const source = sourceType(node);
  for (let lane = 0; lane < lanesOf(type); lane++) if (swizzleComponent(node, lane) >= lanesOf(source)) return false;
  return isVector(type) && isVector(source) && scalarOf(type) === scalarOf(source);
}

export function fitsIndex(node: Node, _fn: Node): bool {
  const whole = operandType(node, 0);
  const hasElements = kindOf(whole) === Kind.Array || (countOf(whole) > 0 && kindOf(whole) === Kind.Basic);
  return operandCount(node) === 2 && hasElements && typeOf(node) === elementOf(whole) && isIndex(operandType(node, 1));
}

export function fitsConvert(node: Node, _fn: Node): bool {
  return isScalarOrVector(sourceType(node)) && typeOf(node) === withScalar(sourceType(node), scalarOf(typeOf(node)));
}

export function fitsBitcast(node: Node, _fn: Node): bool {
  const type = typeOf(node);
  const source = sourceType(node);
  return isScalarOrVector(type) && isScalarOrVector(source) && sizeOfVector(type) === sizeOfVector(source);
}

/** A matrix is added only to another. */
export function fitsSum(node: Node, _fn: Node): bool {
  return !isMatrix(typeOf(node)) || operandType(node, 0) === operandType(node, 1);
}

/** A matrix is multiplied by component only with a scalar. */
export function fitsProduct(node: Node, _fn: Node): bool {
  return !isMatrix(typeOf(node)) || operandType(node, 0) !== operandType(node, 1);
}

export function fitsMatrixProduct(node: Node, _fn: Node): bool {
  return operandCount(node) === 2 && typeOf(node) === productOf(operandType(node, 0), operandType(node, 1));
}

export function fitsOuterProduct(node: Node, _fn: Node): bool {
  const column = operandType(node, 0);
  const row = operandType(node, 1);
  return isVector(column) && isVector(row) && typeOf(node) === matrixOf(scalarOf(row), lanesOf(row), lanesOf(column));
}

export function fitsTranspose(node: Node, _fn: Node): bool {
  const source = sourceType(node);
  return isMatrix(source) && typeOf(node) === matrixOf(scalarOf(source), lanesOf(source), columnsOf(source));
}
