// Merges loads, and stores, of neighbouring words within a block, up to four words an access. A load takes the place
// of the earlier of the two and a store that of the later. Each access is tried against a bounded number of others.

import { gathered, part, reinterpreted, uint } from '../../ir/builder';
import { componentsRead } from '../../ir/components';
import { nextMarker } from '../../ir/control-flow';
import { remove, replaceUses, suggestName } from '../../ir/edit';
import {
  firstUse,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setOperand,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isScalar, scalarOf, Type, vectorOf } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { at, intrinsicFrom } from './build';
import { AccessOperand, detailOf, Intrinsic, intrinsicOf, Memory, memoryOf, offsetOf } from './intrinsics';

const MAX_WORDS: i32 = 4;
const MAX_CANDIDATES: i32 = 64;

/** The accesses so far that a later one may still join, oldest first. */
const open = new List();
/** Of each access in the function, to tell the earlier of two. */
const positions = new SideTable();

export function mergeAccesses(fn: Node): bool {
  let progress = false;
  open.clear();
  for (let node = fn, end = nextMarker(fn), position = 0, following = NONE; node !== end; node = following) {
    following = next(node);
    if (is(node, Trait.Marker)) open.clear();
    const kind = intrinsicOf(node);
    if (kind !== Intrinsic.Load && kind !== Intrinsic.Store) {
      if (is(node, Trait.Effect)) closeConflicts(node);
      continue;
    }
    if (foldOffset(node)) progress = true;
    let access = node;
    positions[node] = ++position;
    // Merging removes the instructions that take a load apart, so the sweep goes on from one that stays.
    while (opOf(following) === Op.Extract) following = next(following);
    for (let i = open.length - 1; i >= 0; i--) {
      if (!fitTogether(open[i], access)) continue;
      access = kind === Intrinsic.Load ? mergeLoads(open[i], access) : mergeStores(open[i], access);
      close(i);
      // The wider access may reach one that it did not before.
      i = open.length;
      progress = true;
    }
    closeConflicts(access);
    if (open.length === MAX_CANDIDATES) close(0);
    if (wordsOfAccess(access) < MAX_WORDS && !isHalf(access)) open.push(access);
  }
  return progress;
}

function close(index: i32): void {
  memory.copy(open.data + (index << 2), open.data + ((index + 1) << 2), (open.length - index - 1) << 2);
  open.length--;
}

/** A constant in an address goes to the offset. A buffer's address does not wrap, so there it has to be all of it. */
function foldOffset(access: Node): bool {
  let address = operand(access, AccessOperand.Address);
  let offset = offsetOf(access);
  if (opOf(address) === Op.Const) {
    offset += immediateOf(address);
    address = uint(0);
  } else if (memoryOf(access) === Memory.Lds && opOf(address) === Op.Add && opOf(operand(address, 1)) === Op.Const) {
    offset += immediateOf(operand(address, 1));
    address = operand(address, 0);
  }
  if (offset < 0 || address === operand(access, AccessOperand.Address)) return false;
  setOperand(access, AccessOperand.Address, address);
  setOperand(access, AccessOperand.Offset, uint(offset));
  return true;
}

function isStore(access: Node): bool {
  return intrinsicOf(access) === Intrinsic.Store;
}

function isHalf(access: Node): bool {
  return typeOf(isStore(access) ? operand(access, AccessOperand.Data) : access) === Type.F16;
}

/** A load stops at the last word that is read. */
export function wordsOfAccess(access: Node): i32 {
  if (isStore(access)) return operandCount(access) - AccessOperand.Data;
  return isScalar(typeOf(access)) ? 1 : max(32 - clz(componentsRead(access)), 1);
}

function endOfAccess(access: Node): i32 {
  return offsetOf(access) + 4 * wordsOfAccess(access);
}

function shareBase(a: Node, b: Node): bool {
  if (operand(a, AccessOperand.Descriptor) !== operand(b, AccessOperand.Descriptor)) return false;
  return operand(a, AccessOperand.Address) === operand(b, AccessOperand.Address);
}

