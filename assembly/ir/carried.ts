// Instructions and types of SPIR-V that the IR does not understand, and carries to the writer as they are.
//
// The immediate of such an instruction holds its opcode, and above that a mark for each of its first operands that is not
// written as the ID of its value. A marked `u32` constant stands for a literal word, a marked `Undef` for its type, and a
// marked texture for the pointer to it. An instruction of `GLSL.std.450` has its number as the first operand.
//
// A carried type has an opcode and marks too. Each of its operands is the length of an array around its component type,
// the first innermost, so that it may be an expression of overrides.

import { Op } from '../shared/ops';
import { Spv } from '../shared/spirv-grammar';
import { isScalar, Kind, Type, vectorOf } from '../shared/types';
import { emitGathered, gathered } from './builder';
import { scalarConstant } from './constants';
import { immediateOf, Node, opOf, setImmediate, typeOf } from './nodes';
import {
  arrayWithStride,
  bitsOfEncoded,
  countOf,
  elementOf,
  innermostOf,
  internType,
  isCarriedType,
  lengthNodeOf,
  pointerLike,
  typeOpcodeOf,
} from './type-table';

export const MAX_MARKED: i32 = 16;

/** Of the topmost of `gathered`. `op` is one of the three that carry. */
export function emitCarried(op: Op, opcode: Spv, type: Type, count: i32, marks: i32 = 0): Node {
  const node = emitGathered(op, type, count);
  setImmediate(node, opcode | (marks << 16));
  return node;
}

/** One that only computes, from one operand. */
export function carriedUnary(opcode: Spv, type: Type, value: Node): Node {
  gathered.push(value);
  return emitCarried(Op.Carried, opcode, type, 1);
}

export function carriedOpcodeOf(node: Node): Spv {
  return immediateOf(node) & 0xffff;
}

export function isMarked(node: Node, index: i32): bool {
  return index < MAX_MARKED && ((immediateOf(node) >>> (16 + index)) & 1) !== 0;
}

/** An index into an array of descriptors that may differ within a subgroup. The writer decorates all that follows from it. */
export function nonUniformIndex(index: Node): Node {
  return carriedUnary(Spv.CopyObject, typeOf(index), index);
}

export function isNonUniformIndex(node: Node): bool {
  return opOf(node) === Op.Carried && immediateOf(node) === Spv.CopyObject;
}

/** `component` is `Void` if it has none. Its other operands are the topmost of `gathered`: constants, or of overrides. */
export function carriedType(opcode: Spv, component: Type, count: i32, marks: i32 = 0): Type {
  let shape = component;
  for (let i = gathered.length - count; i < gathered.length; i++) shape = arrayWithStride(shape, 0, 0, gathered[i]);
  const bits = count > 0 ? bitsFor(opcode, component, immediateOf(gathered[gathered.length - count])) : Type.Void;
  gathered.length -= count;
  return internType(Kind.Carried, shape, opcode, marks, bits);
}

/** See `bitsOfEncoded`. The first literal is the width of a float, or the size of a vector. */
function bitsFor(opcode: Spv, component: Type, literal: u32): Type {
  if (opcode === Spv.TypeFloat) return literal <= 8 ? Type.U8 : literal === 16 ? Type.U16 : Type.Void;
  const lane =
    opcode === Spv.TypeVector && literal >= 2 && literal <= 4 && isCarriedType(component)
      ? bitsOfEncoded(component)
      : Type.Void;
  return isScalar(lane) ? vectorOf(lane, literal) : Type.Void;
}

/** Of a carried type. `Void` if it has none. */
export function componentTypeOf(type: Type): Type {
  return innermostOf(elementOf(type));
}

/** The value of an operand of a carried type, counted back from its last. */
export function typeOperandOf(type: Type, fromLast: i32): Node {
  let shape = elementOf(type);
  while (fromLast-- > 0) shape = elementOf(shape);
  return operandIn(shape);
}

/** The operand that one of the arrays in a carried type holds. */
export function operandIn(shape: Type): Node {
  // Giving an override a value turns the node into a count.
  return lengthNodeOf(shape) || scalarConstant(Type.U32, countOf(shape));
}

export function isCarriedAs(type: Type, opcode: Spv): bool {
  return isCarriedType(type) && typeOpcodeOf(type) === opcode;
}

/** In bits, of a carried float. */
export function widthOfFormat(float: Type): i32 {
  return immediateOf(typeOperandOf(float, 1));
}

/** The invocations of a subgroup hold a cooperative matrix between them. */
export function isHeldJointly(type: Type): bool {
  return isCarriedType(type) && typeOpcodeOf(type) !== Spv.TypeFloat && typeOpcodeOf(type) !== Spv.TypeVector;
}

/** The optimiser cannot tell where it leads, so its loads and stores have to be carried too. */
export function pointerToComponent(pointer: Node, index: Node): Node {
  gathered.push(pointer);
  gathered.push(index);
  const type = pointerLike(typeOf(pointer), componentTypeOf(elementOf(typeOf(pointer))));
  return emitCarried(Op.Carried, Spv.AccessChain, type, 2);
}
