// Emits a function from its tree of statements. Phis pass through variables. A jump that the IR lacks sets a flag and
// breaks, and the flag is tested after each construct on its way.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import {
  closeConstruct,
  endArm,
  isReachable,
  named,
  openCase,
  openContinuing,
  openElse,
  openFunction,
  openIf,
  openLoop,
  openSwitch,
} from '../../ir/append';
import { emit, gathered, int, loaded, storeTo, variable } from '../../ir/builder';
import { Shape } from '../../ir/carried-shapes';
import { boolConstant, scalarConstant, undefOf } from '../../ir/constants';
import { NONE, Node, next, nodeLimit, setFlags, setImmediate, typeOf } from '../../ir/nodes';
import { elementOf } from '../../ir/type-table';
import { MAX_PARAMETERS } from '../../shared/limits';
import { Ending, Op } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { endsStage } from '../../shared/spirv-tables';
import { Flag } from '../../shared/stream';
import { isSigned, scalarBytes, Type } from '../../shared/types';
import { nameFrom } from '../../support/names';
import { at, demand, expect, idAt, length, opcode } from './binary';
import { declareParam, readAddressOfParam } from './calls';
import { carry } from './carry';
import { emitTyped } from './emit';
import { Block, entityAt, entityOf, identifierFor, identifierOr, Routine, Sort } from './entities';
import { carryModes } from './entry-points';
import { storeInitialValues } from './globals';
import { readInstruction } from './instructions';
import { beginGlobals } from './references';
import { blockOfRoutine, Case, Region, Role, Statement, Step } from './structure';
import {
  claim,
  dataType,
  endPrologue,
  enterArm,
  enterRoutine,
  fit,
  hideAfter,
  integerAt,
  leaveArm,
  leaveRoutine,
  resized,
  resultType,
  typeAt,
  undefinedVariable,
  valueAs,
  valueFor,
  visit,
} from './values';

let result = Type.Void;
/** The region that `Break` leaves here, and the loop whose continuing part is in hand. */
let innermost: Region | null = null;
let continuingLoop: Region | null = null;

export function readRoutine(routine: Routine, root: Region): void {
  visit(routine.at);
  const declaredResult = typeAt(1);
  result = declaredResult.sort === Sort.Other ? Type.Void : dataType(declaredResult);
  innermost = null;
  continuingLoop = null;
  demand(routine.params.length <= MAX_PARAMETERS, Message.TooManyParameters);
  routine.node = openFunction(identifierOr(claim(entityAt(2)), nameFrom('function')), result);
  enterRoutine(routine);
  beginGlobals(routine.globals);
  for (let i = 0; i < routine.params.length; i++) {
    visit(routine.params[i]);
    declareParam();
  }
  for (
    let i = 0, param = next(routine.node);
    routine.isCallback && i < routine.params.length;
    i++, param = next(param)
  ) {
    visit(routine.params[i]);
    readAddressOfParam(param);
  }
  for (let i = 0; i < routine.phis.length; i++) {
    visit(routine.phis[i]);
    declarePhi(routine);
  }
  endPrologue();
  if (routine.entryPoint !== 0) {
    carryModes(routine.entryPoint);
    storeInitialValues(routine.entryPoint);
  }
  emitStatements(root.body);
  if (isReachable()) returnAnything();
  leaveRoutine();
  closeConstruct();
}

function declarePhi(routine: Routine): void {
  const phi = entityAt(2);
  demand(phi.phiVariable === NONE, Message.DefinedTwice, phi.id);
  phi.phiVariable = named(undefinedVariable(resultType()), identifierFor(phi));
  for (let i = 3; i < length; i += 2) {
    const block = blockOfRoutine(idAt(i + 1), routine, Message.PhiFromNoBlock);
    if (block.phiInputs === null) block.phiInputs = [];
    const inputs = block.phiInputs as i32[];
    inputs.push(phi.phiVariable);
    inputs.push(idAt(i));
  }
}

