// Calls whose callee is a type (WGSL, "Value Constructor Built-in Functions").

import { zeroOf } from '../../../ir/constants';
import { componentCount } from '../../../ir/evaluate/values';
import { arrayOf, sizeOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import { countOf, elementOf, kindOf } from '../../../ir/type-table';
import { MAX_CONSTANT_BYTES } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import {
  columnOf,
  isMatrix,
  isScalar,
  isScalarOrVector,
  Kind,
  lanesOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../shared/types';
import { Role } from '../../../shared/wgsl-syntax';
import { addArgument } from '../../../support/reporter';
import { abandonWith, complain, Message, reject } from '../errors';
import { calleeOf, first, lengthOfList, Node, next, phases, roles, second, types } from '../tree';
import { calculate, materialize } from './evaluation';
import { Phase, setConstant } from './facts';
import { convertTo } from './operands';
import { commonScalar, converts, Holds, rejectParts, withinLimits } from './types';

export function requireArgumentCount(call: Node, count: i32): void {
  const given = lengthOfList(second[call]);
  if (given === count) return;
  complain(call, Message.ArgumentCount, call, count, i32(count === 1));
  addArgument(given);
  abandonWith(calleeOf(call), Message.DeclaredHere);
}

export function checkConstructor(call: Node): void {
  const callee = first[call];
  const type = roles[callee] === Role.Generator ? inferredType(call, types[callee]) : types[callee];
  rejectParts(callee, type, Holds.Inconstructible, Message.AConstructedValue);
  if (second[call] === NONE) setConstant(call, zeroOf(type));
  else if (type < Type.FirstInTable) calculate(call, basicConstructor(call, type), type);
  else {
    requireArgumentCount(call, countOf(type));
    const what = kindOf(type) === Kind.Array ? Message.ThisElement : Message.ThisMember;
    for (let argument = second[call], i = 0; argument !== NONE; argument = next[argument])
      convertTo(argument, elementOf(type, i++), what);
    calculate(call, Op.Construct, type);
    if (phases[call] === Phase.Const && sizeOf(type) > MAX_CONSTANT_BYTES) reject(call, Message.LargeConstant);
  }
}

/** `shape` is a vector or matrix of `Void`, or `Void` itself for an array. */
function inferredType(call: Node, shape: Type): Type {
  const head = second[call];
  if (shape === Type.Void) {
    if (head === NONE) reject(call, Message.NoElements, call);
    let element = types[head];
    for (let argument = head; argument !== NONE; argument = next[argument])
      if (converts(element, types[argument])) element = types[argument];
    return withinLimits(call, arrayOf(element, lengthOfList(head)));
  }
  let scalar = isMatrix(shape)
    ? Type.AbstractFloat
    : scalarOf(types[head]) === Type.Bool
      ? Type.Bool
      : Type.AbstractInt;
  for (let argument = head; argument !== NONE; argument = next[argument])
    scalar = commonScalar(scalar, scalarOf(types[argument]));
  if (scalar === Type.Void || (isMatrix(shape) && head === NONE))
    reject(call, Message.NoCommonScalar, call, i32(isMatrix(shape)));
  return shape | scalar;
}

/** Converts the arguments of a scalar, vector or matrix constructor, and says what it does with them. */
function basicConstructor(call: Node, type: Type): Op {
  const head = second[call];
  const scalar = scalarOf(type);
  if (next[head] === NONE && withScalar(types[head], scalar) === type)
    return types[head] === type ? Op.None : Op.Convert;
  let components = 0;
  for (let argument = head; argument !== NONE; argument = next[argument]) {
    const from = types[argument];
    let part = isScalarOrVector(from) ? withScalar(from, scalar) : scalar;
    if (isMatrix(type)) part = isScalar(types[head]) ? scalar : columnOf(type);
    if (!converts(from, part)) reject(call, Message.NoConstructor, call, type);
    materialize(argument, part);
    components += lanesOf(part);
  }
  if (components === 1 && !isMatrix(type)) return Op.Splat;
  return components === componentCount(type) ? Op.Construct : reject(call, Message.NoConstructor, call, type);
}
