// Copies stretches of the tape into the IR.

import {
  appendPhi,
  closeConstruct,
  endArm,
  isReachable,
  named,
  openCase,
  openContinuing,
  openElse,
  openIf,
  openLoop,
  openSwitch,
} from '../../../ir/append';
import {
  emit,
  emitBlank,
  gathered,
  pointerToElement,
  pointerToPart,
  storeTo,
  uint,
  useSpan,
  variable,
} from '../../../ir/builder';
import { emitCarried, pointerToComponent } from '../../../ir/carried';
import { boolConstant, undefOf, zeroOf } from '../../../ir/constants';
import { immediateOf, NONE, Node, setImmediate, setOperand, typeOf } from '../../../ir/nodes';
import { countOf, elementOf, isCarriedType } from '../../../ir/type-table';
import { has, Op, Trait } from '../../../shared/ops';
import { Spv } from '../../../shared/spirv-grammar';
import { Flag } from '../../../shared/stream';
import { isFloat, isInteger, scalarOf, Type } from '../../../shared/types';
import { NO_NAME } from '../../../support/names';
import { calleeOf, current, variableAt } from '../check/entities';
import { referentOf } from '../check/references';
import { Case } from '../check/statements';
import {
  flagOf,
  foldedValue,
  IMPLIED,
  Phase,
  Precision,
  Step,
  stepImmediate,
  stepOp,
  stepOperand,
  stepRow,
  stepType,
} from '../check/tape';
import { Holds, holds } from '../check/types';
import { isExact, knowsVulkan, leavesVariablesUnset } from '../dialect';
import { spanBetween, Token } from '../tokens';
import { noteDemands } from './demands';
import {
  addStepFlags,
  beginAccess,
  extractPart,
  loadAs,
  pointerToReferent,
  pointsToMemory,
  setStepFlags,
  storeAs,
} from './memory';

/** How many tokens' worth of the following cases one that falls through may be given a copy of. */
const MOST_COPIED = 48;

/** Stamps what follows with the tokens' place in the source, and with a precision. */
export function stampTokens(first: Token, last: Token, precision: Precision): void {
  useSpan(spanBetween(first, last));
  setStepFlags(flagOf(precision));
}

/** What the source only implies has the place of what went before. */
export function stampStep(step: Step): void {
  const row = stepRow(step);
  if (row.first === IMPLIED) setStepFlags(Flag.None);
  else stampTokens(row.first, row.last, row.precision);
}

/** The value of a step that is constant, or has been lowered. */
export function nodeFor(step: Step): Node {
  const row = stepRow(step);
  if (row.phase !== Phase.Const || row.value === NONE) return row.result;
  return row.op === Op.Const && row.immediate !== NO_NAME ? named(row.value, row.immediate) : row.value;
}

export function setResult(step: Step, node: Node): void {
  stepRow(step).result = node;
}

/** A function that gives no value where it should gives zero. */
export function returnNothing(): void {
  if (current.type !== Type.Void) gathered.push(zeroOf(current.type));
  endArm(Op.Return, i32(current.type !== Type.Void));
}

export function lowerStretch(from: Step, to: Step): void {
  settlePrecisions(from, to);
  lowerSteps(from, to);
}

/** An operation whose operands have no precision takes that of its consumer. GLSL ES 3.00, section 4.5.2. */
function settlePrecisions(from: Step, to: Step): void {
  for (let step = to - 1; step >= from; step--) {
    const row = stepRow(step);
    if (row.precision === Precision.None || has(row.op, Trait.Texture) || row.op === Op.Call) continue;
    const scalar = scalarOf(row.type);
    for (let i = 0; i < row.operandCount; i++) {
      const input = stepRow(stepOperand(step, i));
      const own = scalarOf(input.type);
      if (input.precision === Precision.None && own > Type.Bool && (own === scalar || scalar <= Type.Bool))
        input.precision = row.precision;
    }
  }
}

