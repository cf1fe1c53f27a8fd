// Builds functions and constructs at the builder's cursor. Each is whole from the start, with arms that run off their
// ends, and the cursor goes inside it.

import { Op } from '../shared/ops';
import { Type } from '../shared/types';
import { Name } from '../support/names';
import { cursor, emit, emitBlank, moveCursor } from './builder';
import { bodyOf, endOf, insertJump, linkMarker, nextMarker, terminatorOf } from './control-flow';
import { remove } from './edit';
import { appendOperand, NONE, Node, setName, setTarget } from './nodes';

function marker(op: Op, earlier: Node, operand: Node = NONE): Node {
  const node = emit(op, Type.Void, operand);
  linkMarker(node, earlier);
  return node;
}

/** Puts the cursor at the end of an arm, before its terminator. */
export function enterArm(arm: Node): void {
  moveCursor(terminatorOf(arm));
}

/** Puts the cursor after a function, or after a construct and its phis. */
export function leave(opener: Node): void {
  moveCursor(bodyOf(endOf(opener)));
}

/** The cursor has to be at module level. Declare the parameters first, and `pass` the result last. */
export function beginFunction(name: Name, result: Type): Node {
  const fn = emitBlank(Op.Function, result, 0);
  setName(fn, name);
  linkMarker(fn, NONE);
  emit(Op.Return, Type.Void);
  marker(Op.End, fn);
  enterArm(fn);
  return fn;
}

/** Gives the `If`, with the cursor in its first arm. */
export function beginIf(condition: Node): Node {
  const branch = marker(Op.If, NONE, condition);
  const otherwise = marker(Op.Else, branch);
  const end = marker(Op.End, otherwise);
  insertJump(otherwise, Op.Exit, end);
  insertJump(end, Op.Exit, end);
  enterArm(branch);
  return branch;
}

/** Gives the `Loop`, with the cursor in its body. Something in there has to break. */
export function beginLoop(): Node {
  const loop = marker(Op.Loop, NONE);
  const continuing = marker(Op.Continuing, loop);
  const end = marker(Op.End, continuing);
  setTarget(loop, loop);
  insertJump(continuing, Op.Continue, continuing);
  insertJump(end, Op.Repeat, loop);
  enterArm(loop);
  return loop;
}

/** Gives the `Switch`, which has no cases yet. */
export function beginSwitch(selector: Node): Node {
  const opener = marker(Op.Switch, NONE, selector);
  marker(Op.End, opener);
  return opener;
}

/** Adds a case after the switch's last marker, and puts the cursor in it. With no selector it is the default. */
export function beginCase(last: Node, selector: Node = NONE): Node {
  const end = nextMarker(last);
  moveCursor(end);
  const arm = marker(selector === NONE ? Op.Default : Op.Case, last, selector);
  moveCursor(insertJump(end, Op.Break, end));
  return arm;
}

/** Has the terminator at the cursor carry one more value: to a phi, or out of the function. */
export function pass(value: Node): void {
  appendOperand(cursor(), value);
}

/** Ends the arm that the cursor is at the end of in another way. `Op.Return` has no target. */
export function jump(op: Op, target: Node = NONE): void {
  const old = cursor();
  const terminator = emit(op, Type.Void);
  if (target !== NONE) setTarget(terminator, target);
  remove(old);
  moveCursor(terminator);
}
