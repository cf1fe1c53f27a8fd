// Follows values forwards, through instructions, variables and calls, to find whether they can change what a shader does.
//
// Each value has a mask with a bit for each of its scalars, and a pointer has the mask of what it leads to. Order is
// disregarded: a variable holds whatever is stored to it anywhere, and a parameter whatever any call passes. Masks only
// grow, so all the queries between two resets together cost time linear in the module.

import { openerOf, terminatorAfter } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import {
  firstUse,
  immediateOf,
  indexOfUse,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  opOf,
  previous,
  targetOf,
  typeOf,
  Use,
  userOf,
} from '../ir/nodes';
import { countOf, elementOf } from '../ir/type-table';
import { swizzleComponent } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { isVector, lanesOf, Space, Type } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { isLibrary } from './callers';
import { declaredTypeOf } from './glsl-interface';
import { isPointer, isReadOnly, isShared, pointeeOf, stepIndex } from './memory';

const ALL = -1;
const MASK_BITS = 32;

/** How a source's change shows in a value. */
export const enum Change {
  /** In any way. */
  Value,
  /** Only in its sign, which some operations disregard. */
  Sign,
}

/** By key: a node, with a `Change` as one more bit below it. */
const masks = new SideTable();
const pending = new List();
let hasEffect = false;
let callersAreUnknown: bool = false;

export function forgetInfluence(): void {
  masks.clear();
  pending.clear();
  hasEffect = false;
  callersAreUnknown = isLibrary();
}

/** Whether such a change in those scalars of a value, or of a variable, can reach an output, memory or a branch. */
export function hasInfluence(source: Node, change: Change, scalars: i32 = ALL): bool {
  mark(source, change, scalars);
  while (pending.length > 0 && !hasEffect) {
    const key = pending.pop();
    const node = key >> 1;
    if (isPointer(node)) markWhatHolds(node, key & 1, masks[key]);
    for (let use = firstUse(node); use !== NONE; use = nextUse(use)) follow(use, key & 1, masks[key]);
  }
  const answer = hasEffect;
  // What was left half done must not count as harmless in the next query.
  if (answer) forgetInfluence();
  return answer;
}

/** In the elements before this one, or with their count in all. It stops counting past `MASK_BITS`. */
function scalarsBefore(type: Type, index: i32): i32 {
  let count = 0;
  for (let i = 0; i < index && count <= MASK_BITS; i++) count += scalarsIn(elementOf(type, i));
  return count;
}

function scalarsIn(type: Type): i32 {
  return countOf(type) === 0 ? 1 : scalarsBefore(type, countOf(type));
}

/** The mask of an element, from that of the whole. An index below 0 is not known. */
function narrowed(mask: i32, whole: Type, index: i32): i32 {
  return index < 0 || scalarsIn(whole) > MASK_BITS ? ALL : mask >>> scalarsBefore(whole, index);
}

/** The mask of the whole, from that of an element. */
function widenedMask(mask: i32, whole: Type, index: i32): i32 {
  return index < 0 || scalarsIn(whole) > MASK_BITS ? ALL : mask << scalarsBefore(whole, index);
}

function mark(node: Node, change: Change, mask: i32): void {
  const scalars = scalarsIn(declaredTypeOf(node));
  if (scalars < MASK_BITS) mask &= (1 << scalars) - 1;
  const key = (node << 1) | change;
  if ((mask & ~masks[key]) === 0) return;
  masks[key] |= mask;
  pending.push(key);
}

