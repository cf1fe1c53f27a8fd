// Arithmetic. An instruction may reach through its operands to do their work too; what is then unused goes later.

import { numberOf, zeroOf } from '../../ir/constants';
import { valueOfScalar } from '../../ir/evaluate/values';
import {
  firstUse,
  flagsOf,
  hasOneUse,
  immediateOf,
  indexOfUse,
  is,
  NONE,
  Node,
  nextUse,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { isNumber } from '../../passes/algebra/terms';
import { Op, Trait } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { isFloat, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { isIntegerCast } from '../lower/build';
import { Intrinsic, intrinsicOf } from '../lower/intrinsics';
import { Instruction } from '../machine/instructions';
import { constant, Value } from '../machine/values';
import { Modifier, Opcode } from '../shared/opcodes';
import { chosen } from './conditions';
import { needsVgpr } from './divergence';
import { input, scalarOp, valueOfNode } from './emit';
import { onNodes, onOperands, source, takeModifiers } from './modifiers';
import { conversionOpcode, medianOpcode, scalarOpcode, threeOperandOpcode, vectorOpcode } from './tables';
import { emitVector, vectorOp } from './vector-operands';

/** For a float, the instruction that makes it, if that can still clamp or scale its result. */
const producers = new SideTable();
/** For a product: 1 if every user makes a fused multiply-add of it, and -1 if not. */
const fusions = new SideTable();
const useCounts = new SideTable();

export function startArithmetic(): void {
  producers.clear();
  fusions.clear();
  useCounts.clear();
}

export function selectArithmetic(node: Node): Value {
  if (!isFloat(typeOf(node))) return needsVgpr(node) ? vectorInteger(node) : scalarInteger(node);
  const instruction = floatInstruction(node);
  producers[node] = changetype<i32>(instruction);
  return instruction.definition(0);
}

function floatInstruction(node: Node): Instruction {
  const op = opOf(node);
  const type = typeOf(node);
  const x = operand(node, 0);
  const larger = vectorOpcode(Op.Max, type);
  switch (op) {
    case Op.Negate:
    case Op.Abs:
      return onNodes(vectorOpcode(Op.Mul, type), numberOf(type, 1), node);
    case Op.Saturate:
      return withModifier(hasOneUse(x) && producers[x] ? producerOf(x) : onNodes(larger, x, x), Modifier.Clamp);
    case Op.Sign: {
      // Adding zero makes -0 the integer 0, and any other float is an integer with its sign.
      const bits = onNodes(Opcode.v_add_f32, zeroOf(type), x).definition(0);
      return emitVector(
        Opcode.v_cvt_f32_i32,
        Modifier.None,
        vectorOp(Opcode.v_med3_i32, constant(-1), bits, constant(1)),
      );
    }
    case Op.Div:
      return onNodes(vectorOpcode(op, type), operand(node, 1));
    case Op.Mul:
      if (scaleOf(node) !== Modifier.None) return withModifier(producerOf(x), scaleOf(node));
      break;
    case Op.Add:
    case Op.Sub:
      if (productIn(node) >= 0 && isFused(withoutNegation(operand(node, productIn(node)))))
        return fusedMultiplyAdd(node);
      break;
    case Op.Min:
    case Op.Max:
      return vectorInstruction(node);
  }
  return onOperands(vectorOpcode(op, type), node);
}

function producerOf(node: Node): Instruction {
  return changetype<Instruction>(producers[node]);
}

function withModifier(instruction: Instruction, modifier: Modifier): Instruction {
  instruction.modifiers |= modifier;
  return instruction;
}

/** The modifier by which the instruction before a product can do it. It would not keep an f16's denormals. */
function scaleOf(product: Node): Modifier {
  const x = operand(product, 0);
  const factor = operand(product, 1);
  if (typeOf(x) !== Type.F32 || !hasOneUse(x) || !producers[x] || producerOf(x).has(Modifier.Clamp | Modifier.Scale))
    return Modifier.None;
  return isNumber(factor, 2)
    ? Modifier.Times2
    : isNumber(factor, 4)
      ? Modifier.Times4
      : isNumber(factor, 0.5)
        ? Modifier.Half
        : Modifier.None;
}

function withoutNegation(node: Node): Node {
  return opOf(node) === Op.Negate ? operand(node, 0) : node;
}

function usesOf(node: Node): i32 {
  if (useCounts[node] === 0) for (let use = firstUse(node); use !== NONE; use = nextUse(use)) useCounts[node] += 1;
  return useCounts[node];
}

/** The operand of a sum that it would best be fused with: the product with the fewest uses, or else the later. Or -1. */
function productIn(sum: Node): i32 {
  let best = -1;
  for (let i = 0; i < 2 && !(flagsOf(sum) & Flag.Exact); i++) {
    const product = withoutNegation(operand(sum, i));
    if (opOf(product) !== Op.Mul || flagsOf(product) & Flag.Exact) continue;
    if (producers[product] && producerOf(product).has(Modifier.Scale)) continue;
    const rival = withoutNegation(operand(sum, 0));
    if (best < 0 || usesOf(product) < usesOf(rival) || (usesOf(product) === usesOf(rival) && isLater(product, rival)))
      best = i;
  }
  return best;
}

function isLater(a: Node, b: Node): bool {
  return !producers[a] || (producers[b] !== 0 && producers[a] > producers[b]);
}

/** Fusing pays only if the product itself then goes. */
function isFused(product: Node): bool {
  if (fusions[product] === 0) fusions[product] = onlyFeedsSums(product, product) ? 1 : -1;
  return fusions[product] > 0;
}

function onlyFeedsSums(value: Node, product: Node): bool {
  for (let use = firstUse(value); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.Negate && value === product && onlyFeedsSums(user, product)) continue;
    if ((opOf(user) !== Op.Add && opOf(user) !== Op.Sub) || productIn(user) !== indexOfUse(use)) return false;
  }
  return true;
}

function fusedMultiplyAdd(sum: Node): Instruction {
  const index = productIn(sum);
  const product = withoutNegation(operand(sum, index));
  const subtracts = opOf(sum) === Op.Sub;
  const a = source(operand(product, 0), 0, (product !== operand(sum, index)) !== (subtracts && index === 1));
  const b = source(operand(product, 1), 1);
  const c = source(operand(sum, 1 - index), 2, subtracts && index === 0);
  return emitVector(vectorOpcode(Op.Fma, typeOf(sum)), takeModifiers(), a, b, c);
}

/** For an operation of two operands. */
function vectorInstruction(node: Node): Instruction {
  const op = opOf(node);
  const type = typeOf(node);
  const a = operand(node, 0);
  const b = operand(node, 1);
  if (isClamp(node) && medianOpcode(type) !== Opcode.p_start)
    return onNodes(medianOpcode(type), operand(a, 1), b, operand(a, 0));
  for (let i = 0; i < (is(node, Trait.Commutative) ? 2 : 1); i++) {
    const inner = withoutCasts(operand(node, i));
    const opcode = threeOperandOpcode(op, opOf(inner), type);
    const keepsSign = typeOf(inner) === type || (op !== Op.Min && op !== Op.Max);
    if (
      opcode !== Opcode.p_start &&
      keepsSign &&
      hasOneUse(inner) &&
      (needsVgpr(inner) || opOf(inner) === Op.ShiftLeft)
    )
      return onNodes(opcode, operand(inner, 0), operand(inner, 1), operand(node, 1 - i));
  }
  const isShift = op === Op.ShiftLeft || op === Op.ShiftRight;
  return onNodes(vectorOpcode(op, type), isShift ? b : a, isShift ? a : b);
}

function withoutCasts(node: Node): Node {
  while (hasOneUse(node) && isIntegerCast(node)) node = operand(node, 0);
  return node;
}

/** A minimum of a maximum, or the reverse, between constants that are in order. */
function isClamp(node: Node): bool {
  const inner = operand(node, 0);
  const isUpper = opOf(node) === Op.Min;
  if ((!isUpper && opOf(node) !== Op.Max) || opOf(inner) !== (isUpper ? Op.Max : Op.Min) || !hasOneUse(inner))
    return false;
  const span = boundOf(node) - boundOf(inner);
  return isUpper ? span >= 0 : span <= 0;
}

/** The second operand if it is a constant, or else NaN. */
function boundOf(node: Node): f64 {
  let bound = operand(node, 1);
  if (intrinsicOf(bound) === Intrinsic.SharedConstant) bound = operand(bound, 0);
  return opOf(bound) === Op.Const ? valueOfScalar(bound) : NaN;
}

function vectorInteger(node: Node): Value {
  const op = opOf(node);
  const x = input(node, 0);
  if (op === Op.Negate) return vectorOp(Opcode.v_sub_nc_u32, constant(0), x);
  if (op === Op.Abs) return vectorOp(Opcode.v_max_i32, x, vectorOp(Opcode.v_sub_nc_u32, constant(0), x));
  if (op === Op.CountOneBits) return vectorOp(Opcode.v_bcnt_u32_b32, x, constant(0));
  return operandCount(node) === 1 ? vectorOp(vectorOpcode(op, typeOf(node)), x) : vectorInstruction(node).definition(0);
}

function scalarInteger(node: Node): Value {
  const op = opOf(node);
  if (op === Op.Negate) return scalarOp(Opcode.s_sub_u32, constant(0), input(node, 0));
  if (operandCount(node) === 1) return scalarOp(scalarOpcode(op, typeOf(node)), input(node, 0));
  for (let i = 0; op === Op.Add && i < 2; i++) {
    const inner = operand(node, i);
    if (opOf(inner) !== Op.ShiftLeft || !hasOneUse(inner) || opOf(operand(inner, 1)) !== Op.Const) continue;
    const count = immediateOf(operand(inner, 1));
    if (count >= 1 && count <= 4)
      return scalarOp(Opcode.s_lshl1_add_u32 + count - 1, input(inner, 0), input(node, 1 - i));
  }
  return scalarOp(scalarOpcode(op, typeOf(node)), input(node, 0), input(node, 1));
}

export function selectConversion(node: Node): Value {
  const x = operand(node, 0);
  const type = typeOf(node);
  if (typeOf(x) === type || isIntegerCast(node)) return valueOfNode(x);
  if (typeOf(x) === Type.Bool) return chosen(node, x, valueOfNode(numberOf(type, 1)), constant(0));
  const isByte = intrinsicOf(x) === Intrinsic.BitField && typeOf(x) === Type.U32 && isNumber(operand(x, 2), 8);
  if (isByte && opOf(operand(x, 1)) === Op.Const && (immediateOf(operand(x, 1)) & ~24) === 0)
    return vectorOp(Opcode.v_cvt_f32_ubyte0 + (immediateOf(operand(x, 1)) >> 3), input(x, 0));
  return onNodes(conversionOpcode(type, typeOf(x)), x).definition(0);
}

export function selectBitField(node: Node): Value {
  const isSigned = typeOf(node) === Type.I32;
  if (needsVgpr(node)) return onOperands(isSigned ? Opcode.v_bfe_i32 : Opcode.v_bfe_u32, node).definition(0);
  const field = constant((input(node, 1).bits & 31) | ((input(node, 2).bits & 31) << 16));
  return scalarOp(isSigned ? Opcode.s_bfe_i32 : Opcode.s_bfe_u32, input(node, 0), field);
}

export function selectMulHigh(node: Node): Value {
  const isSigned = typeOf(node) === Type.I32;
  if (needsVgpr(node)) return onOperands(isSigned ? Opcode.v_mul_hi_i32 : Opcode.v_mul_hi_u32, node).definition(0);
  return scalarOp(isSigned ? Opcode.s_mul_hi_i32 : Opcode.s_mul_hi_u32, input(node, 0), input(node, 1));
}
