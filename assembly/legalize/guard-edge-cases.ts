// Gives integer operations WGSL's results where GLSL and SPIR-V leave them undefined: a division by zero, a negative
// remainder, a shift or a bit field past the end of the word, a clamp whose bounds cross, a float out of range.
// Constant operands that rule the case out need no guard, and nor does an instruction that is `Unguarded`.
import { clamped, masked } from '../ir/builder';
import { valueOfScalar } from '../ir/evaluate/values';
import { NONE, Node, operand, operandCount, opOf, setOperand, typeOf } from '../ir/nodes';
import { targetHasOperation } from '../ir/signatures';
import { Op } from '../shared/ops';
import { isFloat, isInteger, lanesOf, NumberKind, numberKindOf, scalarOf, Type } from '../shared/types';
import { fieldLength, fieldStart, WORD_BITS } from './formulas/bits';
import { definedDivision, truncatedRemainder } from './formulas/division';
import { clampedBetween } from './formulas/lanes';
import { buildUnguarded, isGuarded, markUnguarded, rewriteEach, spellOut } from './rewrite-instructions';

const LARGEST_F16: f64 = 65504;
/** The largest f32 that each type of integer holds. An f32 has 24 significant bits. */
const LARGEST_IN_I32: f64 = 2147483520;
const LARGEST_IN_U32: f64 = 4294967040;

export function guardEdgeCases(): bool {
  return rewriteEach(guard);
}

function guard(node: Node): Node {
  if (!isInteger(typeOf(node)) || !isGuarded(node)) return NONE;
  buildUnguarded(node);
  switch (opOf(node)) {
    case Op.Div:
    case Op.Rem:
      return guardDivision(node);
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return guardShift(node);
    case Op.ExtractBits:
    case Op.InsertBits:
      return guardField(node);
    case Op.Clamp:
      return hasOrderedBounds(node) ? NONE : clamped(operand(node, 0), operand(node, 1), operand(node, 2));
    case Op.Convert:
      return guardConversion(node);
  }
  return NONE;
}

/** One component of a constant scalar or vector. For any other value it is a NaN, which fails every comparison. */
function knownLane(value: Node, lane: i32): f64 {
  if (opOf(value) === Op.Composite) value = operand(value, lane);
  return opOf(value) === Op.Const ? valueOfScalar(value) : f64.NaN;
}

function guardDivision(node: Node): Node {
  const isRemainder = opOf(node) === Op.Rem;
  const divisor = operand(node, 1);
  for (let lane = 0; lane < lanesOf(typeOf(divisor)); lane++) {
    const known = knownLane(divisor, lane);
    if (!(known > 0 || known < -1)) return spellOut(node, isRemainder ? 'rem' : 'div', definedDivision);
  }
  // A remainder is undefined if either operand is negative (GLSL ES 3.00, "Expressions", and Vulkan, "Precision and
  // Operation of SPIR-V Instructions").
  const mayBeNegative = numberKindOf(typeOf(node)) === NumberKind.Signed;
  return isRemainder && mayBeNegative ? truncatedRemainder(operand(node, 0), divisor) : NONE;
}

/** WGSL, "Bit Expressions": the count is taken modulo the width. */
function guardShift(node: Node): Node {
  const count = operand(node, 1);
  for (let lane = 0; lane < lanesOf(typeOf(count)); lane++) {
    if (knownLane(count, lane) < WORD_BITS) continue;
    setOperand(node, 1, masked(count, WORD_BITS - 1));
    return markUnguarded(node);
  }
  return NONE;
}

/** The offset and the count are the last two operands. */
function guardField(node: Node): Node {
  // The formula that stands in for a missing instruction has the guard built in.
  if (!targetHasOperation(opOf(node), typeOf(node))) return NONE;
  const last = operandCount(node) - 1;
  if (knownLane(operand(node, last - 1), 0) + knownLane(operand(node, last), 0) <= WORD_BITS) return NONE;
  const start = fieldStart(operand(node, last - 1));
  setOperand(node, last - 1, start);
  setOperand(node, last, fieldLength(start, operand(node, last)));
  return markUnguarded(node);
}

function hasOrderedBounds(clamp: Node): bool {
  for (let lane = 0; lane < lanesOf(typeOf(clamp)); lane++)
    if (!(knownLane(operand(clamp, 1), lane) <= knownLane(operand(clamp, 2), lane))) return false;
  return true;
}

/** WGSL, "Floating Point Conversion": a float out of range gives the nearest integer that its own type holds too. */
function guardConversion(node: Node): Node {
  const value = operand(node, 0);
  if (!isFloat(typeOf(value))) return NONE;
  const isSigned = scalarOf(typeOf(node)) === Type.I32;
  const isHalf = scalarOf(typeOf(value)) === Type.F16;
  const low: f64 = !isSigned ? 0 : isHalf ? -LARGEST_F16 : i32.MIN_VALUE;
  const high = isHalf ? LARGEST_F16 : isSigned ? LARGEST_IN_I32 : LARGEST_IN_U32;
  setOperand(node, 0, clampedBetween(value, low, high));
  return markUnguarded(node);
}