/** Skips what cannot be reached. */
function lowerSteps(from: Step, to: Step): void {
  // How many constructs that cannot be reached are open.
  let skipped = 0;
  for (let step = from; step < to; step++) {
    const row = stepRow(step);
    const op = row.op;
    if (op === Op.None || op === Op.Global || op === Op.Override || (row.phase === Phase.Const && row.value !== NONE))
      continue;
    if (op === Op.Repeat) step = row.immediate - 1;
    else if (op === Op.Switch) step = lowerSwitch(step) - 1;
    else if (isReachable() || (skipped === 0 && (op === Op.Else || op === Op.Continuing || op === Op.End))) {
      noteDemands(step);
      stampStep(step);
      if (isExact && row.first !== IMPLIED) addStepFlags(Flag.Exact);
      row.result = lowerStep(step, op, row.type);
    } else skipped += i32(op === Op.If || op === Op.Loop) - i32(op === Op.End || op === Op.Phi);
  }
  setStepFlags(Flag.None);
}

function lowerStep(step: Step, op: Op, type: Type): Node {
  const input = stepOperand(step);
  const first = nodeFor(input);
  switch (op) {
    case Op.Load:
      beginAccess(input, first);
      return pointsToMemory(first) ? loadAs(first, type) : first;
    case Op.Addressed:
      return knowsVulkan() ? pointerToReferent(first, variableAt(step)) : NONE;
    case Op.Function:
      return calleeOf(step).lowered;
    case Op.Extract:
      if (!isCarriedType(stepType(input))) break;
      gathered.push(first);
      gathered.push(uint(stepImmediate(step)));
      return emitCarried(Op.Carried, Spv.CompositeExtract, type, 2, 1 << 1);
    case Op.Member:
      return pointsToMemory(first)
        ? pointerToPart(first, stepImmediate(step))
        : extractPart(first, stepImmediate(step));
    case Op.Element:
      return lowerElement(first, stepOperand(step, 1), type);
    case Op.Store:
      beginAccess(input, first);
      // A constant that an array's length has fixed is no longer a variable.
      if (pointsToMemory(first)) storeAs(first, nodeFor(stepOperand(step, 1)));
      return NONE;
    case Op.Local:
      return lowerLocal(step, first || unsetValueOf(type));
    case Op.Convert:
      if (stepType(input) === type) return first;
      if (isInteger(type) && isFloat(stepType(input))) addStepFlags(Flag.Unguarded);
      break;
    case Op.If:
      addStepFlags(stepImmediate(step));
      return openIf(first);
    case Op.Else:
      exitWith(first, type);
      return openElse();
    case Op.Phi:
    case Op.End: {
      exitWith(first, type);
      const end = closeConstruct();
      return type === Type.Void ? NONE : appendPhi(end, type);
    }
    case Op.Loop:
      addStepFlags(stepImmediate(step));
      return openLoop();
    case Op.Continuing:
      openContinuing();
      lowerSteps(input + 1, stepImmediate(input));
      return NONE;
    case Op.Return:
      if (!input) returnNothing();
      else {
        gathered.push(first);
        endArm(op, 1);
      }
      return NONE;
    case Op.Break:
    case Op.Continue:
      return endArm(op);
    case Op.Div:
    case Op.Rem:
      if (isInteger(type)) addStepFlags(Flag.Unguarded);
      break;
    case Op.Index:
    case Op.ShiftLeft:
    case Op.ShiftRight:
    case Op.TextureLoad:
      addStepFlags(Flag.Unguarded);
  }
  if (has(op, Trait.Derivative | Trait.Subgroup)) addStepFlags(Flag.FilterOff);
  const count = stepRow(step).operandCount;
  const shift = i32(op === Op.Call);
  // A function that decodes for a cooperative matrix takes a pointer in place of its reference.
  const block =
    knowsVulkan() && op === Op.Call && calleeOf(step).decodes
      ? pointerToReferent(first, referentOf(stepType(input)))
      : NONE;
  const node = emitBlank(op, type, count + shift);
  if (op === Op.Call) setOperand(node, 0, calleeOf(step).lowered);
  else setImmediate(node, stepImmediate(step));
  for (let i = 0; i < count; i++) setOperand(node, i + shift, i === 0 && block ? block : nodeFor(stepOperand(step, i)));
  return node;
}