/** From `statement` up to, but not including, `end`. */
function emitStatements(statement: Statement | null, end: Statement | null = null): void {
  while (statement !== null && statement !== end && isReachable()) {
    switch (statement.step) {
      case Step.Code:
        emitBlock(entityOf(statement.source).block as Block);
        break;
      case Step.If:
        visit(statement.source);
        emitIf(valueAs(1, Type.Bool), statement.onTrue, statement.onFalse, statement.control);
        break;
      case Step.Construct:
        emitRegion(statement.region, statement.source);
        break;
      case Step.Jump:
        emitJump(statement.region);
        break;
      case Step.Leave:
        visit(statement.source);
        emitLeave();
    }
    statement = statement.next;
  }
}

/** The lowest two bits of a loop's control and of a selection's say the same. The others only promise things. */
function hintOf(control: i32): Flag {
  return control & 1 ? Flag.Expand : control & 2 ? Flag.DontExpand : Flag.None;
}

function emitArm(statements: Statement | null): void {
  const outer = enterArm();
  emitStatements(statements);
  leaveArm(outer);
}

function emitIf(condition: Node, onTrue: Statement | null, onFalse: Statement | null, control: i32 = 0): void {
  setFlags(openIf(condition), hintOf(control));
  emitArm(onTrue);
  openElse();
  emitArm(onFalse);
  closeConstruct();
}

function emitBlock(block: Block): void {
  for (let offset = block.start; offset < block.terminator; ) {
    offset = visit(offset);
    if (at !== block.merge) readInstruction();
  }
  visit(block.terminator);
  const inputs = block.phiInputs;
  if (inputs === null) return;
  // Only a phi's own block loads its variable, so it does no harm to store it on the way to another.
  for (let i = 0; i < inputs.length; i += 2)
    storeTo(inputs[i], fit(valueFor(entityOf(inputs[i + 1])), elementOf(typeOf(inputs[i]))));
}

/** The terminator in hand, which is no branch. */
function emitLeave(): void {
  if (continuingLoop !== null) {
    demand(opcode === Spv.Unreachable, Message.LeavesLoop);
    return;
  }
  if (opcode === Spv.Kill || opcode === Spv.TerminateInvocation)
    setImmediate(emit(Op.Terminate, Type.Void), opcode === Spv.Kill ? Ending.Loose : Ending.Strict);
  if (endsStage(opcode)) carry(Shape.TouchesMemory);
  expect(opcode !== Spv.Return || result === Type.Void);
  if (opcode === Spv.ReturnValue) returnValue(valueAs(1, result));
  else returnAnything();
}

function returnValue(value: Node): void {
  gathered.push(value);
  endArm(Op.Return, 1);
}

function returnAnything(): void {
  if (result === Type.Void) endArm(Op.Return);
  else returnValue(undefOf(result));
}

function emitJump(target: Region): void {
  if (target.role === Role.Body) {
    noteContinue(target.outer as Region);
    endArm(Op.Continue);
    return;
  }
  // Nothing jumps out of a continuing part, so that only sets the flag, which the top of the loop tests.
  if (target === continuingLoop || target !== innermost) storeTo(target.flag, boolConstant(true));
  if (target !== continuingLoop) breakTowards(target);
}

function noteContinue(loop: Region): void {
  if (loop.firstContinue === NONE) loop.firstContinue = nodeLimit() - 1;
}

function breakTowards(target: Region): void {
  const passing = (innermost as Region).passing;
  if (target !== innermost && !passing.includes(target)) passing.push(target);
  endArm(Op.Break);
}

function breakIfFlagged(target: Region): void {
  openIf(loaded(target.flag));
  breakTowards(target);
  closeConstruct();
}

/** Whether it becomes a loop or a switch. A group that jumps leave is a switch of one case. */
function isBreakable(region: Region): bool {
  return region.role === Role.Group ? region.origins.length > 0 : region.role !== Role.Body;
}

/** Whether a jump leaves it from inside another construct that `Break` would leave. */
function isLeftFromAfar(region: Region): bool {
  for (let i = 0; i < region.origins.length; i++)
    for (let each = region.origins[i]; each !== region; each = each.outer as Region) if (isBreakable(each)) return true;
  return false;
}

