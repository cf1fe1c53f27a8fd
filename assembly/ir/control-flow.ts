// Walking and editing constructs, jumps and phis. docs/ir.md gives their shape.
import { Op, Trait } from '../shared/ops';
import { Type } from '../shared/types';
import { insert, moveBefore, remove, removeRange, replaceUses, withPrecision } from './edit';
import {
  appendOperand,
  firstUse,
  flagsOf,
  immediateOf,
  is,
  linkOf,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setImmediate,
  setLink,
  setOperand,
  setTarget,
  targetOf,
  truncateOperands,
  userOf,
} from './nodes';

/** The function after `node` at module level; from `NONE`, the first. */
export function nextFunction(node: Node): Node {
  do node = nextAtModuleLevel(node);
  while (node !== NONE && opOf(node) !== Op.Function);
  return node;
}

export function nextAtModuleLevel(node: Node): Node {
  return next(opOf(node) === Op.Function ? linkOf(node) : node);
}

/** The markers of a construct form a ring: the opener, each further arm, `End`, and the opener again. */
export function nextMarker(marker: Node): Node {
  return linkOf(marker);
}

export function endOf(marker: Node): Node {
  while (opOf(marker) !== Op.End) marker = nextMarker(marker);
  return marker;
}

export function openerOf(marker: Node): Node {
  return is(marker, Trait.Opens) ? marker : nextMarker(endOf(marker));
}

/** A new marker before `place`, which follows `earlier` in its construct or, given `NONE`, opens one. */
export function insertMarker(place: Node, op: Op, earlier: Node, operands: i32 = 0): Node {
  const marker = insert(place, op, Type.Void, operands);
  linkMarker(marker, earlier);
  return marker;
}

export function linkMarker(marker: Node, earlier: Node): void {
  setLink(marker, earlier === NONE ? marker : linkOf(earlier));
  if (earlier !== NONE) setLink(earlier, marker);
}

export function terminatorOf(arm: Node): Node {
  return previous(nextMarker(arm));
}

/** The first node of a block that is no phi or parameter. */
export function bodyOf(marker: Node): Node {
  if (opOf(marker) !== Op.Function) return next(lastPhiOf(marker) !== NONE ? lastPhiOf(marker) : marker);
  let node = next(marker);
  while (opOf(node) === Op.Param) node = next(node);
  return node;
}

/** Whether an arm holds nothing but its terminator. */
export function isEmptyArm(arm: Node): bool {
  return is(bodyOf(arm), Trait.Terminator);
}

/** The node after `node` in its arm, stepping over a whole construct. */
export function nextInArm(node: Node): Node {
  return next(is(node, Trait.Opens) ? endOf(node) : node);
}

/** The terminator of the arm that `node` is in. Linear in the rest of the arm. */
export function terminatorAfter(node: Node): Node {
  while (!is(node, Trait.Terminator)) node = nextInArm(node);
  return node;
}

export function jumpsTo(node: Node, marker: Node): bool {
  return is(node, Trait.Jump) && targetOf(node) === marker;
}

/** A jump without operands, before `place`. */
export function insertJump(place: Node, op: Op, target: Node): Node {
  const jump = insert(place, op, Type.Void, 0);
  setTarget(jump, target);
  return jump;
}

/** A marker's immediate is its last phi, and a phi's is its index. */
export function lastPhiOf(marker: Node): Node {
  return immediateOf(marker);
}

export function phiCount(marker: Node): i32 {
  return lastPhiOf(marker) === NONE ? 0 : immediateOf(lastPhiOf(marker)) + 1;
}

export function markerOfPhi(phi: Node): Node {
  return linkOf(phi);
}

export function inputOf(phi: Node, jump: Node): Node {
  return operand(jump, immediateOf(phi));
}

/** Makes a phi that already stands in place the last of its marker. */
export function linkPhi(phi: Node, marker: Node): void {
  setImmediate(phi, phiCount(marker));
  setImmediate(marker, phi);
  setLink(phi, marker);
}

/** The caller appends an operand to each jump. The phi has the precision of `like`. */
export function addPhi(marker: Node, type: Type, like: Node): Node {
  const phi = withPrecision(insert(bodyOf(marker), Op.Phi, type, 0), flagsOf(like));
  linkPhi(phi, marker);
  return phi;
}

/** Has every jump to the marker pass the same value to the phi that was just added. */
export function passToNewPhi(marker: Node, value: Node): void {
  for (let use = firstUse(marker); use !== NONE; ) {
    const jump = userOf(use);
    // Appending may move the jump's slots, and with them this use to the front of the list.
    use = nextUse(use);
    appendOperand(jump, value);
  }
}

/** The marker's last phi takes the place of the removed one, so remove several from last to first. */
export function removePhi(phi: Node): void {
  const marker = markerOfPhi(phi);
  const last = lastPhiOf(marker);
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) {
    const jump = userOf(use);
    if (last !== phi) setOperand(jump, immediateOf(phi), inputOf(last, jump));
    truncateOperands(jump, immediateOf(last));
  }
  const after = next(last);
  moveBefore(last, phi);
  setImmediate(last, immediateOf(phi));
  remove(phi);
  setImmediate(marker, previous(after) === marker ? NONE : previous(after));
}

/** Replaces each phi of the jump's target with what this jump, the only one that will remain, passes to it. */
export function resolvePhis(jump: Node): void {
  const marker = targetOf(jump);
  while (lastPhiOf(marker) !== NONE) {
    const phi = lastPhiOf(marker);
    replaceUses(phi, inputOf(phi, jump));
    removePhi(phi);
  }
}

/** Removes everything from `first` to the end of its arm, terminator included. */
export function removeRestOfArm(first: Node): void {
  removeRange(first, next(terminatorAfter(first)));
}

/** Moves the terminator's operands to a new one of another kind in its place. */
export function changeJump(terminator: Node, op: Op, target: Node): Node {
  const jump = insertJump(terminator, op, target);
  for (let i = 0; i < operandCount(terminator); i++) appendOperand(jump, operand(terminator, i));
  remove(terminator);
  return jump;
}

/** How much deeper in constructs the code after `node` is than the code before it. */
export function depthChange(node: Node): i32 {
  return is(node, Trait.Opens) ? 1 : opOf(node) === Op.End ? -1 : 0;
}

/** Whether a jump before the arm's terminator leaves the arm. */
export function mayLeaveEarly(arm: Node): bool {
  let loops = 0;
  let switches = 0;
  for (let node = next(arm), last = terminatorOf(arm); node !== last; node = next(node)) {
    const op = opOf(node);
    if (op === Op.Return || (loops === 0 && (op === Op.Continue || (op === Op.Break && switches === 0)))) return true;
    const construct = op === Op.End ? opOf(openerOf(node)) : op;
    if (construct === Op.Loop) loops += depthChange(node);
    if (construct === Op.Switch) switches += depthChange(node);
  }
  return false;
}
