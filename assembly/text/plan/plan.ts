// Decides where each value is written: inside the expression that uses it, or on a line of its own, under a name.
// A value is evaluated at the statement in which it ends up, so that statement must not lie past its deadline.

import { endOf, nextFunction, nextMarker, terminatorOf } from '../../ir/control-flow';
import { is, NONE, Node, nameOf, next, operand, operandCount, opOf, previous, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isScalar, lanesOf, Type } from '../../shared/types';
import { NO_NAME } from '../../support/names';
import { isCompact } from '../output';
import {
  Conduct,
  Facts,
  factsOf,
  isInline,
  isLive,
  Memory,
  memoryAt,
  Place,
  positionOf,
  precedes,
  setPlace,
} from './facts';
import { hasPhi, sideCount, sideOf } from './short-circuits';

/** Parsers limit how deep an expression nests; Tint's limit is 128 rules, and a call takes more than one. */
const DEEPEST = 40;
/** In operations. A person names an expression beyond the first; the source's name is worth a line from the second. */
const LONGEST_READABLE = 12;
const SHORTEST_NAMED = 3;
/** What binding a value costs compact text, in characters, besides one for each mention. */
const BINDING_LENGTH = 7;
/** Readable text repeats a path of a vector or more only up to this compact length. */
const LONGEST_REPEATED_PATH = 5;

/** Whether the text of an operation may leave one of its operands unevaluated. */
export type Laziness = (node: Node, index: i32) => bool;

export function neverLazy(_node: Node, _index: i32): bool {
  return false;
}

let isLazy: Laziness = neverLazy;

/** Gives each node its `Place`. */
export function planValues(laziness: Laziness): void {
  isLazy = laziness;
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) {
    for (let node = next(fn); node !== nextMarker(fn); node = next(node)) measure(node);
    placeValues(fn);
  }
}

/** Whether any node of a value's expression passes the test, down to and including the names in it. */
export function expressionHas(value: Node, test: (node: Node, context: i32) => bool, context: i32): bool {
  if (test(value, context)) return true;
  if (!isInline(value) || isLeaf(value)) return false;
  for (let i = 0; i < sideCount(value); i++) if (expressionHas(sideOf(value, i), test, context)) return true;
  return false;
}

/** Whether nothing changes if the value's expression is left unevaluated. */
export function isOptional(value: Node): bool {
  return !expressionHas(value, isInlineWithConduct, Conduct.Ordered);
}

function isInlineWithConduct(node: Node, conduct: i32): bool {
  return isInline(node) && (factsOf(node).conduct & conduct) !== 0;
}

/** Whether an expression has it as a literal or a name, wherever it is placed. */
function isLeaf(node: Node): bool {
  return opOf(node) === Op.Local || is(node, Trait.Constant | Trait.Declaration);
}

/** Estimates the size of the node's expression, and cuts it there if it would grow too large. */
function measure(node: Node): void {
  const facts = factsOf(node);
  if (facts.uses === 0 || isLeaf(node)) return;
  let deepest = 0;
  let operations = 0;
  facts.limit = facts.deadline;
  for (let i = 0; i < sideCount(node); i++) {
    const side = factsOf(sideOf(node, i));
    if (side.depth === 0 || (isSharedValue(side) && side.pathLength === 0)) continue;
    deepest = max(deepest, <i32>side.depth);
    operations += side.weight;
    if (side.limit >= positionOf(side.lastUser) && opOf(node) !== Op.Phi) facts.limit = min(facts.limit, side.limit);
  }
  facts.pathLength = saturatedByte(lengthAsPath(node));
  facts.weight = saturatedByte(operations + i32(facts.pathLength === 0));
  const isTooLarge = deepest >= DEEPEST || (!isCompact() && <i32>facts.weight > LONGEST_READABLE);
  if (isTooLarge && facts.root === NONE) facts.isNamed = true;
  if (!facts.isNamed) facts.depth = <u8>(deepest + 1);
}

function saturatedByte(value: i32): u8 {
  return <u8>min(value, <i32>u8.MAX_VALUE);
}

/** A pointer is written again at each use, but a value with several uses is likely to get a name. */
function isSharedValue(facts: Facts): bool {
  return facts.uses > 1 && facts.root === NONE;
}

/** In compact text, where a name takes one character. */
function lengthAsPath(node: Node): i32 {
  const op = opOf(node);
  let step = '.a'.length;
  if (op === Op.Load && memoryAt(operand(node, 0)) !== Memory.Shared) step = 0;
  else if (op === Op.Swizzle) step = '.'.length + lanesOf(typeOf(node));
  else if (op === Op.Element && opOf(operand(node, 1)) === Op.Const) step = '[0]'.length;
  else if (op !== Op.Member && op !== Op.Extract) return 0;
  const base = factsOf(operand(node, 0));
  if (base.depth > 0 && base.pathLength > 0) return <i32>base.pathLength + step;
  return base.depth === 0 || isSharedValue(base) ? 1 + step : 0;
}

