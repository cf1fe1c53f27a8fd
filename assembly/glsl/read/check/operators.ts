// The types of GLSL's operators, and their spelling in the IR. GLSL ES 3.00, section 5.9.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { sizeOf } from '../../../ir/layout';
import { countOf } from '../../../ir/type-table';
import { Edition } from '../../../shared/glsl-words';
import { MAX_CONSTANT_BYTES } from '../../../shared/limits';
import { Op } from '../../../shared/ops';
import {
  columnOf,
  columnsOf,
  isInteger,
  isMatrix,
  isScalar,
  isScalarOrVector,
  isVector,
  lanesOf,
  NumberKind,
  numberKindOf,
  productOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../shared/types';
import { isCooperative, isEncoded } from '../carried-types';
import { knowsVulkan } from '../dialect';
import { commonScalar, convertsImplicitly } from './conversions';
import { halt, needEdition, reject } from './cursor';
import { applyToMatrix } from './matrices';
import { offsetReference } from './references';
import { addHeld, addNumber, addStep, atPrecision, held, NO_STEP, Step, stepPrecision, stepType } from './tape';
import { Holds, holds, isBufferReference, isNumeric } from './types';
import { addExtract, convertTo, decoded, detach, widenTo } from './values';

/** From `Word.Star` on. */
// biome-ignore format: a row for each kind
const BINARY_OPS = memory.data<Op>([
  Op.Mul, Op.Div, Op.Rem, Op.Add, Op.Sub,
  Op.ShiftLeft, Op.ShiftRight, Op.And, Op.Xor, Op.Or,
  Op.Less, Op.Greater, Op.LessEqual, Op.GreaterEqual, Op.Equal, Op.NotEqual,
]);

export function applyUnary(operator: Word, value: Step): Step {
  const type = stepType(value);
  if (operator === Word.Tilde) needEdition(Edition.Es300, Message.Quoted, operator);
  const negated = operator === Word.Minus && isCooperative(type) ? applyToMatrix(Op.Negate, value, NO_STEP) : NO_STEP;
  if (negated) return negated;
  const fits =
    operator === Word.Bang ? type === Type.Bool : operator === Word.Tilde ? isInteger(type) : isNumeric(type);
  if (!fits) reject(Message.BadOperand, operator, type);
  if (operator === Word.Plus) return detach(value);
  if (operator !== Word.Minus) return addStep(Op.Not, type, value);
  if (isMatrix(type)) return byColumns(Op.Negate, type, value, NO_STEP);
  return numberKindOf(type) === NumberKind.Unsigned
    ? addStep(Op.Sub, type, addNumber(scalarOf(type), 0), value)
    : addStep(Op.Negate, type, value);
}

/** Any binary operator that evaluates both its operands. */
export function applyBinary(operator: Word, left: Step, right: Step): Step {
  return tryBinary(operator, left, right) || reject(Message.BadOperands, operator, stepType(left), stepType(right));
}

function tryBinary(operator: Word, left: Step, right: Step): Step {
  let a = stepType(left);
  let b = stepType(right);
  if (operator === Word.XorXor) return a === Type.Bool && b === a ? addStep(Op.NotEqual, a, left, right) : NO_STEP;
  const op: Op = load<Op>(BINARY_OPS + 4 * (operator - Word.Star));
  if (knowsVulkan() && max(a, b) >= Type.FirstInTable) {
    if (isCooperative(a) || isCooperative(b)) return applyToMatrix(op, left, right);
    if (isEncoded(a) !== isEncoded(b)) return tryBinary(operator, decoded(left), decoded(right));
    if (isBufferReference(a) && isInteger(b) && (op === Op.Add || op === Op.Sub))
      return offsetReference(op, left, right);
    if (isBufferReference(b) && isInteger(a) && op === Op.Add) return offsetReference(op, right, left);
  }
  const isBitwise = operator >= Word.ShiftLeft && operator <= Word.Or;
  if (isBitwise || operator === Word.Percent) {
    needEdition(Edition.Es300, Message.Quoted, operator);
    if (!isInteger(a) || !isInteger(b)) return NO_STEP;
  }
  if (op === Op.ShiftLeft || op === Op.ShiftRight) {
    if (isVector(b) && lanesOf(b) !== lanesOf(a)) return NO_STEP;
    return atPrecision(addStep(op, a, left, widenTo(convertTo(right, Type.U32), a)), stepPrecision(left));
  }
  if (scalarOf(a) !== scalarOf(b) && convertsImplicitly() && isNumeric(a) && isNumeric(b)) {
    const scalar = commonScalar(a, b);
    if (scalar === Type.Void) return NO_STEP;
    left = convertTo(left, scalar);
    right = convertTo(right, scalar);
    a = stepType(left);
    b = stepType(right);
  }
  if (op === Op.Equal || op === Op.NotEqual) return a === b && isComparable(a) ? equality(op, left, right) : NO_STEP;
  if (!isNumeric(a) || scalarOf(a) !== scalarOf(b)) return NO_STEP;
  if (operator >= Word.Less) return a === b && isScalar(a) ? addStep(op, Type.Bool, left, right) : NO_STEP;
  const type = max(a, b);
  if (!isScalar(min(a, b))) {
    if (op === Op.Mul && isMatrix(type))
      return productOf(a, b) === Type.Void ? NO_STEP : addStep(Op.MatrixMul, productOf(a, b), left, right);
    if (a !== b) return NO_STEP;
  }
  if (isBitwise) return addStep(op, type, widenTo(left, type), widenTo(right, type));
  const isWhole = !isMatrix(type) || op === Op.Mul || (a === b && op !== Op.Div);
  return isWhole ? addStep(op, type, left, right) : byColumns(op, type, left, right);
}

/** For what WGSL does not do to a whole matrix. */
function byColumns(op: Op, matrix: Type, left: Step, right: Step): Step {
  const height = held.length;
  for (let i = 0; i < columnsOf(matrix); i++)
    held.push(addStep(op, columnOf(matrix), columnOrScalar(left, i), columnOrScalar(right, i)));
  return addHeld(Op.Construct, matrix, height);
}

export function columnOrScalar(value: Step, index: i32): Step {
  return isMatrix(stepType(value)) ? addExtract(value, index) : value;
}

function isComparable(type: Type): bool {
  if (holds(type, Holds.Array)) needEdition(Edition.Es300, Message.ComparingArrays);
  if (holds(type, Holds.NoValue | Holds.Opaque)) return false;
  if (sizeOf(type) > MAX_CONSTANT_BYTES) halt(Message.ComparesTooMuch, MAX_CONSTANT_BYTES);
  return true;
}

function equality(op: Op, left: Step, right: Step): Step {
  const type = stepType(left);
  if (isScalarOrVector(type)) {
    const lanes = addStep(op, withScalar(type, Type.Bool), left, right);
    return isScalar(type) ? lanes : addStep(op === Op.Equal ? Op.All : Op.Any, Type.Bool, lanes);
  }
  let result = NO_STEP;
  for (let i = 0; i < countOf(type); i++) {
    const same = equality(op, addExtract(left, i), addExtract(right, i));
    result = i === 0 ? same : addStep(op === Op.Equal ? Op.And : Op.Or, Type.Bool, result, same);
  }
  return result;
}
