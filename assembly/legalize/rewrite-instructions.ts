// The sweep that guards and expansions share: each instruction in turn may be replaced by a formula, which stands in its
// place or, if it is long, in a function of its own.

import { beginFunction, pass } from '../ir/build-constructs';
import { before, declaration, emitBlank, moveCursor, useFlags } from '../ir/builder';
import { nextMarker } from '../ir/control-flow';
import { replace } from '../ir/edit';
import {
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setFlags,
  setOperand,
  typeOf,
} from '../ir/nodes';
import { lengthNodeOf, setArrayLength, typeLimit } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { OperationSet, Setting } from '../shared/settings';
import { Flag } from '../shared/stream';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { nameFrom } from '../support/names';
import { setting } from '../support/settings';
import { SideTable } from '../support/side-table';

/** Builds an operation's result at the cursor. Operands that the operation does not have are `NONE`. */
export type Formula = (op: Op, x: Node, y: Node, z: Node, w: Node) => Node;

const PARAMETER_NAMES: StaticArray<string> = ['x', 'y', 'z', 'w'];

/** The function that the sweep is in, or `NONE`. */
let enclosing: Node = NONE;
/** The functions made so far, each after the key of what it computes. There are few operations and types to key. */
const helpers = new List();
/** By override expression, what has replaced it. */
const successors = new SideTable();

/**
 * `rewrite` builds before the node, with its span and flags. It gives the value that replaces the node, the node itself
 * if it has changed that, or `NONE`. The sweep then goes over the new instructions too.
 */
export function rewriteEach(rewrite: (node: Node) => Node): bool {
  let progress = false;
  enclosing = NONE;
  helpers.clear();
  successors.clear();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Function) enclosing = node;
    else if (enclosing !== NONE && node === nextMarker(enclosing)) enclosing = NONE;
    if (operandCount(node) === 0 || is(node, Trait.Declaration | Trait.Marker | Trait.Terminator)) continue;
    const earlier = previous(node);
    before(node);
    const result = rewrite(node);
    if (result === NONE) continue;
    if (result !== node) {
      if (enclosing === NONE) successors[node] = result;
      replace(node, result);
    }
    progress = true;
    node = earlier;
  }
  if (progress) updateArrayLengths(successors);
  return progress;
}

/** A type is no user of the expression that gives its length, so `replace` has left it behind. */
export function updateArrayLengths(successors: SideTable): void {
  for (let type = Type.FirstInTable; type < typeLimit(); type++) {
    while (successors[lengthNodeOf(type)] !== NONE) {
      const length = successors[lengthNodeOf(type)];
      if (opOf(length) === Op.Const) setArrayLength(type, immediateOf(length), NONE);
      else setArrayLength(type, 0, length);
    }
  }
}

/** Whether the instruction owes WGSL's result in the edge cases. */
export function isGuarded(node: Node): bool {
  return (flagsOf(node) & Flag.Unguarded) === 0;
}

/** Has what is built next in the place of an instruction need no guard, so that guarding twice changes nothing. */
export function buildUnguarded(node: Node): void {
  useFlags(flagsOf(node) | Flag.Unguarded);
}

/** For an instruction whose operands have been put out of reach of its edge cases. */
export function markUnguarded(node: Node): Node {
  setFlags(node, flagsOf(node) | Flag.Unguarded);
  return node;
}

export function operandOrNone(node: Node, index: i32): Node {
  return index < operandCount(node) ? operand(node, index) : NONE;
}

function applyTo(formula: Formula, op: Op, user: Node, first: i32): Node {
  const x = operand(user, first);
  return formula(op, x, operandOrNone(user, first + 1), operandOrNone(user, first + 2), operandOrNone(user, first + 3));
}

/**
 * A long formula for an instruction, at full precision and with the flags given. In text, where a call is much shorter
 * than the formula, it gets a function. The sweep does not go over that, so it may use only what the target has.
 */
export function spellOut(node: Node, name: string, formula: Formula, flags: Flag = Flag.Unguarded): Node {
  // An override expression cannot call.
  if (setting(Setting.Operations) === OperationSet.Spirv || enclosing === NONE) {
    useFlags(flags);
    return applyTo(formula, opOf(node), node, 0);
  }
  const call = emitBlank(Op.Call, typeOf(node), 1 + operandCount(node));
  // The first two operands settle all the types, and each is a scalar, vector or matrix.
  const key =
    (opOf(node) * Type.FirstInTable + typeOf(operand(node, 0))) * Type.FirstInTable + typeOf(operandOrNone(node, 1));
  let at = 0;
  while (at < helpers.length && helpers[at] !== key) at += 2;
  if (at < helpers.length) setOperand(call, 0, helpers[at + 1]);
  else {
    defineHelper(call, node, name, formula, flags);
    helpers.push(key);
    helpers.push(operand(call, 0));
  }
  for (let i = 0; i < operandCount(node); i++) setOperand(call, 1 + i, operand(node, i));
  return call;
}

/** Defines the function before the enclosing one. The call's operands hold the parameters meanwhile. */
function defineHelper(call: Node, node: Node, name: string, formula: Formula, flags: Flag): void {
  moveCursor(enclosing);
  useFlags(flags);
  setOperand(call, 0, beginFunction(nameFrom(name), typeOf(node)));
  for (let i = 0; i < operandCount(node); i++)
    setOperand(call, 1 + i, declaration(Op.Param, typeOf(operand(node, i)), nameFrom(PARAMETER_NAMES[i])));
  pass(applyTo(formula, opOf(node), call, 1));
}
