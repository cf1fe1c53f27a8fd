// What a vector instruction does to its operands at no cost: it negates a float or takes its absolute value, and reads a
// half or a byte of a register.

import { firstUse, immediateOf, NONE, Node, nextUse, operand, opOf, typeOf, userOf } from '../../ir/nodes';
import { swizzleComponent } from '../../ir/vectors';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { has, Op, Trait } from '../../shared/ops';
import { isFloat, lanesOf, Type } from '../../shared/types';
import { upperBound } from '../lower/bounds';
import { isIntegerCast } from '../lower/build';
import { isFixedField, offsetOfField, widthOfField, widthOfMask } from '../lower/fields';
import { detailOf, withoutSharing } from '../lower/intrinsics';
import { HALVES } from '../lower/words';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas } from '../machine/program';
import { Value } from '../machine/values';
import { ValueKind } from '../shared/machine';
import { Format, formatOf, Modifier, Opcode, Part } from '../shared/opcodes';
import { selection } from './context';
import { isDivergent, needsVgpr } from './divergence';
import { asBits, input, inScalarRegister, NO_VALUE, valueOfNode } from './emit';
import { emitVector } from './vector-operands';

/** So many users of a field are looked at. */
const MAX_USERS: i32 = 8;

export function withoutSigns(node: Node): Node {
  while (isFloat(typeOf(node)) && (opOf(node) === Op.Negate || (opOf(node) === Op.Abs && typeOf(node) !== HALVES)))
    node = operand(node, 0);
  return node;
}

export function withoutCasts(node: Node): Node {
  while (isIntegerCast(node)) node = operand(node, 0);
  return node;
}

export function isWidenedHalf(node: Node): bool {
  return opOf(node) === Op.Convert && typeOf(node) === Type.F32 && typeOf(operand(node, 0)) === Type.F16;
}

function readsParts(opcode: Opcode): bool {
  return chipHas(Feature.PartOperands) && formatOf(opcode) <= Format.Vopc && opcode !== Opcode.v_cndmask_b32;
}

function withPart(value: Value, index: i32, part: Part): Value {
  selection.parts |= part << (4 * index);
  return value;
}

/** An operand of an instruction, without what a modifier or a part can stand for. */
export function source(opcode: Opcode, node: Node, index: i32, isNegated: bool = false): Value {
  const isMixed = opcode === Opcode.v_fma_mix_f32 || opcode === Opcode.v_fma_mixlo_f16;
  let isAbsolute = false;
  for (let bare = withoutSigns(node); node !== bare || (isMixed && isWidenedHalf(node)); node = operand(node, 0)) {
    if (opOf(node) === Op.Convert) bare = withoutSigns(operand(node, 0));
    else if (opOf(node) === Op.Abs) isAbsolute = true;
    else if (!isAbsolute) isNegated = !isNegated;
  }
  selection.modifiers |= ((isNegated ? Modifier.Negate : 0) | (isAbsolute ? Modifier.Absolute : 0)) << index;
  const takesPairs = formatOf(opcode) === Format.Vop3p && !isMixed;
  if (typeOf(node) === HALVES || (takesPairs && typeOf(node) === Type.F16)) return pairSource(node, index);
  if (typeOf(node) === Type.F16) {
    const readsHigh = formatOf(opcode) > Format.Vopc || chipHas(Feature.HalfOperands) || readsParts(opcode);
    const place = placeOfHalf(node, 0);
    if (readsHigh && place & 1 && !valueOfNode(place >> 1).isConstant)
      return withPart(valueOfNode(place >> 1), index, Part.High);
    const half = valueOfNode(node);
    return isMixed ? withPart(half.isConstant ? inScalarRegister(asBits(half)) : half, index, Part.Low) : half;
  }
  const field = withoutCasts(node);
  return readsParts(opcode) && isFoldedField(field)
    ? withPart(input(field, 0), index, partFor(field))
    : valueOfNode(node);
}

