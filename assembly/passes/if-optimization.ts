// Simplifies branches: uses what an arm knows of its condition, flattens an `if` with an arm that leaves, joins
// neighbours that test the same thing, and turns early breaks of a switch into arms.
import { boolConstant } from '../ir/constants';
import {
  addPhi,
  bodyOf,
  endOf,
  inputOf,
  insertJump,
  isEmptyArm,
  jumpsTo,
  lastPhiOf,
  markerOfPhi,
  mayLeaveEarly,
  nextMarker,
  removePhi,
  resolvePhis,
  terminatorOf,
} from '../ir/control-flow';
import { insertUnary, moveRange, remove, removeRange, replaceUses } from '../ir/edit';
import { mergeJumps } from '../ir/merge-jumps';
import {
  appendOperand,
  hasOneUse,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  targetOf,
  typeOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { Type } from '../shared/types';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';

/** For a condition, the constant that it is in the arm in hand. */
const known = new SideTable();

export function optimizeIfs(fn: Node): bool {
  let progress = useKnownConditions(fn);
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Switch && mergeBreaks(node)) progress = true;
    if (opOf(node) !== Op.If) continue;
    if (dropNegation(node)) progress = true;
    if (replaceBoolPhis(node)) progress = true;
    if (joinWithNext(node) || flatten(node)) progress = true;
  }
  return progress;
}

function useKnownConditions(fn: Node): bool {
  let progress = false;
  let branches = 0;
  known.clear();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    for (let i = 0; branches > 0 && i < operandCount(node); i++) {
      if (known[operand(node, i)] === NONE) continue;
      setOperand(node, i, known[operand(node, i)]);
      progress = true;
    }
    const op = opOf(node);
    const branch = op === Op.Else ? nextMarker(nextMarker(node)) : op === Op.End ? nextMarker(node) : node;
    if (opOf(branch) !== Op.If || is(operand(branch, 0), Trait.Constant)) continue;
    known[operand(branch, 0)] = op === Op.End ? NONE : boolConstant(op === Op.If);
    branches += op === Op.If ? 1 : op === Op.End ? -1 : 0;
  }
  return progress;
}

function mergeBreaks(opener: Node): bool {
  const end = endOf(opener);
  let progress = false;
  for (let arm = nextMarker(opener); arm !== end; arm = nextMarker(arm))
    if (mergeJumps(arm, Op.Break, end)) progress = true;
  return progress;
}

/** `if !c { a } else { b }` becomes `if c { b } else { a }`. */
function dropNegation(branch: Node): bool {
  const condition = operand(branch, 0);
  const otherwise = nextMarker(branch);
  if (opOf(condition) !== Op.Not || isEmptyArm(branch) || isEmptyArm(otherwise)) return false;
  const firstOfElse = next(otherwise);
  const firstOfThen = next(branch);
  moveRange(firstOfElse, nextMarker(otherwise), firstOfThen);
  moveRange(firstOfThen, otherwise, nextMarker(otherwise));
  setOperand(branch, 0, operand(condition, 0));
  return true;
}

function bothArmsExit(branch: Node): bool {
  const end = endOf(branch);
  return jumpsTo(terminatorOf(branch), end) && jumpsTo(previous(end), end);
}

/** A phi of `true` and `false` is the condition or its negation. */
function replaceBoolPhis(branch: Node): bool {
  if (!bothArmsExit(branch)) return false;
  const end = endOf(branch);
  let progress = false;
  for (let phi = lastPhiOf(end), earlier = NONE; opOf(phi) === Op.Phi; phi = earlier) {
    earlier = previous(phi);
    const onTrue = inputOf(phi, terminatorOf(branch));
    const onFalse = inputOf(phi, previous(end));
    if (typeOf(phi) !== Type.Bool || opOf(onTrue) !== Op.Const || opOf(onFalse) !== Op.Const || onTrue === onFalse)
      continue;
    const condition = operand(branch, 0);
    replaceUses(phi, onTrue === boolConstant(true) ? condition : insertUnary(branch, Op.Not, Type.Bool, condition));
    removePhi(phi);
    progress = true;
  }
  return progress;
}

/** Where one arm leaves, the other can follow the `if`. Where both do, the else arm does. */
function flatten(branch: Node): bool {
  const otherwise = nextMarker(branch);
  const end = nextMarker(otherwise);
  if (isUsed(end) && !hasOneUse(end)) return false;
  if (!isUsed(end)) {
    if (wouldTaintRest(branch)) return false;
    const unreachable = next(end);
    moveRange(next(otherwise), end, unreachable);
    remove(unreachable);
    insertJump(end, Op.Exit, end);
    return true;
  }
  const arm = jumpsTo(previous(end), end) ? otherwise : branch;
  if (isEmptyArm(arm) && lastPhiOf(end) === NONE) return false;
  if (wouldTaintRest(arm === branch ? otherwise : branch)) return false;
  resolvePhis(terminatorOf(arm));
  moveRange(next(arm), terminatorOf(arm), next(end));
  return true;
}

/** To WGSL's analysis, what follows an `if` depends on each jump inside it, and what stands in the other arm does not. */
function wouldTaintRest(leavingArm: Node): bool {
  return targetLacks(Feature.ExactUniformity) && mayLeaveEarly(leavingArm);
}

/** Moves the arms of the next `if` to the ends of this one's, if it follows at once and has the same condition. */
function joinWithNext(first: Node): bool {
  const firstEnd = endOf(first);
  const second = bodyOf(firstEnd);
  if (
    opOf(second) !== Op.If ||
    operand(second, 0) !== operand(first, 0) ||
    !bothArmsExit(first) ||
    !bothArmsExit(second)
  )
    return false;
  const end = endOf(second);
  // The first one's phis move to the end, where a continuing part would no longer see them.
  for (let node = second; node !== end && lastPhiOf(firstEnd) !== NONE; node = next(node)) {
    if (opOf(node) === Op.Continue) return false;
  }
  const exitOnTrue = terminatorOf(first);
  const exitOnFalse = previous(firstEnd);
  readInputs(second, exitOnTrue);
  readInputs(nextMarker(second), exitOnFalse);
  for (let phi = next(firstEnd); phi !== second; phi = next(phi)) {
    replaceUses(phi, addPhi(end, typeOf(phi), phi));
    appendOperand(terminatorOf(second), inputOf(phi, exitOnTrue));
    appendOperand(previous(end), inputOf(phi, exitOnFalse));
  }
  moveRange(next(first), exitOnTrue, next(second));
  moveRange(next(nextMarker(first)), exitOnFalse, next(nextMarker(second)));
  removeRange(first, second);
  return true;
}

/** Within an arm, replaces the phis that `exit` leads to with what it passes them. */
function readInputs(arm: Node, exit: Node): void {
  for (let node = next(arm); node !== nextMarker(arm); node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) {
      const value = operand(node, i);
      if (opOf(value) === Op.Phi && markerOfPhi(value) === targetOf(exit)) setOperand(node, i, inputOf(value, exit));
    }
  }
}