/** `branch` is the offset of a switch. */
function emitRegion(region: Region, branch: i32): void {
  if (!isBreakable(region)) {
    emitStatements(region.body);
    return;
  }
  const outer = innermost;
  innermost = region;
  if (region.role === Role.Loop) emitLoop(region);
  else if (region.role === Role.Switch) {
    visit(branch);
    const selector = integerAt(1);
    demand(scalarBytes(typeOf(selector)) <= 4, Message.LongSelector);
    // The literal of a narrow selector is extended by its sign.
    emitSwitch(region, resized(selector, isSigned(typeOf(selector)) ? Type.I32 : Type.U32));
  } else {
    declareFlag(region, false);
    openSwitch(int(0));
    openCase(0, true);
    emitArm(region.body);
  }
  closeConstruct();
  innermost = outer;
  for (let i = 0; i < region.passing.length; i++) breakIfFlagged(region.passing[i]);
}

function declareFlag(region: Region, isNeededAnyway: bool): void {
  if (isNeededAnyway || isLeftFromAfar(region)) region.flag = named(variable(boolConstant(false)), nameFrom('done'));
}

/** Cases that fall through to each other share an arm. */
function emitSwitch(region: Region, selector: Node): void {
  const cases = region.cases as Case[];
  declareFlag(region, false);
  openSwitch(selector);
  for (let i = 0; i < cases.length; i++) {
    if (cases[i].isFallenInto) continue;
    let hasDefault = false;
    for (let each: Case | null = cases[i]; each !== null; each = each.successor) {
      for (let s = 0; s < each.selectors.length; s++)
        gathered.push(scalarConstant(typeOf(selector), each.selectors[s]));
      if (each.isDefault) hasDefault = true;
    }
    openCase(gathered.length, hasDefault);
    const outer = enterArm();
    emitChain(cases[i], selector);
    leaveArm(outer);
  }
}

/** Each case of a chain runs if the selector names it or one before it. */
function emitChain(each: Case, selector: Node): void {
  for (let runs = boolConstant(false); each.successor !== null; each = each.successor as Case) {
    if (each.isDefault) {
      let isLater = boolConstant(false);
      for (let later = each; later.successor !== null; later = later.successor as Case)
        isLater = orSelects(isLater, selector, later.successor as Case);
      runs = emitTyped(Op.Not, isLater);
    } else runs = orSelects(runs, selector, each);
    emitIf(runs, each.body, null);
  }
  emitStatements(each.body);
}

/** Whether the condition holds, or the selector is one of the case's. */
function orSelects(condition: Node, selector: Node, each: Case): Node {
  for (let i = 0; i < each.selectors.length; i++) {
    const isEqual = emitTyped(Op.Equal, selector, scalarConstant(typeOf(selector), each.selectors[i]));
    condition = emitTyped(Op.Or, condition, isEqual);
  }
  return condition;
}

/**
 * The IR's continuing part cannot end the loop. Where SPIR-V's does, it goes at the end of the body if only that leads
 * to it. Otherwise it sets the loop's flag.
 */
function emitLoop(loop: Region): void {
  const body = loop.bodyRegion as Region;
  let last = loop.body as Statement;
  while (last.next !== null) last = last.next as Statement;
  let endsInContinuing = false;
  for (let i = 0; i < loop.origins.length; i++) if (loop.origins[i].isContinuing) endsInContinuing = true;
  const runsOn = body.origins.length === 1 && last.step === Step.Jump && last.region === body;

  declareFlag(loop, endsInContinuing && !runsOn);
  setFlags(openLoop(), hintOf(loop.control));
  const outer = enterArm();
  if (endsInContinuing && runsOn) {
    emitStatements(loop.body, last);
    emitStatements(loop.continuing);
  } else {
    if (endsInContinuing) breakIfFlagged(loop);
    emitStatements(loop.body);
    noteContinue(loop);
    openContinuing();
    hideAfter(loop.firstContinue);
    const outerLoop = continuingLoop;
    continuingLoop = loop;
    emitArm(loop.continuing);
    continuingLoop = outerLoop;
  }
  leaveArm(outer);
}
