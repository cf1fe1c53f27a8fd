// Checks statements, and works out how control may leave each one.
import { Stage } from '../../../../assembly/shared/attributes';
import { has, Op, Trait } from '../../../../assembly/shared/ops';
import { Type } from '../../../../assembly/shared/types';
import { resume } from '../../../text/reporter';
import { NONE, type Node, Syntax } from '../parse/tree';
import { checkAssignment } from './assignments';
import { applyFilters, readAttributes, SITES } from './attributes';
import { Behavior, type Checker, Phase, Role } from './checker';
import { checkExpression } from './expressions';
import { commonScalar } from './types';
import { convertTo, requireInteger, requirePhase } from './values';
import { checkConst, checkLet, checkVar } from './variables';

/** What the jumps in a statement would leave. */
interface Surroundings {
  /** The innermost loop, with the first `continue` of its body so far. */
  loop: { firstContinue: Node } | undefined;
  mayBreak: boolean;
  /** Whether any enclosing block is a continuing one. */
  inContinuing: boolean;
  /** The continuing block that may end in a `break if`. */
  continuing: Node;
}

export function checkBody(c: Checker, body: Node): Behavior {
  return checkStatement(c, body, { loop: undefined, mayBreak: false, inContinuing: false, continuing: NONE });
}

export function checkAssert(c: Checker, node: Node): void {
  const condition = c.tree.first[node];
  checkCondition(c, condition);
  requirePhase(c, condition, Phase.Const, 'an assertion');
  if (!c.values[condition]) c.fail(condition, 'assertion-failed', `the assertion ${c.quote(condition)} is false`);
}

function checkCondition(c: Checker, node: Node): void {
  convertTo(c, checkExpression(c, node), Type.Bool, 'a condition');
}

/** Carries on after an error, so that the statements under a bad condition are still checked. */
function checkBranch(c: Checker, condition: Node): void {
  try {
    if (condition !== NONE) checkCondition(c, condition);
  } catch (thrown) {
    resume(thrown);
  }
}

function enterAttributes(c: Checker, head: Node): void {
  readAttributes(c, head, SITES.statement);
  applyFilters(c, head);
}

function checkStatement(c: Checker, node: Node, around: Surroundings): Behavior {
  const { filters } = c;
  let behavior = Behavior.Next;
  try {
    if (c.tree.attributes[node] !== NONE) enterAttributes(c, c.tree.attributes[node]);
    behavior = dispatch(c, node, around);
  } catch (thrown) {
    resume(thrown);
  }
  c.filters = filters;
  c.details[node] = behavior;
  return behavior;
}

function dispatch(c: Checker, node: Node, around: Surroundings): Behavior {
  const { tree } = c;
  switch (tree.kinds[node]) {
    case Syntax.Let:
      checkLet(c, node);
      break;
    case Syntax.Var:
      checkVar(c, node);
      break;
    case Syntax.Const:
      checkConst(c, node);
      break;
    case Syntax.Assert:
      checkAssert(c, node);
      break;
    case Syntax.Assign:
      checkAssignment(c, node);
      break;
    case Syntax.CallStatement:
      checkCallStatement(c, checkExpression(c, tree.first[node]));
      break;
    case Syntax.Discard:
      c.current.barredBy[Stage.Vertex] ||= node;
      c.current.barredBy[Stage.Compute] ||= node;
      break;
    case Syntax.Block:
      return checkBlock(c, node, around);
    case Syntax.If:
      return checkIf(c, node, around);
    case Syntax.Switch:
      return checkSwitch(c, node, around);
    case Syntax.Loop:
      return checkLoop(c, node, around);
    default:
      return checkJump(c, node, around);
  }
  return Behavior.Next;
}

function checkBlock(c: Checker, block: Node, around: Surroundings): Behavior {
  const { tree } = c;
  let behavior = Behavior.Next;
  for (let node = tree.first[block]; node !== NONE; node = tree.next[node]) {
    if (tree.kinds[node] === Syntax.BreakIf && (block !== around.continuing || tree.next[node] !== NONE)) {
      c.error(node, 'misplaced-jump', "'break if' must be the last statement of a 'continuing' block");
    }
    const next = checkStatement(c, node, around);
    if (behavior & Behavior.Next) behavior = (behavior & ~Behavior.Next) | next;
  }
  return behavior;
}

function checkCallStatement(c: Checker, call: Node): void {
  const op: Op = c.ops[call];
  const callee = c.tree.first[call];
  const mayIgnore =
    op === Op.Call
      ? !c.declarationAt(c.tree.third[callee]).attributes.mustUse
      : has(op, Trait.Effect) && op !== Op.WorkgroupUniformLoad;
  if (mayIgnore || c.roles[call] === Role.Nothing) return;
  c.fail(call, 'unused-result', `the result of ${c.quote(callee)} must be used`, {
    help: "to drop it, write '_ =' before the call",
  });
}