/** From a pointer to the variable, or the callers' arguments, that it is part of. */
function markWhatHolds(pointer: Node, change: Change, mask: i32): void {
  if (isReadOnly(pointer)) return;
  if (is(pointer, Trait.Access)) {
    const outer = operand(pointer, 0);
    mark(outer, change, widenedMask(mask, pointeeOf(outer), stepIndex(pointer)));
  } else if (opOf(pointer) === Op.Param) {
    if (callersAreUnknown) hasEffect = true;
    let fn = pointer;
    let index = 0;
    for (; opOf(fn) === Op.Param; fn = previous(fn)) index++;
    for (let use = firstUse(fn); use !== NONE; use = nextUse(use)) mark(operand(userOf(use), index), change, mask);
  } else if (isShared(pointer) || isGlobalIn(pointer, Space.Output)) hasEffect = true;
}

function follow(use: Use, change: Change, mask: i32): void {
  const user = userOf(use);
  const index = indexOfUse(use);
  const source = operand(user, index);
  switch (opOf(user)) {
    case Op.EntryPoint:
      return;
    case Op.Local:
    case Op.Load:
      mark(user, change, mask);
      return;
    case Op.Store:
      if (index === 1) mark(operand(user, 0), change, mask);
      return;
    case Op.Member:
    case Op.Element:
      if (index === 0) mark(user, change, narrowed(mask, pointeeOf(source), stepIndex(user)));
      else mark(user, Change.Value, ALL);
      return;
    case Op.Extract:
      mark(user, change, narrowed(mask, typeOf(source), immediateOf(user)));
      return;
    case Op.Swizzle:
      for (let lane = 0; lane < lanesOf(typeOf(user)); lane++)
        mark(user, change, ((mask >> swizzleComponent(user, lane)) & 1) << lane);
      return;
    case Op.Construct:
      mark(user, change, constructedMask(user, index, mask));
      return;
    case Op.Call:
      mark(nth(operand(user, 0), index), change, mask);
      return;
    case Op.Return:
      if (callersAreUnknown) hasEffect = true;
      for (let call = firstUse(functionAround(user)); call !== NONE; call = nextUse(call))
        mark(userOf(call), change, mask);
      return;
  }
  if (is(user, Trait.Jump)) mark(nth(targetOf(user), index + 1), change, mask);
  else if (is(user, Trait.Marker | Trait.Effect)) hasEffect = true;
  else if (change === Change.Value || !ignoresSign(user, index)) {
    const keepsLanes = is(user, Trait.ByComponent) && isVector(typeOf(source));
    mark(user, keepsSign(user) ? change : Change.Value, keepsLanes ? mask : ALL);
  }
}

/** The parameter or phi, from 1, of a marker. */
function nth(marker: Node, count: i32): Node {
  while (count-- > 0) marker = next(marker);
  return marker;
}

function functionAround(terminator: Node): Node {
  let opener = openerOf(next(terminator));
  while (opOf(opener) !== Op.Function) opener = openerOf(next(terminatorAfter(opener)));
  return opener;
}

function constructedMask(construct: Node, index: i32, mask: i32): i32 {
  if (!isVector(typeOf(construct))) return widenedMask(mask, typeOf(construct), index);
  for (let i = 0; i < index; i++) mask <<= lanesOf(typeOf(operand(construct, i)));
  return mask;
}

/** Whether turning the sign of an operand does no more than turn that of the result. */
function keepsSign(node: Node): bool {
  const op = opOf(node);
  return op === Op.Splat || op === Op.Negate || op === Op.Mul || op === Op.Div;
}

function ignoresSign(user: Node, index: i32): bool {
  const op = opOf(user);
  if (op === Op.Mul || op === Op.Dot) return areAlike(operand(user, 0), operand(user, 1));
  // Of a sample's operands after the coordinates, only the gradients are vectors of floats.
  if (op === Op.TextureSampleGrad || op === Op.TextureSampleCompareGrad)
    return index > 2 && isVector(typeOf(operand(user, index)));
  return op === Op.Abs || op === Op.Length;
}

/** The same value, or the same variable read twice in a row. */
function areAlike(a: Node, b: Node): bool {
  return a === b || (opOf(a) === Op.Load && opOf(b) === Op.Load && next(a) === b && operand(a, 0) === operand(b, 0));
}
