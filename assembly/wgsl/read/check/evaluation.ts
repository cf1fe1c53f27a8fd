// Works out the values of expressions that are settled before the shader runs, and reports their faults.

import { composite, elements, zeroOf } from '../../../ir/constants';
import {
  canFaultAnyway,
  componentValue,
  constantOf,
  constructed,
  faultsAnyway,
} from '../../../ir/evaluate/expressions';
import { faultType, faultValue, lastFault } from '../../../ir/evaluate/faults';
import { MAX_OPERANDS } from '../../../ir/evaluate/values';
import { NONE, operand, opOf, typeOf } from '../../../ir/nodes';
import { countOf, elementOf } from '../../../ir/type-table';
import { ConstantFault } from '../../../shared/constant-faults';
import { Op } from '../../../shared/ops';
import { lanesOf, Type } from '../../../shared/types';
import { Syntax } from '../../../shared/wgsl-syntax';
import { SideTable } from '../../../support/side-table';
import { Message, reject } from '../errors';
import { details, first, kinds, Node, next, ops, phases, second, types, Value, values } from '../tree';
import { Phase, secondMemberOp, setValue } from './facts';
import { recall, remember, Topic } from './memo';
import { current, spend } from './module';

// For const- and for override-expressions, the `ShortCircuit` past which evaluation has stopped, so that errors in
// values do not count.
let constStop = NONE;
let overrideStop = NONE;

export function clearStops(): void {
  constStop = overrideStop = NONE;
}

export function stopAt(phase: Phase): Node {
  return phase === Phase.Const ? constStop : overrideStop;
}

export function setStop(phase: Phase, branch: Node): void {
  if (phase === Phase.Const) constStop = branch;
  else overrideStop = branch;
}

/** An error in a value, which counts where it is evaluated: now, or in a pipeline that uses the declaration. */
export function rejectValue(node: Node, phase: Phase, message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  if (stopAt(Phase.Const) !== NONE || stopAt(phase) !== NONE) return;
  if (phase === Phase.Const) reject(node, message, a, b, c);
  const deferred = current.deferred;
  deferred.push(node);
  deferred.push(message);
  deferred.push(a);
  deferred.push(b);
  deferred.push(c);
}

function rejectFault(node: Node, phase: Phase, op: Op): void {
  const isPower = op === Op.Pow && lastFault() === ConstantFault.NotANumber;
  const message = isPower ? Message.UndefinedPower : Message.Overflow + lastFault() - ConstantFault.OutOfRange;
  const bits = reinterpret<i64>(faultValue());
  rejectValue(node, phase, message, <i32>bits, <i32>(bits >> 32), faultType());
}

/** Whether each component is in a range, as far as is known. */
export function isWithin(node: Node, low: f64, high: f64): bool {
  for (let lane = 0; values[node] !== NONE && lane < lanesOf(types[node]); lane++) {
    const value = componentValue(values[node], lane);
    if (value < low || value > high) return false;
  }
  return true;
}

/** Applies an automatic conversion that is known to exist. */
export function materialize(node: Node, type: Type): void {
  if (types[node] === type) return;
  types[node] = type;
  values[node] = convertedTo(values[node], type);
  if (values[node] !== NONE) return;
  rejectFault(node, Phase.Const, Op.Convert);
  values[node] = zeroOf(type);
}

/** By constant, what it was last converted to. A shader has the same few numbers over and over. */
const lastConversions = new SideTable();

export function resetConversions(): void {
  lastConversions.clear();
}

/** `NONE` for a fault. */
function convertedTo(constant: Value, type: Type): Value {
  let result = lastConversions[constant];
  if (typeOf(result) === type) return result;
  result = type < Type.FirstInTable ? constantOf(Op.Convert, type, constant) : convertedAggregate(constant, type);
  lastConversions[constant] = result;
  return result;
}

/** A large table is converted once for each type, however often it is used. */
function convertedAggregate(constant: Value, type: Type): Value {
  if (opOf(constant) === Op.Zero) return zeroOf(type);
  let result = recall(Topic.Conversion, constant, type);
  if (result !== NONE) return result;
  const base = elements.length;
  for (let i = 0; i < countOf(type); i++) {
    const element = convertedTo(operand(constant, i), elementOf(type, i));
    if (element === NONE) {
      spend(i >> 3);
      elements.length = base;
      return NONE;
    }
    elements.push(element);
  }
  result = composite(type);
  remember(result, Topic.Conversion, constant, type);
  return result;
}

/** Given `NONE`, the first operand of a call, operator, swizzle or compound assignment. */
function operandAfter(node: Node, earlier: Node): Node {
  if (earlier === NONE) return kinds[node] === Syntax.Call ? second[node] : first[node];
  return earlier === first[node] ? second[node] : next[earlier];
}

/** Makes a node a pure operation on operands that have their final types, and evaluates it if it can. */
export function calculate(node: Node, op: Op, type: Type): void {
  let phase = Phase.Const;
  for (let each = operandAfter(node, NONE); each !== NONE; each = operandAfter(node, each))
    phase = max(phase, phases[each]);
  setValue(node, type, phase, op);
  // Constant operands can be at fault by themselves, and so can those that overrides settle.
  for (let latest = canFaultAnyway(op) ? Phase.Const : phase; latest <= min(phase, Phase.Override); latest++) {
    if (evaluateBy(node, latest)) continue;
    rejectFault(node, latest, op);
    if (phase === Phase.Const) values[node] = zeroOf(type);
  }
}

/** Takes the operands that are settled by a phase, and gives whether they are free of faults. */
function evaluateBy(node: Node, latest: Phase): bool {
  const base = elements.length;
  const head = operandAfter(node, NONE);
  let areKnown = true;
  for (let each = head; each !== NONE; each = operandAfter(node, each)) {
    elements.push(phases[each] <= latest ? values[each] : NONE);
    areKnown = areKnown && elements.top() !== NONE;
  }
  const op: Op = ops[node];
  const type = types[node];
  if (op === Op.Construct && areKnown) {
    values[node] = constructed(type, elements.length - base);
    return true;
  }
  for (let i = 1; i < MAX_OPERANDS; i++) elements.push(NONE);
  const a = elements[base];
  const b = elements[base + 1];
  const c = elements[base + 2];
  const d = elements[base + 3];
  elements.length = base;
  if (!areKnown) return !faultsAnyway(op, types[head], a, b, c, d);
  if (op === Op.None) values[node] = a;
  else if (secondMemberOp(op) === Op.None) values[node] = constantOf(op, type, a, b, c, d, details[node]);
  else {
    // Neither `frexp` nor `modf` can fault.
    elements.push(constantOf(op, elementOf(type, 0), a));
    elements.push(constantOf(secondMemberOp(op), elementOf(type, 1), a));
    values[node] = composite(type);
  }
  return values[node] !== NONE;
}