function checkJump(c: Checker, node: Node, { loop, mayBreak, inContinuing }: Surroundings): Behavior {
  const refuse = (keyword: string, places: string) =>
    c.error(
      node,
      'misplaced-jump',
      `'${keyword}' ${inContinuing ? "cannot leave a 'continuing' block" : `must be in ${places}`}`,
    );
  switch (c.tree.kinds[node]) {
    case Syntax.Break:
      if (!mayBreak) refuse('break', 'a loop or a switch');
      return Behavior.Break;
    case Syntax.BreakIf:
      checkBranch(c, c.tree.first[node]);
      return Behavior.Break | Behavior.Next;
    case Syntax.Continue:
      if (loop) loop.firstContinue ||= node;
      else refuse('continue', 'a loop');
      return Behavior.Continue;
    default:
      if (inContinuing) refuse('return', '');
      checkReturn(c, node);
      return Behavior.Return;
  }
}

function checkReturn(c: Checker, node: Node): void {
  const value = c.tree.first[node];
  const fn = c.current.node;
  if ((value === NONE) !== (c.types[fn] === Type.Void)) {
    c.fail(
      node,
      'type-mismatch',
      `${c.quote(fn)} ${value === NONE ? `must return '${c.typeName(fn)}'` : 'has no return type'}`,
    );
  }
  if (value !== NONE) convertTo(c, checkExpression(c, value), c.types[fn], 'the returned value');
}

function checkIf(c: Checker, node: Node, around: Surroundings): Behavior {
  const { first, second, next } = c.tree;
  let behavior = 0;
  for (let clause = first[node]; clause !== NONE; clause = next[clause]) {
    checkBranch(c, first[clause]);
    behavior |= checkStatement(c, second[clause], around);
    if (next[clause] === NONE && first[clause] !== NONE) behavior |= Behavior.Next;
  }
  return behavior;
}

const afterBreaks = (behavior: Behavior): Behavior =>
  behavior & Behavior.Break ? (behavior & ~Behavior.Break) | Behavior.Next : behavior;

function checkSwitch(c: Checker, node: Node, around: Surroundings): Behavior {
  const { tree } = c;
  const selector = checkExpression(c, tree.first[node]);
  enterAttributes(c, tree.third[node]);
  const clauses = tree.list(tree.second[node]);
  const selectors = clauses.flatMap((clause) => tree.list(tree.first[clause]));
  const defaults = selectors.filter((value) => tree.kinds[value] === Syntax.Default);
  const values = selectors.filter((value) => tree.kinds[value] !== Syntax.Default);
  if (defaults.length !== 1) c.fail(defaults[1] ?? node, 'invalid-switch', "a switch must have exactly one 'default'");

  requireInteger(c, selector, 'the selector');
  let type: Type = c.types[selector];
  for (const value of values) {
    requireInteger(c, checkExpression(c, value), 'a case');
    requirePhase(c, value, Phase.Const, 'a case');
    type = commonScalar(type, c.types[value]) || type;
  }
  type = c.table.concrete(type);
  convertTo(c, selector, type, 'the selector');
  const seen = new Map<unknown, Node>();
  for (const value of values) {
    convertTo(c, value, type, 'this case');
    const earlier = seen.get(c.values[value]);
    if (earlier)
      c.fail(value, 'invalid-switch', `${c.values[value]} has two cases`, {
        related: [c.related(earlier, 'the first')],
      });
    seen.set(c.values[value], value);
  }

  const inside = { ...around, mayBreak: true };
  return afterBreaks(
    clauses.reduce((behavior, clause) => behavior | checkStatement(c, tree.second[clause], inside), 0),
  );
}

function checkLoop(c: Checker, node: Node, around: Surroundings): Behavior {
  const { tree } = c;
  const condition = tree.first[node];
  const body = tree.second[node];
  const continuing = tree.third[node];
  const loop = { firstContinue: NONE };
  checkBranch(c, condition);
  let behavior = checkStatement(c, body, { ...around, loop, mayBreak: true });
  if (continuing !== NONE) {
    if (tree.kinds[continuing] === Syntax.Block) {
      applyFilters(c, tree.attributes[body]);
      if (loop.firstContinue !== NONE) checkBypass(c, loop.firstContinue, continuing);
    }
    const after = checkStatement(c, continuing, { loop: undefined, mayBreak: false, inContinuing: true, continuing });
    if (behavior & (Behavior.Next | Behavior.Continue)) behavior |= after;
  }
  if (condition !== NONE) behavior |= Behavior.Break;
  behavior = afterBreaks(behavior & (Behavior.Break | Behavior.Return));
  if (behavior || c.reporter.errorCount > 0) return behavior || Behavior.Next;
  return c.fail(node, 'infinite-loop', 'nothing leaves this loop', {
    help: "it needs a 'break' or a 'return' that can be reached",
  });
}

/** Refuses a `continue` that skips a declaration which the continuing block uses. */
function checkBypass(c: Checker, jump: Node, continuing: Node): void {
  const { kinds, third, data } = c.tree;
  c.spend(continuing - data[continuing]);
  for (let use = data[continuing]; use < continuing; use++) {
    const declaration = kinds[use] === Syntax.Name ? third[use] : NONE;
    if (declaration < jump || declaration >= data[continuing]) continue;
    c.fail(jump, 'misplaced-jump', `this skips the declaration of ${c.quote(use)}, which the 'continuing' block uses`, {
      related: [c.related(declaration, 'declared here'), c.related(use, 'used here')],
    });
  }
}
