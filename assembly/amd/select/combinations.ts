// The vector instructions that do two operations at once.

import { valueOfScalar } from '../../ir/evaluate/values';
import { hasOneUse, is, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isFloat } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { isIntegerCast } from '../lower/build';
import { withoutSharing } from '../lower/intrinsics';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { Value } from '../machine/values';
import { Opcode } from '../shared/opcodes';
import { needsVgpr } from './divergence';
import { forVectorUnit, input, valueOfNode } from './emit';
import { hasShortFactors, isFoldedField, onNodes, withoutCasts } from './sources';
import { medianOpcode, threeOperandOpcode, vectorOpcode } from './tables';

/** By node, whether its instruction has taken in that of an operand. */
const isCombined = new SideTable();

export function forgetCombinations(): void {
  isCombined.clear();
}

/** For an operation of two operands, which may do that of one of them too. */
export function combinedWithOperand(node: Node): Instruction {
  const op = opOf(node);
  const type = typeOf(node);
  const a = operand(node, 0);
  const b = operand(node, 1);
  if (isClamp(node)) return onNodes(medianOpcode(type), operand(a, 1), b, operand(a, 0));
  for (let i = 0; i < (is(node, Trait.Commutative) ? 2 : 1) && !readsField(node); i++) {
    const inner = withoutSoleCasts(operand(node, i));
    const isShortProduct = op === Op.Add && opOf(inner) === Op.Mul && !isFloat(type) && hasShortFactors(inner);
    const opcode = isShortProduct ? Opcode.v_mad_u32_u24 : threeOperandOpcode(op, opOf(inner), type);
    const keepsSign = typeOf(inner) === type || (op !== Op.Min && op !== Op.Max);
    if (
      opcode === Opcode.p_start ||
      !keepsSign ||
      !hasOneUse(inner) ||
      !(needsVgpr(inner) || opOf(inner) === Op.ShiftLeft)
    )
      continue;
    if (readsField(inner) || isCombined[inner] || !fitsBus(inner, operand(node, 1 - i))) continue;
    isCombined[node] = 1;
    return onNodes(opcode, operand(inner, 0), operand(inner, 1), operand(node, 1 - i));
  }
  const isShift = op === Op.ShiftLeft || op === Op.ShiftRight;
  return onNodes(vectorOpcode(op, type), isShift ? b : a, isShift ? a : b);
}

function readsField(node: Node): bool {
  return isFoldedField(withoutCasts(operand(node, 0))) || isFoldedField(withoutCasts(operand(node, 1)));
}

/** Whether the operands of an operation and one more can be read at once, with no copy. */
function fitsBus(inner: Node, other: Node): bool {
  const a = forVectorUnit(input(inner, 0));
  const b = forVectorUnit(input(inner, 1));
  const c = forVectorUnit(valueOfNode(other));
  const literals = i32(a.isLiteral) + i32(b.isLiteral) + i32(c.isLiteral);
  const scalars = i32(isOnBus(a)) + i32(isOnBus(b) && b !== a) + i32(isOnBus(c) && c !== a && c !== b);
  return scalars <= program.chip.busWidth && literals <= i32(chipHas(Feature.LongLiterals));
}

function isOnBus(value: Value): bool {
  return value.isConstant ? value.isLiteral : !value.isVector;
}

function withoutSoleCasts(node: Node): Node {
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
  return needsVgpr(inner) && (isUpper ? span >= 0 : span <= 0);
}

/** The second operand if it is a constant, or else NaN. */
function boundOf(node: Node): f64 {
  const bound = withoutSharing(operand(node, 1));
  return opOf(bound) === Op.Const ? valueOfScalar(bound) : NaN;
}
