// The checked shader: one tape of steps, already spelled in the IR's opcodes and in the order of evaluation. Lowering
// copies out the stretches that `main` reaches.
//
// Where the tape departs from the IR: a pointer has the type that it points to; the immediate of a declaration, a call
// or a switch is its object; `Convert` may keep the type; `If`, `Else` (value) and `Phi` (else value, then value,
// condition) bracket the arms of a lazy operator; and `None` is a step that has been dropped. statements.ts says how
// loops lie. A `Function` stands for one that is called back.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { elements, numberOf } from '../../../ir/constants';
import { constantOf, constructed } from '../../../ir/evaluate/expressions';
import { immediateOf, NONE, Node, typeOf } from '../../../ir/nodes';
import { isCarriedType } from '../../../ir/type-table';
import { MAX_OPERATIONS } from '../../../shared/limits';
import { has, Op, Trait } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { scalarBytes, scalarOf, Type } from '../../../shared/types';
import { List } from '../../../support/list';
import { knowsVulkan } from '../dialect';
import { Token } from '../tokens';
import { focusBetween, focusFirst, focusLast, halt, reject } from './cursor';

export type Step = i32;
/** Row 0 is reserved, so a zeroed column means "none". */
export const NO_STEP: Step = 0;

export const enum Precision {
  None,
  Low,
  Medium,
  High,
}

/** Low is 2, medium 1 and high 0. */
export function flagOf(precision: Precision): Flag {
  return (Precision.High - precision) % 3;
}

/** When a value is known. An operation has the latest phase of its operands. */
export const enum Phase {
  Const,
  /** Made of constants and the indices of ES 1.00's loops. */
  LoopIndex,
  Override,
  Runtime,
}

/** The first token of a step that the source only implies. */
export const IMPLIED: Token = -1;

@unmanaged
class StepRow {
  op!: Op;
  type!: Type;
  immediate!: i32;
  precision!: Precision;
  phase!: Phase;
  /** Of a constant expression that has one. For a specialisation constant's, the default. */
  value!: Node;
  /** What lowering made of it. */
  result!: Node;
  first!: Token;
  last!: Token;
  firstOperand!: i32;
  operandCount!: i32;
}

const rows = new List();
/** A copy of their address, which saves a load on every access. */
let rowData: usize = 0;
let capacity = 0;
const operandPool = new List();
export let stepCount = 0;
/** A stack on which the operands of a step gather. */
export const held = new List();
/** The arguments of the call or constructor that is being checked. Those of the calls in them are done with by then. */
export const args = new List();
/** Whether the step that is being added can be folded. */
let hasValues: bool = false;

export function resetTape(): void {
  stepCount = 0;
  operandPool.clear();
  held.clear();
  beginStep(Op.None, Type.Void, 0);
}

/** Valid until the next step is added. */
export function stepRow(step: Step): StepRow {
  return changetype<StepRow>(rowData + step * offsetof<StepRow>());
}

export function stepOp(step: Step): Op {
  return stepRow(step).op;
}

export function stepType(step: Step): Type {
  return stepRow(step).type;
}

export function stepImmediate(step: Step): i32 {
  return stepRow(step).immediate;
}

export function stepPrecision(step: Step): Precision {
  return stepRow(step).precision;
}

export function stepPhase(step: Step): Phase {
  return stepRow(step).phase;
}

export function stepValue(step: Step): Node {
  return stepRow(step).value;
}

/** `NO_STEP` past the last. */
export function stepOperand(step: Step, index: i32 = 0): Step {
  const row = stepRow(step);
  return index < row.operandCount ? operandPool[row.firstOperand + index] : NO_STEP;
}

export function replaceOperand(step: Step, replacement: Step): void {
  operandPool[stepRow(step).firstOperand] = replacement;
}

/** The value of a step that needs no code, or `NONE`. */
export function foldedValue(step: Step): Node {
  const row = stepRow(step);
  return row.phase === Phase.Const ? row.value : NONE;
}

export function dropStep(step: Step): void {
  stepRow(step).op = Op.None;
}

export function atPrecision(step: Step, precision: Precision): Step {
  stepRow(step).precision = precision;
  return step;
}

export function setKnowledge(step: Step, phase: Phase, value: Node): Step {
  const row = stepRow(step);
  row.phase = phase;
  row.value = value;
  return step;
}

export function focusOnStep(step: Step): void {
  focusBetween(stepRow(step).first, stepRow(step).last);
}