function fitTogether(a: Node, b: Node): bool {
  if (opOf(a) !== opOf(b) || immediateOf(a) !== immediateOf(b) || !shareBase(a, b) || isHalf(b)) return false;
  if (offsetOf(a) > endOfAccess(b) || offsetOf(b) > endOfAccess(a)) return false;
  const low = min(offsetOf(a), offsetOf(b));
  const words = (max(endOfAccess(a), endOfAccess(b)) - low) >> 2;
  if (words > MAX_WORDS || memoryOf(a) !== Memory.Lds) return words <= MAX_WORDS;
  // LDS moves a pair of words or of double words from anywhere, but three words only from the start of a line.
  return alignmentOf(operand(a, AccessOperand.Address), low) >= (words === 3 ? 16 : words === 4 ? 8 : 4);
}

/** The greatest power of two, up to 16, that is known to divide an address. */
export function alignmentOf(address: Node, offset: i32, depth: i32 = 6): i32 {
  let known = 1;
  const op = opOf(address);
  if (op === Op.Const) known = immediateOf(address);
  else if (depth > 0 && (op === Op.Add || op === Op.Mul || op === Op.ShiftLeft)) {
    const first = alignmentOf(operand(address, 0), 0, depth - 1);
    const second = operand(address, 1);
    if (op === Op.ShiftLeft) known = opOf(second) === Op.Const ? first << immediateOf(second) : first;
    else known = op === Op.Add ? first | alignmentOf(second, 0, depth - 1) : first * alignmentOf(second, 0, depth - 1);
  }
  return 1 << ctz(known | offset | 16);
}

/** Forgets the accesses that could not be moved past this node. */
function closeConflicts(node: Node): void {
  const isAccess = intrinsicOf(node) === Intrinsic.Load || isStore(node);
  for (let i = open.length - 1; i >= 0; i--) {
    const other = open[i];
    if (opOf(other) === Op.Intrinsic || opOf(node) === Op.Intrinsic) continue;
    if (isAccess && (memoryOf(other) !== memoryOf(node) || (!isStore(other) && !isStore(node)))) continue;
    // A load that joins an earlier one moves up, with words of its own that the store may have written.
    const isApart = isAccess && isStore(other) && shareBase(other, node) && !isHalf(node);
    if (!isApart || (offsetOf(other) < endOfAccess(node) && offsetOf(node) < endOfAccess(other))) close(i);
  }
}

function pushAddress(model: Node, offset: i32): void {
  gathered.push(operand(model, AccessOperand.Descriptor));
  gathered.push(operand(model, AccessOperand.Address));
  gathered.push(uint(offset));
}

function mergeLoads(a: Node, b: Node): Node {
  const low = min(offsetOf(a), offsetOf(b));
  const words = (max(endOfAccess(a), endOfAccess(b)) - low) >> 2;
  const first = positions[b] < positions[a] ? b : a;
  at(first);
  pushAddress(first, low);
  const merged = intrinsicFrom(
    opOf(a),
    Intrinsic.Load,
    detailOf(a),
    vectorOf(scalarOf(typeOf(a)), words),
    AccessOperand.Data,
  );
  positions[merged] = positions[first];
  readFromMerged(a, merged);
  readFromMerged(b, merged);
  return merged;
}

function readFromMerged(old: Node, merged: Node): void {
  const skipped = (offsetOf(old) - offsetOf(merged)) >> 2;
  const scalar = scalarOf(typeOf(old));
  while (isUsed(old)) {
    const reader = isScalar(typeOf(old)) ? old : userOf(firstUse(old));
    at(reader);
    const word = part(merged, skipped + (reader === old ? 0 : immediateOf(reader)));
    suggestName(word, nameOf(reader) !== 0 ? nameOf(reader) : nameOf(old));
    replaceUses(reader, reinterpreted(word, scalar));
    if (reader !== old) remove(reader);
  }
  remove(old);
}

function mergeStores(earlier: Node, later: Node): Node {
  const low = min(offsetOf(earlier), offsetOf(later));
  const high = max(endOfAccess(earlier), endOfAccess(later));
  at(later);
  pushAddress(later, low);
  for (let offset = low; offset < high; offset += 4) {
    const source = offset >= offsetOf(later) && offset < endOfAccess(later) ? later : earlier;
    gathered.push(operand(source, AccessOperand.Data + ((offset - offsetOf(source)) >> 2)));
  }
  const merged = intrinsicFrom(
    opOf(later),
    Intrinsic.Store,
    detailOf(later),
    Type.Void,
    AccessOperand.Data + ((high - low) >> 2),
  );
  remove(earlier);
  remove(later);
  return merged;
}
