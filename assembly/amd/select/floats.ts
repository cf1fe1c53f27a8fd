// Arithmetic on floats, and on pairs of f16s, in VGPRs. An instruction may reach through its operands to do their work too;
// what is then unused goes later.

import { numberOf, zeroOf } from '../../ir/constants';
import {
  firstUse,
  flagsOf,
  hasOneUse,
  indexOfUse,
  NONE,
  Node,
  nextUse,
  operand,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { isNumber } from '../../passes/algebra/terms';
import { Op } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { scalarOf, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { useCountOf } from '../lower/build';
import { HALVES } from '../lower/words';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas } from '../machine/program';
import { constant, Value } from '../machine/values';
import { Format, Modifier, Opcode } from '../shared/opcodes';
import { combinedWithOperand } from './combinations';
import { needsVgpr } from './divergence';
import { input } from './emit';
import { isWidenedHalf, onNodes, onOperands, source, withoutSigns } from './sources';
import { vectorOpcode } from './tables';
import { emitVector, vectorOp } from './vector-operands';

/** For a float, the instruction that makes it, if that can still clamp or scale its result. */
const producers = new SideTable();
/** For a product: 1 if every user makes a fused multiply-add of it, and -1 if not. */
const fusions = new SideTable();
const useCounts = new SideTable();

export function forgetFloats(): void {
  producers.clear();
  fusions.clear();
  useCounts.clear();
}

export function selectFloat(node: Node): Value {
  if (opOf(node) === Op.Abs && typeOf(node) === HALVES)
    return vectorOp(Opcode.v_and_b32, constant(0x7fff7fff), input(node, 0));
  const instruction = floatInstruction(node);
  producers[node] = changetype<i32>(instruction);
  return instruction.definition(0);
}

function floatInstruction(node: Node): Instruction {
  const op = opOf(node);
  const type = typeOf(node);
  const x = operand(node, 0);
  switch (op) {
    case Op.Negate:
    case Op.Abs:
      return onNodes(vectorOpcode(Op.Mul, type), numberOf(scalarOf(type), 1), node);
    case Op.Saturate:
      return withModifier(
        hasOneUse(x) && producers[x] ? producerOf(x) : onNodes(vectorOpcode(Op.Max, type), x, x),
        Modifier.Clamp,
      );
    case Op.Sign: {
      // Adding zero makes -0 the integer 0, and any other float is an integer with its sign.
      const bits = onNodes(Opcode.v_add_f32, zeroOf(type), x).definition(0);
      return emitVector(Opcode.v_cvt_f32_i32, vectorOp(Opcode.v_med3_i32, constant(-1), bits, constant(1)));
    }
    case Op.Div:
      return onNodes(vectorOpcode(op, type), operand(node, 1));
    case Op.Mul:
      return scaleOf(node) !== Modifier.None
        ? withModifier(producerOf(x), scaleOf(node))
        : multiplyAdd(node, x, operand(node, 1), NONE);
    case Op.Fma:
      return multiplyAdd(node, x, operand(node, 1), operand(node, 2));
    case Op.Add:
    case Op.Sub:
      return sum(node);
    case Op.Min:
    case Op.Max:
      return type === HALVES ? onOperands(vectorOpcode(op, type), node) : combinedWithOperand(node);
  }
  return onOperands(vectorOpcode(op, type), node);
}

function producerOf(node: Node): Instruction {
  return changetype<Instruction>(producers[node]);
}

/** Whether the instruction that made an f32 has already rounded it to an f16. */
export function isNarrowed(node: Node): bool {
  return producers[node] !== 0 && producerOf(node).opcode === Opcode.v_fma_mixlo_f16;
}

function withModifier(instruction: Instruction, modifier: Modifier): Instruction {
  instruction.modifiers |= modifier;
  return instruction;
}

/** The modifier by which the instruction before a product can do it. It would not keep an f16's denormals. */
function scaleOf(product: Node): Modifier {
  const x = operand(product, 0);
  const factor = operand(product, 1);
  if (typeOf(x) !== Type.F32 || !hasOneUse(x) || !producers[x]) return Modifier.None;
  if (producerOf(x).has(Modifier.Clamp | Modifier.Scale) || producerOf(x).format === Format.Vop3p) return Modifier.None;
  if (isNumber(factor, 2)) return Modifier.Times2;
  return isNumber(factor, 4) ? Modifier.Times4 : isNumber(factor, 0.5) ? Modifier.Half : Modifier.None;
}

function withoutNegation(node: Node): Node {
  return opOf(node) === Op.Negate ? operand(node, 0) : node;
}

function usesOf(node: Node): i32 {
  if (useCounts[node] === 0) useCounts[node] = useCountOf(node);
  return useCounts[node];
}

/** The operand of a sum that it would best be fused with: the product with the fewest uses, or else the later. Or -1. */
function productIn(sum: Node): i32 {
  let best = -1;
  for (let i = 0; i < 2 && !(flagsOf(sum) & Flag.Exact); i++) {
    const product = withoutNegation(operand(sum, i));
    if (opOf(product) !== Op.Mul || flagsOf(product) & Flag.Exact || !needsVgpr(product)) continue;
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

function sum(node: Node): Instruction {
  const index = productIn(node);
  const subtracts = opOf(node) === Op.Sub;
  const product = index < 0 ? NONE : withoutNegation(operand(node, index));
  if (product === NONE || !isFused(product))
    return multiplyAdd(node, NONE, operand(node, 0), operand(node, 1), false, subtracts);
  const negatesProduct = (product !== operand(node, index)) !== (subtracts && index === 1);
  const addend = operand(node, 1 - index);
  return multiplyAdd(node, operand(product, 0), operand(product, 1), addend, negatesProduct, subtracts && index === 0);
}

function isMixed(value: Node): bool {
  return value !== NONE && isWidenedHalf(withoutSigns(value)) && needsVgpr(withoutSigns(value));
}

/** The instruction that converts from or to f16 on the way, or `p_start`. */
function mixedOpcode(node: Node, a: Node, b: Node, c: Node): Opcode {
  if (typeOf(node) !== Type.F32 || !chipHas(Feature.MixedPrecision)) return Opcode.p_start;
  const user = hasOneUse(node) ? userOf(firstUse(node)) : NONE;
  const isRounded = opOf(user) === Op.Convert && typeOf(user) === Type.F16;
  if (isRounded && !((flagsOf(node) | flagsOf(user)) & Flag.Exact)) return Opcode.v_fma_mixlo_f16;
  return isMixed(a) || isMixed(b) || isMixed(c) ? Opcode.v_fma_mix_f32 : Opcode.p_start;
}

/** a * b + c, where a or c may be absent. */
function multiplyAdd(
  node: Node,
  a: Node,
  b: Node,
  c: Node,
  negatesProduct: bool = false,
  negatesAddend: bool = false,
): Instruction {
  const type = typeOf(node);
  let opcode = mixedOpcode(node, a, b, c);
  if (opcode === Opcode.p_start && c === NONE) return onNodes(vectorOpcode(Op.Mul, type), a, b);
  if (opcode === Opcode.p_start && a === NONE) {
    if (type !== HALVES) return onNodes(vectorOpcode(negatesAddend ? Op.Sub : Op.Add, type), b, c);
    opcode = Opcode.v_pk_add_f16;
    const first = source(opcode, b, 0);
    return emitVector(opcode, first, source(opcode, c, 1, negatesAddend));
  }
  if (opcode === Opcode.p_start) opcode = vectorOpcode(Op.Fma, type);
  const first = source(opcode, a === NONE ? numberOf(type, 1) : a, 0, negatesProduct);
  const second = source(opcode, b, 1);
  // Only -0 changes no product.
  return emitVector(
    opcode,
    first,
    second,
    source(opcode, c === NONE ? zeroOf(type) : c, 2, c === NONE || negatesAddend),
  );
}
