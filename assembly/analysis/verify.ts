// The verifier. It holds a module to these rules, and reports the first node that breaks one:
// - the list of nodes and the use lists agree with the nodes;
// - declarations stand at module level, instructions in functions, parameters and phis at the heads of blocks;
// - constructs have their arms, and each arm ends in its only terminator;
// - a jump goes to the innermost construct of its kind, never out of a continuing part, and fits the phis there;
// - a block holds `Unreachable` exactly if no jump arrives at it;
// - every operand is visible: defined earlier, in a block that dominates the use;
// - operand counts and types fit the opcode (operations.table);
// - a cached analysis equals a fresh one.

import { obeysRule } from '../../build/generated/typing';
import { endOf, inputOf, lastPhiOf, markerOfPhi, nextAtModuleLevel, nextMarker, phiCount } from '../ir/control-flow';
import {
  firstUse,
  immediateOf,
  indexOfUse,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  nodeLimit,
  operand,
  operandCount,
  opOf,
  previous,
  targetOf,
  typeOf,
  userOf,
} from '../ir/nodes';
import { fitsSignature, hasSignature } from '../ir/signatures';
import { isPlainData } from '../ir/type-table';
import { Fault, Report } from '../shared/faults';
import { arityOf, Op, Trait } from '../shared/ops';
import { mixHash } from '../support/hash-index';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import {
  blockLimit,
  blockOf,
  commonDominator,
  forgetBlocks,
  hasBlocks,
  immediateDominator,
  requireBlocks,
} from './blocks';

const report = new List();
const isDefined = new SideTable();
/** The markers of the arms around the node that is being checked. */
const openArms = new List();
let currentFunction: Node = NONE;

export function verifyModule(): List {
  report.resize(Report.Size);
  report[Report.Fault] = Fault.None;
  currentFunction = NONE;
  isDefined.clear();
  checkLists();
  for (let node = next(NONE); node !== NONE && isSound(); node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Function) checkFunction(node);
    else checkModuleLevel(node);
  }
  return report;
}

function isSound(): bool {
  return report[Report.Fault] === Fault.None;
}

function demand(holds: bool, fault: Fault, node: Node): void {
  if (holds || !isSound()) return;
  report[Report.Fault] = fault;
  report[Report.Op] = opOf(node);
  report[Report.Name] = nameOf(node);
  report[Report.FunctionName] = nameOf(currentFunction);
}

function checkLists(): void {
  for (let node = next(NONE); node !== NONE && isSound(); node = next(node)) {
    demand(opOf(node) !== Op.None && previous(next(node)) === node, Fault.BrokenList, node);
  }
  let unlisted = 0;
  for (let node = 1; node < nodeLimit(); node++) {
    for (let i = is(node, Trait.Jump) ? -1 : 0; i < operandCount(node); i++) if (operand(node, i) !== NONE) unlisted++;
    for (let use = firstUse(node); use !== NONE; use = nextUse(use), unlisted--) {
      demand(operand(userOf(use), indexOfUse(use)) === node, Fault.BrokenUseList, userOf(use));
    }
  }
  demand(unlisted === 0, Fault.BrokenUseList, NONE);
}

function checkModuleLevel(node: Node): void {
  currentFunction = NONE;
  demand(is(node, Trait.Declaration | Trait.Pure) && opOf(node) !== Op.Param, Fault.Misplaced, node);
  checkOperands(node);
}

function checkFunction(fn: Node): void {
  currentFunction = fn;
  openArms.clear();
  const end = nextMarker(fn);
  for (let node = fn; node !== next(end) && isSound(); node = next(node)) checkStructure(node);
  if (!isSound()) return;

  if (hasBlocks(fn)) {
    const cached = hashOfBlocks(fn);
    forgetBlocks();
    requireBlocks(fn);
    demand(cached === hashOfBlocks(fn), Fault.StaleAnalysis, fn);
  }
  requireBlocks(fn);
  for (let node = next(fn); node !== end && isSound(); node = next(node)) checkOperands(node);
  for (let node = fn; node !== end; node = next(node)) isDefined[node] = 0;
  isDefined[fn] = 1;
}

function hashOfBlocks(fn: Node): i32 {
  let hash = 0;
  for (let block = 1; block < blockLimit(); block++) hash = mixHash(hash, immediateDominator(block));
  for (let node = fn; node !== nextMarker(fn); node = next(node)) hash = mixHash(hash, blockOf(node));
  return hash;
}

