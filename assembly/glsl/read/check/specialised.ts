// Expressions of specialisation constants that stay so in a type. They go into the module while the shader is still being
// checked, since the type holds their nodes.

import { Op } from '../../../../build/generated/ops';
import { emit, folded, useFlags, useSpan } from '../../../ir/builder';
import { NONE, Node, typeOf } from '../../../ir/nodes';
import { countOf, lengthNodeOf } from '../../../ir/type-table';
import { Attribute } from '../../../shared/attributes';
import { has } from '../../../shared/ops';
import { Flag } from '../../../shared/stream';
import { Trait } from '../../../shared/traits';
import { isFloat, isScalar, Type } from '../../../shared/types';
import { SideTable } from '../../../support/side-table';
import { TupleTable } from '../../../support/tuple-table';
import { spanBetween } from '../tokens';
import { enterNested, leaveNested } from './cursor';
import { globalSteps, variableAt } from './entities';
import {
  addStep,
  foldedValue,
  Phase,
  Step,
  setKnowledge,
  stepImmediate,
  stepOp,
  stepOperand,
  stepRow,
  stepType,
  stepValue,
} from './tape';
import { addCopy, integerOf } from './values';

/** By operation and operands. Equal expressions are one node, so that they give one type. */
const expressions = new TupleTable();
const nodesByStep = new SideTable();
/** By node, its value at the defaults. */
const defaults = new SideTable();

export function resetSpecialised(): void {
  expressions.clear();
  nodesByStep.clear();
  defaults.clear();
}

/** The node of a scalar that follows from specialisation constants, or `NONE` if SPIR-V could not derive it. */
export function specialisedNode(step: Step): Node {
  const row = stepRow(step);
  if (row.phase !== Phase.Override) return foldedValue(step);
  if (nodesByStep[step] === NONE) {
    enterNested();
    const node = derive(step, row.op, row.type);
    leaveNested();
    nodesByStep[step] = node;
    if (node !== NONE) defaults[node] = row.value;
  }
  return nodesByStep[step];
}

/** The length by which an array is laid out, as GL_KHR_vulkan_glsl has it. */
export function defaultLengthOf(array: Type): i32 {
  const value = defaults[lengthNodeOf(array)];
  return max(value !== NONE ? integerOf(value) : countOf(array), 1);
}

function derive(step: Step, op: Op, type: Type): Node {
  const input = stepOperand(step);
  if (op === Op.Override) return variableAt(step).hasAttribute(Attribute.Value) ? stepValue(step) : overrideNode(step);
  if (op === Op.None) return stepRow(step).result;
  if (op === Op.Load || op === Op.Global || op === Op.Local || (op === Op.Convert && type === stepType(input)))
    return specialisedNode(input);
  if (op === Op.Extract) return specialisedPart(input, stepImmediate(step));
  if (!isScalar(type) || isFloat(type) || isFloat(stepType(input)) || !isDerivable(op)) return NONE;
  const operands: Node[] = [NONE, NONE, NONE];
  for (let i = 0; i < stepRow(step).operandCount; i++) {
    operands[i] = specialisedNode(stepOperand(step, i));
    if (operands[i] === NONE) return NONE;
  }
  useSpan(spanBetween(stepRow(step).first, stepRow(step).last));
  useFlags(Flag.Unguarded);
  if (op !== Op.Phi) return expression(op, type, operands[0], operands[1], NONE);
  const then = typeOf(operands[1]) === type ? operands[1] : expression(Op.Convert, type, operands[1], NONE, NONE);
  return expression(Op.Select, type, operands[0], then, operands[2]);
}

function isDerivable(op: Op): bool {
  const isBitwise = op === Op.And || op === Op.Or || op === Op.Xor || op === Op.Not;
  const isOther = op === Op.ShiftLeft || op === Op.ShiftRight || op === Op.Negate || op === Op.Min || op === Op.Max;
  return isBitwise || isOther || op === Op.Convert || op === Op.Phi || has(op, Trait.Broadcasts | Trait.Comparison);
}

function expression(op: Op, type: Type, a: Node, b: Node, c: Node): Node {
  const row = expressions.rowOf(op * Type.FirstInTable + type, a, b, c);
  if (expressions[row] === NONE) expressions[row] = folded(emit(op, type, a, b, c));
  return expressions[row];
}

/** Of a composite that is made of its parts, such as `gl_WorkGroupSize`. */
function specialisedPart(whole: Step, index: i32): Node {
  while (stepOp(whole) === Op.Load || stepOp(whole) === Op.Global || stepOp(whole) === Op.Local)
    whole = stepOperand(whole);
  const isListed = stepOp(whole) === Op.Construct && stepRow(whole).operandCount === countOf(stepType(whole));
  return isListed ? specialisedNode(stepOperand(whole, index)) : NONE;
}

/** Those before it go into the module too, so that they keep their order. Lowering brings them up to date. */
function overrideNode(wanted: Step): Node {
  for (let i = 0; stepRow(wanted).result === NONE; i++) {
    const step = globalSteps[i];
    const row = stepRow(step);
    if (row.op !== Op.Override || row.phase !== Phase.Override || row.result !== NONE) continue;
    useSpan(spanBetween(row.first, row.last));
    useFlags(Flag.None);
    row.result = emit(Op.Override, row.type, stepValue(stepOperand(step)));
  }
  return stepRow(wanted).result;
}

/** `.length()` of an array whose length is such a node. */
export function addSpecialised(node: Node): Step {
  const step = setKnowledge(addStep(Op.None, typeOf(node)), Phase.Override, NONE);
  stepRow(step).result = node;
  return addCopy(step);
}