/** Backwards, so that a value's users have their places before it gets its own. */
function placeValues(fn: Node): void {
  let nextStatement = nextMarker(fn);
  let blockEnd = nextStatement;
  setPlace(blockEnd, Place.Statement);
  for (let node = previous(blockEnd); node !== fn; node = previous(node)) {
    const op = opOf(node);
    if (!isLive(node) || is(node, Trait.Declaration) || op === Op.Phi) continue;
    const facts = factsOf(node);
    if (is(node, Trait.Marker)) blockEnd = node;
    if (servesPhi(node)) {
      if (op === Op.If) nextStatement = placePhi(node, nextStatement);
      else if (op === Op.Exit) evaluateInPlace(node);
    } else if (op === Op.Local && isSetBeforeUse(node, blockEnd)) {
      setPlace(facts.firstUser, Place.FirstStore);
    } else if (op !== Op.Local && mayInline(node)) {
      evaluateOperands(node, facts.evaluatedBy, facts.evaluations, facts.entersLoop);
    } else {
      setPlace(node, Place.Statement);
      nextStatement = node;
      evaluateInPlace(node);
    }
  }
}

function servesPhi(node: Node): bool {
  const op = opOf(node);
  if (op === Op.Exit) return operandCount(node) > 0;
  return (op === Op.If || op === Op.Else || op === Op.End) && hasPhi(endOf(node));
}

/**
 * Only now that the arms are placed is it known whether they are one expression. If not, the phi is a variable that
 * its `If` sets. Returns the next statement.
 */
function placePhi(branch: Node, nextStatement: Node): Node {
  const end = endOf(branch);
  const phi = next(end);
  const hasStatements = precedes(nextStatement, end);
  if (!hasStatements && mayInline(phi)) {
    factsOf(branch).mayBeSkipped = factsOf(phi).mayBeSkipped;
    evaluateOperands(branch, factsOf(phi).evaluatedBy, 1, false);
    return nextStatement;
  }
  setPlace(phi, Place.Statement);
  evaluateInPlace(branch);
  if (!hasStatements) return phi;
  for (let arm = branch; arm !== end; arm = nextMarker(arm)) {
    setPlace(arm, Place.Statement);
    setPlace(terminatorOf(arm), Place.Statement);
  }
  setPlace(end, Place.Statement);
  return branch;
}

function isSetBeforeUse(local: Node, blockEnd: Node): bool {
  const user = factsOf(local).firstUser;
  return precedes(user, blockEnd) && opOf(user) === Op.Store && is(operand(local, 0), Trait.Constant);
}

function mayInline(node: Node): bool {
  const facts = factsOf(node);
  if (facts.root !== NONE || facts.isRepeated) return true;
  if (facts.mayBeSkipped && facts.conduct & Conduct.Ordered) return false;
  if (facts.evaluations === 0 || facts.isNamed || typeOf(node) === Type.Void) return false;
  const length = <i32>facts.pathLength;
  // Where moving it would carry an operand past its deadline, naming this value reads better than copying that one.
  if (positionOf(facts.evaluatedBy) > (length > 0 ? facts.deadline : facts.limit)) return false;
  if (facts.evaluations === 1 && !facts.entersLoop) return isCompact() || !deservesLine(node);
  if (length === 0 || (facts.entersLoop && readsBuffer(node))) return false;
  if (isCompact()) return facts.evaluations * (length - 1) <= length + BINDING_LENGTH;
  return length === 1 || (nameOf(node) === NO_NAME && (length <= LONGEST_REPEATED_PATH || isScalar(typeOf(node))));
}

function readsBuffer(node: Node): bool {
  return opOf(node) === Op.Load && memoryAt(operand(node, 0)) === Memory.ReadOnly;
}

function deservesLine(node: Node): bool {
  if (<i32>factsOf(node).weight < SHORTEST_NAMED || nameOf(node) === NO_NAME) return false;
  const user = factsOf(node).lastUser;
  return opOf(user) !== Op.Store && opOf(user) !== Op.Local && !is(user, Trait.Terminator);
}

function evaluateInPlace(statement: Node): void {
  evaluateOperands(statement, statement, 1, false);
}

/** Notes that the node's operands are written so many times, the last of them in the statement `at`. */
function evaluateOperands(node: Node, at: Node, times: i32, entersLoop: bool): void {
  const mayBeSkipped = at !== node && factsOf(node).mayBeSkipped;
  for (let i = 0; i < operandCount(node); i++) {
    const value = operand(node, i);
    if (is(value, Trait.Constant)) continue;
    // In a loop that it is not defined in, a value is needed until the loop ends.
    let outermost = NONE;
    for (let loop = factsOf(at).loop; precedes(value, loop); loop = factsOf(loop).loop) outermost = loop;
    const last = outermost !== NONE ? endOf(outermost) : at;
    const facts = factsOf(value);
    if (precedes(facts.evaluatedBy, last)) facts.evaluatedBy = last;
    facts.evaluations += times;
    if (entersLoop || outermost !== NONE) facts.entersLoop = true;
    if (mayBeSkipped || isLazy(node, i)) facts.mayBeSkipped = true;
  }
}