function checkStructure(node: Node): void {
  const op = opOf(node);
  const before = previous(node);
  const startsArm = is(node, Trait.Marker) && !is(node, Trait.Opens);
  if (op !== Op.Function) {
    const endsArm = is(before, Trait.Terminator) || opOf(before) === Op.Switch;
    demand(startsArm === endsArm, startsArm ? Fault.MissingTerminator : Fault.Misplaced, node);
  }
  if (startsArm) demand(nextMarker(openArms.pop()) === node, Fault.MissingArm, node);
  if (is(node, Trait.Marker) && op !== Op.End) openArms.push(node);
  if (is(node, Trait.Opens)) demand(hasItsArms(node), Fault.MissingArm, node);
  if (is(node, Trait.Terminator) && op !== Op.Unreachable) checkExit(node);

  if (op === Op.Param) demand(opOf(before) === Op.Function || opOf(before) === Op.Param, Fault.Misplaced, node);
  else if (is(node, Trait.Declaration | Trait.Constant)) demand(node === currentFunction, Fault.Misplaced, node);
  if (op === Op.Phi) checkPhi(node);

  const isOrphan = (opOf(before) === Op.End || opOf(before) === Op.Continuing) && !isUsed(before);
  if (op !== Op.Function) demand(isOrphan === (op === Op.Unreachable), Fault.WrongReachability, node);
}

function hasItsArms(opener: Node): bool {
  const second = nextMarker(opener);
  if (opOf(opener) === Op.Function) return opOf(second) === Op.End;
  if (opOf(opener) !== Op.Switch) {
    return opOf(second) === (opOf(opener) === Op.If ? Op.Else : Op.Continuing) && opOf(nextMarker(second)) === Op.End;
  }
  let defaults = 0;
  for (let arm = second; opOf(arm) !== Op.End; arm = nextMarker(arm)) {
    if (opOf(arm) === Op.Default) defaults++;
    else if (opOf(arm) !== Op.Case) return false;
  }
  return defaults === 1;
}

function checkExit(terminator: Node): void {
  const op = opOf(terminator);
  let depth = openArms.length - 1;
  for (; depth > 0 && !catches(opOf(openArms[depth]), op); depth--) {
    demand(opOf(openArms[depth]) !== Op.Continuing, Fault.LeavesContinuing, terminator);
  }
  if (op === Op.Return) return;
  const arm = openArms[depth];
  const target = op === Op.Continue ? nextMarker(arm) : op === Op.Repeat ? nextMarker(endOf(arm)) : endOf(arm);
  const mayNest = op === Op.Break || op === Op.Continue;
  demand(
    depth > 0 && targetOf(terminator) === target && (mayNest || arm === openArms.top()),
    Fault.WrongTarget,
    terminator,
  );
}

function catches(arm: Op, terminator: Op): bool {
  if (arm === Op.If || arm === Op.Else) return terminator === Op.Exit;
  if (arm === Op.Continuing) return terminator === Op.Repeat;
  return terminator === Op.Break || (arm === Op.Loop && terminator === Op.Continue);
}

function checkPhi(phi: Node): void {
  const marker = markerOfPhi(phi);
  const before = previous(phi);
  const takesJumps = opOf(marker) === Op.Loop || opOf(marker) === Op.Continuing || opOf(marker) === Op.End;
  const followsOn =
    opOf(before) === Op.Phi
      ? immediateOf(phi) === immediateOf(before) + 1
      : before === marker && immediateOf(phi) === 0;
  demand(takesJumps && followsOn && (opOf(next(phi)) === Op.Phi || lastPhiOf(marker) === phi), Fault.Misplaced, phi);
  demand(isPlainData(typeOf(phi)), Fault.WrongType, phi);
}

function checkOperands(node: Node): void {
  const isPlain = hasSignature(opOf(node));
  demand(!isPlain || operandCount(node) === arityOf(opOf(node)), Fault.WrongOperandCount, node);
  for (let i = 0; i < operandCount(node); i++) demand(isVisible(operand(node, i), node), Fault.OperandNotVisible, node);
  if (is(node, Trait.Jump)) checkPhiInputs(node);
  if (isSound()) demand((!isPlain || fitsSignature(node)) && obeysRule(node, currentFunction), Fault.WrongType, node);
  isDefined[node] = 1;
}

function isVisible(value: Node, user: Node): bool {
  if (value === NONE) return opOf(user) === Op.EntryPoint;
  if (is(value, Trait.Constant)) return true;
  const block = currentFunction === NONE ? NONE : blockOf(value);
  return isDefined[value] !== 0 && commonDominator(block, blockOf(user)) === (block === NONE ? blockOf(user) : block);
}

function checkPhiInputs(jump: Node): void {
  demand(operandCount(jump) === phiCount(targetOf(jump)), Fault.PhiMismatch, jump);
  for (let phi = next(targetOf(jump)); opOf(phi) === Op.Phi && isSound(); phi = next(phi)) {
    demand(typeOf(inputOf(phi, jump)) === typeOf(phi), Fault.PhiMismatch, jump);
  }
}
