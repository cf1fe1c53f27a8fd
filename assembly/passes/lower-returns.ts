// Leaves a function with one return, at its end, so that its body can stand in for a call.
import { boolConstant, zeroOf } from '../ir/constants';
import {
  addPhi,
  bodyOf,
  changeJump,
  endOf,
  insertJump,
  insertMarker,
  nextMarker,
  terminatorOf,
} from '../ir/control-flow';
import { insert, insertBinary, insertUnary, remove, withPrecision } from '../ir/edit';
import { mergeJumps } from '../ir/merge-jumps';
import { appendOperand, flagsOf, is, isUsed, NONE, Node, next, operand, opOf, setOperand, typeOf } from '../ir/nodes';
import { localPointerTo } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { openOneTripSwitch } from './dead-control-flow';

export const enum Returns {
  AtEnd,
  /** From inside an `if`. */
  Early,
  /** From inside a loop or switch, where `break` means something else. */
  Nested,
}

/** The ends of the loops and switches around the node in hand. */
const breakTargets = new List();
/** Whether a jump reached each of those ends before, and whether a return now does. */
const wasReached = new SideTable();
const takesReturn = new SideTable();
// The variables that carry a nested return outwards.
let hasReturned: Node = NONE;
let result: Node = NONE;

export function returnsOf(fn: Node): Returns {
  let returns = Returns.AtEnd;
  let breakables = 0;
  for (let node = fn, last = terminatorOf(fn); node !== last; node = next(node)) {
    const op = opOf(node);
    if (op === Op.Loop || op === Op.Switch) breakables++;
    else if (op === Op.End && opOf(nextMarker(node)) !== Op.If) breakables--;
    else if (op === Op.Return) returns = max(returns, breakables > 0 ? Returns.Nested : Returns.Early);
  }
  return returns;
}

/** The cheap way, which needs no flag and no switch. It often suffices. */
export function mergeReturns(fn: Node): bool {
  return mergeJumps(fn, Op.Return, NONE);
}

/** Makes the body the one case of a switch, which each return leaves by `break`. */
export function lowerReturns(fn: Node): bool {
  const returns = returnsOf(fn);
  if (returns === Returns.AtEnd) return false;
  const type = typeOf(fn);
  const first = bodyOf(fn);
  if (returns === Returns.Nested) {
    hasReturned = insertUnary(first, Op.Local, localPointerTo(Type.Bool), boolConstant(false));
    if (type !== Type.Void)
      result = withPrecision(insertUnary(first, Op.Local, localPointerTo(type), zeroOf(type)), flagsOf(fn));
  }
  const end = insertMarker(nextMarker(fn), Op.End, NONE);
  const finalReturn = insert(nextMarker(fn), Op.Return, Type.Void, 0);
  if (type !== Type.Void) appendOperand(finalReturn, addPhi(end, type, fn));
  openOneTripSwitch(first, end);

  wasReached.clear();
  takesReturn.clear();
  breakTargets.clear();
  breakTargets.push(end);
  for (let node = first; node !== end; node = next(node)) {
    if (is(node, Trait.Opens) && opOf(node) !== Op.If) {
      breakTargets.push(endOf(node));
      wasReached[breakTargets.top()] = i32(isUsed(breakTargets.top()));
    } else if (node === breakTargets.top()) {
      breakTargets.pop();
      if (takesReturn[node]) goOnReturning(node, type);
    } else if (opOf(node) === Op.Return) node = lowerReturn(node, type);
  }
  return true;
}

function lowerReturn(node: Node, type: Type): Node {
  if (breakTargets.length === 1) return changeJump(node, Op.Break, breakTargets.top());
  if (type !== Type.Void) insertBinary(node, Op.Store, Type.Void, result, operand(node, 0));
  insertBinary(node, Op.Store, Type.Void, hasReturned, boolConstant(true));
  const jump = breakOut(node, type);
  remove(node);
  return jump;
}

/** Leaves the innermost loop or switch on behalf of a return. */
function breakOut(place: Node, type: Type): Node {
  const target = breakTargets.top();
  takesReturn[target] = 1;
  const jump = insertJump(place, Op.Break, target);
  for (let phi = next(target); opOf(phi) === Op.Phi; phi = next(phi)) {
    // A zero, not an undefined value, so that a variable is as uniform after the loop as it was.
    appendOperand(jump, breakTargets.length === 1 ? insertUnary(jump, Op.Load, type, result) : zeroOf(typeOf(phi)));
  }
  return jump;
}

function goOnReturning(end: Node, type: Type): void {
  const place = bodyOf(end);
  if (!wasReached[end]) {
    breakOut(place, type);
    remove(place);
    return;
  }
  const condition = insertUnary(place, Op.Load, Type.Bool, hasReturned);
  const branch = insertMarker(place, Op.If, NONE, 1);
  setOperand(branch, 0, condition);
  const otherwise = insertMarker(place, Op.Else, branch);
  const merge = insertMarker(place, Op.End, otherwise);
  breakOut(otherwise, type);
  insertJump(merge, Op.Exit, merge);
}
