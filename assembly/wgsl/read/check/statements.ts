// Checks statements, and works out how control may leave each one.

import { hasAttribute } from '../../../ir/attributes';
import { immediateOf, NONE } from '../../../ir/nodes';
import { Attribute, Stage } from '../../../shared/attributes';
import { has, Op, Trait } from '../../../shared/ops';
import { Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { List } from '../../../support/list';
import { attempt, errorCount } from '../../../support/reporter';
import { abandonWith, complain, Message, reject, relate } from '../errors';
import {
  attributeLists,
  calleeOf,
  data,
  declarationOf,
  details,
  first,
  kinds,
  marks,
  Node,
  next,
  ops,
  roles,
  second,
  third,
  types,
  values,
} from '../tree';
import { checkAssignment } from './assignments';
import { readAttributes, Site } from './attributes';
import { checkExpression } from './expressions';
import { Behavior, Mark, Phase } from './facts';
import { applyFilters, filters, restoreFilters } from './filters';
import { remember, Topic } from './memo';
import { barStage, current, spend } from './module';
import { convertTo, numberAt, requireInteger, requirePhase } from './operands';
import { commonScalar, concreteOf } from './types';
import { checkConst, checkLet, checkVar, takeStatedType } from './variables';

/** What the jumps in a statement would leave. */
const enum Within {
  Breakable = 1 << 0,
  Loop = 1 << 1,
  /** Any enclosing block is a continuing one. */
  Continuing = 1 << 2,
}

let within = 0;
/** The first `continue` so far of the innermost loop. */
let firstContinue = NONE;

export function checkBody(body: Node): Behavior {
  return checkWithin(body, 0);
}

function checkWithin(node: Node, surroundings: i32): Behavior {
  const outer = within;
  within = surroundings;
  const behavior = checkStatement(node);
  within = outer;
  return behavior;
}

/** An error abandons no more than the statement. */
function checkStatement(node: Node): Behavior {
  const outer = filters;
  const behavior = attempt(dispatch, node);
  if (isDefined(EDITOR) && behavior < 0) takeStatedType(node);
  restoreFilters(outer);
  details[node] = behavior < 0 ? Behavior.Next : behavior;
  return details[node];
}

function enterAttributes(head: Node): void {
  if (head === NONE) return;
  readAttributes(head, Site.Statement);
  applyFilters(head);
}

function dispatch(node: Node): i32 {
  enterAttributes(attributeLists[node]);
  switch (kinds[node]) {
    case Syntax.Let:
      checkLet(node);
      break;
    case Syntax.Var:
      checkVar(node);
      break;
    case Syntax.Const:
      checkConst(node);
      break;
    case Syntax.Assert:
      checkAssert(node);
      break;
    case Syntax.Assign:
      checkAssignment(node);
      break;
    case Syntax.CallStatement:
      checkCallStatement(checkExpression(first[node]));
      break;
    case Syntax.Discard:
      barStage(Stage.Vertex, node);
      barStage(Stage.Compute, node);
      break;
    case Syntax.Block:
      return checkBlock(node);
    case Syntax.If:
      return checkIf(node);
    case Syntax.Switch:
      return checkSwitch(node);
    case Syntax.Loop:
      return checkLoop(node);
    case Syntax.Break:
      checkJump(node, Within.Breakable, Message.StrayBreak);
      return Behavior.Break;
    case Syntax.BreakIf:
      checkBranch(first[node]);
      return Behavior.Break | Behavior.Next;
    case Syntax.Continue:
      checkJump(node, Within.Loop, Message.StrayContinue);
      if (firstContinue === NONE && within & Within.Loop) firstContinue = node;
      return Behavior.Continue;
    default:
      checkReturn(node);
      return Behavior.Return;
  }
  return Behavior.Next;
}

function checkCondition(node: Node): i32 {
  convertTo(checkExpression(node), Type.Bool, Message.ACondition);
  return node;
}

/** Carries on after an error, so that the statements under a bad condition are still checked. */
function checkBranch(condition: Node): void {
  if (condition !== NONE) attempt(checkCondition, condition);
}

export function checkAssert(node: Node): void {
  const condition = checkCondition(first[node]);
  requirePhase(condition, Phase.Const, Message.AnAssertion);
  if (numberAt(condition) === 0) reject(condition, Message.FalseAssertion, condition);
}

function checkBlock(block: Node): Behavior {
  let behavior: i32 = Behavior.Next;
  for (let node = first[block]; node !== NONE; node = next[node]) {
    if (kinds[node] === Syntax.BreakIf && (!(marks[block] & Mark.Continuing) || next[node] !== NONE))
      complain(node, Message.MisplacedBreakIf);
    const own = checkStatement(node);
    if (behavior & Behavior.Next) behavior = (behavior & ~Behavior.Next) | own;
  }
  return behavior;
}

function checkCallStatement(call: Node): void {
  const op: Op = ops[call];
  const mayIgnore =
    op === Op.Call
      ? !hasAttribute(details[calleeOf(call)], Attribute.MustUse)
      : has(op, Trait.Effect) && op !== Op.WorkgroupUniformLoad;
  if (!mayIgnore && roles[call] !== Role.Nothing) reject(call, Message.UnusedResult, call);
}

function checkJump(node: Node, needed: Within, otherwise: Message): void {
  if (within & needed) return;
  complain(node, within & Within.Continuing ? Message.LeavesContinuing : otherwise, kinds[node] - Syntax.Break);
}

function checkReturn(node: Node): void {
  const value = first[node];
  const fn = current.node;
  if (within & Within.Continuing) complain(node, Message.LeavesContinuing, Syntax.Return - Syntax.Break);
  if ((value === NONE) !== (types[fn] === Type.Void))
    reject(node, value === NONE ? Message.NeedsReturnValue : Message.StrayReturnValue, fn);
  if (value !== NONE) convertTo(checkExpression(value), types[fn], Message.TheReturnedValue);
}

function checkIf(node: Node): Behavior {
  let behavior = 0;
  for (let clause = first[node]; clause !== NONE; clause = next[clause]) {
    checkBranch(first[clause]);
    behavior |= checkStatement(second[clause]);
    if (next[clause] === NONE && first[clause] !== NONE) behavior |= Behavior.Next;
  }
  return behavior;
}

function afterBreaks(behavior: i32): Behavior {
  return behavior & Behavior.Break ? (behavior & ~Behavior.Break) | Behavior.Next : behavior;
}

function checkSwitch(node: Node): Behavior {
  checkExpression(first[node]);
  enterAttributes(third[node]);
  checkSelectors(node);
  let behavior = 0;
  for (let clause = second[node]; clause !== NONE; clause = next[clause])
    behavior |= checkWithin(second[clause], within | Within.Breakable);
  return afterBreaks(behavior);
}

/** Those of one switch, without its `default`. */
const selectors = new List();

function checkSelectors(node: Node): void {
  selectors.clear();
  let hasDefault = false;
  for (let clause = second[node]; clause !== NONE; clause = next[clause]) {
    for (let selector = first[clause]; selector !== NONE; selector = next[selector]) {
      if (kinds[selector] !== Syntax.Default) selectors.push(selector);
      else if (hasDefault) reject(selector, Message.DefaultCount);
      else hasDefault = true;
    }
  }
  if (!hasDefault) reject(node, Message.DefaultCount);

  let type = requireInteger(first[node], Phase.Runtime, Message.TheSelector);
  for (let i = 0; i < selectors.length; i++)
    type = commonScalar(type, requireInteger(checkExpression(selectors[i]), Phase.Const, Message.ACase)) || type;
  type = concreteOf(type);
  convertTo(first[node], type, Message.TheSelector);
  for (let i = 0; i < selectors.length; i++) {
    const selector = selectors[i];
    convertTo(selector, type, Message.ThisCase);
    const earlier = remember(selector, Topic.Case, node, values[selector]);
    if (earlier === NONE) continue;
    complain(selector, Message.RepeatedCase, type, immediateOf(values[selector]));
    abandonWith(earlier, Message.FirstCase);
  }
}

function checkLoop(node: Node): Behavior {
  const body = second[node];
  const continuing = third[node];
  checkBranch(first[node]);
  const outerContinue = firstContinue;
  firstContinue = NONE;
  let behavior: i32 = checkWithin(body, within | Within.Breakable | Within.Loop);
  const jump = firstContinue;
  firstContinue = outerContinue;
  if (kinds[continuing] === Syntax.Block) {
    marks[continuing] = Mark.Continuing;
    applyFilters(attributeLists[body]);
    if (jump !== NONE) checkBypass(jump, continuing);
  }
  if (continuing !== NONE) {
    const after = checkWithin(continuing, Within.Continuing);
    if (behavior & (Behavior.Next | Behavior.Continue)) behavior |= after;
  }
  if (first[node] !== NONE) behavior |= Behavior.Break;
  behavior = afterBreaks(behavior & (Behavior.Break | Behavior.Return));
  // A statement that was abandoned has no behavior to trust.
  return behavior || (errorCount() > 0 ? Behavior.Next : reject(node, Message.InfiniteLoop));
}

/** Refuses a `continue` that skips a declaration which the continuing block uses. */
function checkBypass(jump: Node, continuing: Node): void {
  const earliest = data[continuing];
  spend(continuing - earliest);
  for (let use = earliest; use < continuing; use++) {
    const declaration = declarationOf(use);
    if (declaration < jump || declaration >= earliest) continue;
    complain(jump, Message.SkipsDeclaration, use);
    relate(declaration, Message.DeclaredHere);
    abandonWith(use, Message.UsedHere);
  }
}