/** Twice the node whose register holds a lane of an f16 or of a vector of them, plus 1 if it is in the upper half. */
export function placeOfHalf(node: Node, lane: i32): i32 {
  for (let op = opOf(node); has(op, Trait.Shuffle) || op === Op.Composite; op = opOf(node)) {
    let i = 0;
    if (op === Op.Construct || op === Op.Composite)
      for (; lane >= lanesOf(typeOf(operand(node, i))); i++) lane -= lanesOf(typeOf(operand(node, i)));
    else lane = op === Op.Splat ? 0 : swizzleComponent(node, lane);
    node = operand(node, i);
  }
  return (node << 1) | lane;
}

/** One f16 stands for both of a pair. */
function pairSource(node: Node, index: i32): Value {
  const low = placeOfHalf(node, 0);
  const high = placeOfHalf(node, lanesOf(typeOf(node)) - 1);
  const value = valueOfNode(low >> 1 === high >> 1 ? low >> 1 : node);
  if (value.kind === ValueKind.HalfConstant) return withPart(value, index, Part.Low);
  const held = value.isConstant ? inScalarRegister(value) : value;
  if (low >> 1 !== high >> 1 || (low & 1) < (high & 1)) return held;
  return withPart(held, index, low !== high ? Part.Swapped : low & 1 ? Part.High : Part.Low);
}

/** The byte or half of its first operand that an integer is, or `Part.Whole`. */
export function partFor(node: Node): Part {
  let offset = 0;
  let width = widthOfMask(node);
  let hasSign = false;
  if (isFixedField(node)) {
    offset = offsetOfField(node);
    width = widthOfField(node);
    hasSign = detailOf(node) !== 0;
  } else if (opOf(node) === Op.ShiftRight && opOf(operand(node, 1)) === Op.Const) {
    offset = immediateOf(operand(node, 1));
    width = 32 - offset;
    hasSign = typeOf(node) === Type.I32;
  }
  if ((width !== 8 && width !== 16) || offset % width !== 0) return Part.Whole;
  return (width === 8 ? Part.Byte0 : Part.Low) + offset / width + (hasSign ? Part.Signed : 0);
}

/** Whether each user reads the field where it lies, so that it needs no instruction. */
export function isFoldedField(node: Node): bool {
  if (!chipHas(Feature.PartOperands) || partFor(node) === Part.Whole || input(node, 0).isConstant) return false;
  return allReadParts(node);
}

function allReadParts(value: Node): bool {
  for (let use = firstUse(value), seen = 0; use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (++seen > MAX_USERS || !(isIntegerCast(user) ? allReadParts(user) : mayReadParts(user))) return false;
  }
  return true;
}

function mayReadParts(user: Node): bool {
  const op = opOf(user);
  if (has(op, Trait.Comparison)) return isDivergent(user);
  if (op === Op.Mul) return needsVgpr(user) && hasShortFactors(user);
  const isShort = op === Op.Add || op === Op.Sub || op === Op.And || op === Op.Or || op === Op.Xor || op === Op.Convert;
  return needsVgpr(user) && (isShort || op === Op.ShiftLeft || op === Op.ShiftRight || op === Op.Min || op === Op.Max);
}

/** Whether the multiplier of 24 bits will do for a product of integers. */
export function hasShortFactors(product: Node): bool {
  const factor = withoutSharing(operand(product, 1));
  if (upperBound(factor) >>> 24 !== 0) return false;
  // Where the low byte of a constant is 0, the top byte of the other factor has no effect.
  return (
    upperBound(operand(product, 0)) >>> 24 === 0 || (opOf(factor) === Op.Const && (immediateOf(factor) & 0xff) === 0)
  );
}

/** A vector instruction on one to three nodes. */
export function onNodes(opcode: Opcode, a: Node, b: Node = NONE, c: Node = NONE): Instruction {
  const first = source(opcode, a, 0);
  const second = b === NONE ? NO_VALUE : source(opcode, b, 1);
  const third = c === NONE ? NO_VALUE : source(opcode, c, 2);
  return emitVector(opcode, first, second, third);
}

export function onOperands(opcode: Opcode, node: Node): Instruction {
  return onNodes(opcode, operand(node, 0), operandOrNone(node, 1), operandOrNone(node, 2));
}