export function rejectStep(step: Step, message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): i32 {
  focusOnStep(step);
  return reject(message, a, b, c);
}

/** Adds a step with the precision and phase that its operands give it, and folds it if it can. */
export function addStep(op: Op, type: Type, a: Step = NO_STEP, b: Step = NO_STEP, immediate: i32 = 0): Step {
  const row = beginStep(op, type, immediate);
  if (a !== NO_STEP) attach(row, a);
  if (b !== NO_STEP) attach(row, b);
  return finishStep(row);
}

/** The same, with what is `held` above a height as its operands. */
export function addHeld(op: Op, type: Type, height: i32, immediate: i32 = 0): Step {
  const row = beginStep(op, type, immediate);
  for (let i = height; i < held.length; i++) attach(row, held[i]);
  held.length = height;
  return finishStep(row);
}

/** A step that has no place of its own in the source, such as the end of an `if`. */
export function addImplied(op: Op, a: Step = NO_STEP, b: Step = NO_STEP, type: Type = Type.Void): Step {
  const step = atPrecision(addStep(op, type, a, b), Precision.None);
  stepRow(step).first = IMPLIED;
  return step;
}

export function addConstant(value: Node): Step {
  beginStep(Op.Const, Type.Void, 0).type = typeOf(value);
  stepRow(stepCount - 1).value = value;
  return stepCount - 1;
}

/** A scalar with a number that its type holds exactly. */
export function addNumber(type: Type, value: i32): Step {
  return addConstant(numberOf(type, <f32>value));
}

export function addLoad(pointer: Step): Step {
  return addStep(Op.Load, stepType(pointer), pointer);
}

function growTape(): void {
  if (stepCount > MAX_OPERATIONS) halt(Message.TooManyOperations, MAX_OPERATIONS);
  capacity = min(2 * capacity + 1, MAX_OPERATIONS + 1);
  rows.resize(capacity * (<i32>offsetof<StepRow>() >> 2));
  rowData = rows.data;
}

function beginStep(op: Op, type: Type, immediate: i32): StepRow {
  if (stepCount === capacity) growTape();
  const row = stepRow(stepCount++);
  hasValues = has(op, Trait.Pure | Trait.Constant) || op === Op.Load || op === Op.Phi;
  if (knowsVulkan() && (has(op, Trait.Intrinsic) || op === Op.Addressed || isCarriedType(type))) hasValues = false;
  row.op = op;
  row.type = type;
  row.immediate = immediate;
  row.precision = Precision.None;
  row.phase = hasValues ? Phase.Const : Phase.Runtime;
  row.value = row.result = NONE;
  row.first = focusFirst;
  row.last = focusLast;
  row.firstOperand = operandPool.length;
  row.operandCount = 0;
  return row;
}

function attach(row: StepRow, step: Step): void {
  const input = stepRow(step);
  operandPool.push(step);
  row.operandCount++;
  row.phase = max(row.phase, input.phase);
  if (input.precision > row.precision && scalarOf(input.type) !== Type.Bool) row.precision = input.precision;
  if (input.value === NONE) hasValues = false;
}

function finishStep(row: StepRow): Step {
  const step = stepCount - 1;
  if (hasValues && row.operandCount > 0) row.value = foldStep(step, row.op, row.type);
  return step;
}

function operandValue(step: Step, index: i32): Node {
  return stepValue(stepOperand(step, index));
}

/** What has no finite value, such as `1.0 / 0.0`, is still a constant expression, and is left for run time. */
function foldStep(step: Step, op: Op, type: Type): Node {
  const a = operandValue(step, 0);
  let b = operandValue(step, 1);
  const c = operandValue(step, 2);
  if (op === Op.Load || (op === Op.Convert && type === typeOf(a))) return a;
  if (op === Op.Phi) return immediateOf(c) ? b : a;
  if (op === Op.Index || has(op, Trait.Access)) return NONE;
  if (op === Op.Construct) {
    const count = stepRow(step).operandCount;
    for (let i = 0; i < count; i++) elements.push(operandValue(step, i));
    return constructed(type, count);
  }
  if (op === Op.ShiftLeft && scalarBytes(type) === 4) {
    // Bits that are shifted out are no fault in GLSL, and nor in a product.
    b = constantOf(op, typeOf(b), numberOf(typeOf(b), 1), b);
    if (b === NONE) return NONE;
    op = Op.Mul;
  }
  return constantOf(op, type, a, b, c, operandValue(step, 3), stepImmediate(step));
}