function lowerElement(base: Node, index: Step, type: Type): Node {
  const known = foldedValue(index);
  if (known === NONE) addStepFlags(Flag.Unguarded);
  if (pointsToMemory(base) && isCarriedType(elementOf(typeOf(base)))) return pointerToComponent(base, nodeFor(index));
  if (pointsToMemory(base)) return pointerToElement(base, nodeFor(index));
  return known === NONE || countOf(typeOf(base)) === 0
    ? emit(Op.Index, type, base, nodeFor(index))
    : extractPart(base, immediateOf(known));
}

function unsetValueOf(type: Type): Node {
  return leavesVariablesUnset() || (knowsVulkan() && holds(type, Holds.Opaque)) ? undefOf(type) : zeroOf(type);
}

function lowerLocal(step: Step, initial: Node): Node {
  const local = variableAt(step);
  if (!local.isHoisted) return named(local.isWritten ? variable(initial) : initial, local.name);
  storeTo(stepRow(step).result, initial);
  return stepRow(step).result;
}

/** Ends an arm of a lazy operator. */
function exitWith(value: Node, type: Type): void {
  if (type === Type.Void) return;
  gathered.push(typeOf(value) === type ? value : emit(Op.Convert, type, value));
  endArm(Op.Exit, 1);
}

/** Gives the step after it. */
function lowerSwitch(opener: Step): Step {
  const cases = changetype<Case[]>(stepImmediate(opener));
  if (cases.length === 0) return opener + 1;
  const last = cases.length - 1;
  if (!isReachable()) return cases[last].to;
  let isShort = true;
  let hasDefault = false;
  for (let i = 0, copied = 0; i <= last; i++) {
    hoistVariables(cases[i]);
    copied = i > 0 && !cases[i - 1].endsInJump ? copied + cases[i].weight + 1 : 0;
    if (copied > MOST_COPIED) isShort = false;
    if (cases[i].isDefault) hasDefault = true;
  }
  const selector = nodeFor(stepOperand(opener));
  stampStep(stepOperand(opener));
  setStepFlags(Flag.None);
  openSwitch(selector);
  // A case that falls through gets a copy of those that follow it.
  for (let first = 0; isShort && first <= last; first++) {
    const labels = cases[first].labels;
    for (let i = 0; i < labels.length; i++) gathered.push(labels[i]);
    openCase(labels.length, cases[first].isDefault);
    for (let i = first; i === first || (i <= last && !cases[i - 1].endsInJump); i++)
      lowerSteps(cases[i].from, cases[i].to);
  }
  if (!isShort || !hasDefault) openCase(0, true);
  if (!isShort) lowerAsTests(selector, cases);
  closeConstruct();
  return cases[last].to;
}

/** Declares before the switch what a case declares and a later one uses. */
function hoistVariables(clause: Case): void {
  for (let step = clause.from; step < clause.to; step++) {
    if (stepOp(step) !== Op.Local) continue;
    const local = variableAt(step);
    if (local.lastUse < clause.to) continue;
    local.isHoisted = true;
    stampStep(step);
    setResult(step, named(variable(unsetValueOf(local.type)), local.name));
  }
}

/** One case, which `break` leaves, holds each body under the test that it or an earlier one was chosen. */
function lowerAsTests(selector: Node, cases: Case[]): void {
  let isChosen = boolConstant(false);
  for (let i = 0; i < cases.length; i++) {
    if (cases[i].isDefault) {
      let isLater = boolConstant(false);
      for (let later = i + 1; later < cases.length; later++) isLater = orAnyLabel(isLater, selector, cases[later]);
      isChosen = emit(Op.Not, Type.Bool, isLater);
    } else isChosen = orAnyLabel(isChosen, selector, cases[i]);
    openIf(isChosen);
    lowerSteps(cases[i].from, cases[i].to);
    closeConstruct();
  }
}

function orAnyLabel(known: Node, selector: Node, clause: Case): Node {
  for (let i = 0; i < clause.labels.length; i++)
    known = emit(Op.Or, Type.Bool, known, emit(Op.Equal, Type.Bool, selector, clause.labels[i]));
  return known;
}
