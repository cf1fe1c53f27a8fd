// Makes the loads or stores of a range, in the sizes and at the alignments that instructions have, and has the accesses
// that it stands for take their scalars from those.

import { apply, assemble, gathered, masked, part, plus, shiftedLeft, shiftedRight, uint } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { remove, replaceUses, suggestName } from '../../ir/edit';
import { arrayOf } from '../../ir/layout';
import { NONE, Node, nameOf, operand, operandCount, opOf, setName, typeOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { lanesOf, scalarBytes, scalarOf, Type } from '../../shared/types';
import { List } from '../../support/list';
import { make, Vec } from '../machine/arena';
import { roundUp } from '../machine/occupancy';
import { Opcode } from '../shared/opcodes';
import { at, intrinsic, intrinsicFrom, machine } from './build';
import {
  AccessOperand,
  accessDetail,
  Intrinsic,
  intrinsicOf,
  isCoherentAccess,
  Memory,
  storedScalarOf,
} from './intrinsics';
import { MAX_ACCESS_BYTES } from './place';
import { bytesOfAccess, Range } from './ranges';
import { cast, joinedBytes, joinedHalves, pairOf, scalarInWord, TWO_WORDS, wordOf } from './words';

/** For each byte of the range in hand: a value that holds it, and which of its bytes it is. */
const holders = new List();
const places = new List();

export function spellRange(range: Range): void {
  holders.resize(2 * range.bytes + 4);
  places.resize(holders.length);
  at(range.leader.node);
  if (range.writes) spellStores(range);
  else spellLoads(range);
  for (let i = 0; i < range.members.length; i++) remove(range.members[i].node);
}

/** Where a member starts among the bytes of the range, which do not count the gap. */
function startOf(member: Range, range: Range): i32 {
  const distance = member.nodeOffset - range.offset;
  return range.gap !== 0 && distance >= range.gap ? distance - range.gap + range.bytes : distance;
}

function addressAt(range: Range, byte: i32): Node {
  const address = operand(range.leader.node, AccessOperand.Address);
  const distance = range.offset + byte - range.leader.nodeOffset;
  return distance === 0 ? address : plus(address, uint(distance));
}

/** Takes `data` operands off `gathered`, above those that `pushAddress` put there. */
function emitAccess(range: Range, bytes: i32, type: Type, data: i32): Node {
  const node = range.node;
  const scalar = bytes === 1 ? Type.U8 : bytes === 2 ? Type.U16 : Type.U32;
  const detail = accessDetail(range.memory, scalar, isCoherentAccess(node));
  return intrinsicFrom(opOf(node), intrinsicOf(node), detail, type, AccessOperand.Data + data);
}

function pushAddress(range: Range, address: Node, gap: i32): void {
  gathered.push(operand(range.leader.node, AccessOperand.Descriptor));
  gathered.push(address);
  gathered.push(uint(gap));
}

/** How much of what is left one instruction moves. LDS moves half of that twice where it is aligned no better. */
function pieceAt(range: Range, byte: i32, left: i32): i32 {
  const alignment = range.alignmentAt(byte);
  if (left < 4 || alignment < 4) return left >= 2 && alignment >= 2 ? 2 : 1;
  if (range.memory !== Memory.Lds) return left & ~3;
  if (left >= 16 && alignment >= 8) return 16;
  return left >= 12 && alignment >= 16 ? 12 : left >= 8 ? 8 : 4;
}

function gapAt(range: Range, byte: i32, bytes: i32): i32 {
  if (range.gap !== 0) return range.gap;
  const isHalved = range.memory === Memory.Lds && (bytes === 8 || bytes === 16) && range.alignmentAt(byte) < bytes;
  return isHalved ? bytes >> 1 : 0;
}

function loadPiece(range: Range, address: Node, bytes: i32, gap: i32 = 0): Node {
  pushAddress(range, address, gap);
  const loaded = emitAccess(range, bytes, bytes <= 4 ? Type.U32 : arrayOf(Type.U32, bytes >> 2), 0);
  setName(loaded, nameOf(range.leader.node));
  return loaded;
}

function hold(byte: i32, bytes: i32, value: Node, first: i32 = 0): void {
  for (let i = 0; i < bytes; i++) {
    holders[byte + i] = value;
    places[byte + i] = first + i;
  }
}

function spellLoads(range: Range): void {
  const bytes = range.gap !== 0 ? 2 * range.bytes : range.bytes;
  const isPiecemeal = range.memory >= Memory.Lds || (range.memory === Memory.Global && range.unit < 4);
  const isOneNumber = bytes === range.unit || (bytes === 2 && range.alignmentAt(0) >= 2);
  if (range.gap !== 0) hold(0, bytes, loadPiece(range, addressAt(range, 0), bytes, range.gap));
  else if (range.unit < 4 && !isPiecemeal && (range.isScalar || !isOneNumber)) loadAsWords(range);
  else {
    for (let byte = 0, size = 0; byte < bytes; byte += size) {
      size = pieceAt(range, byte, bytes - byte);
      hold(byte, size, loadPiece(range, addressAt(range, byte), size, gapAt(range, byte, size)));
    }
  }
  for (let i = 0; i < range.members.length; i++) takeLoaded(range.members[i].node, startOf(range.members[i], range));
}

/** Loads the words around narrow numbers, and shifts them into place. */
function loadAsWords(range: Range): void {
  const address = addressAt(range, 0);
  const alignment = min(range.alignmentAt(0), 4);
  if (alignment === 4 || range.knownMultiple >= 4) {
    const skipped = alignment === 4 ? 0 : range.offset & 3;
    hold(0, range.bytes, loadPiece(range, addressAt(range, -skipped), roundUp(skipped + range.bytes, 4)), skipped);
    return;
  }
  const count = roundUp(range.bytes + 4 - alignment, 4) >> 2;
  const words = make<Vec<Node>>();
  const start = masked(address, ~3);
  // The last word of the widest range is one too many for an instruction.
  for (let done = 0, most = range.isScalar ? 16 : 4; done < count; done += most) {
    const loaded = loadPiece(range, done === 0 ? start : plus(start, uint(4 * done)), 4 * min(count - done, most));
    for (let i = 0; i < min(count - done, most); i++) words.push(part(loaded, i));
  }
  for (let i = 0; 4 * i < range.bytes; i++) {
    let word = NONE;
    if (!range.isScalar)
      word = machine(Opcode.v_alignbyte_b32, Type.U32, words[min(i + 1, count - 1)], words[i], address);
    else if (i + 1 === count) word = apply(Op.ShiftRight, words[i], shiftedLeft(address, 3));
    else {
      // Unlike the shift of one word, that of two reads a sixth bit of its count.
      const bits = shiftedLeft(masked(address, 3), 3);
      word = part(intrinsic(Intrinsic.LongShift, Opcode.s_lshr_b64, TWO_WORDS, words[i], words[i + 1], bits), 0);
    }
    hold(4 * i, 4, word);
  }
}

function loadedWord(byte: i32): Node {
  return part(holders[byte], places[byte] >> 2);
}

function takeLoaded(node: Node, start: i32): void {
  const type = typeOf(node);
  const scalar = storedScalarOf(node);
  const size = scalarBytes(scalar);
  const read = bytesOfAccess(node);
  at(node);
  for (let byte = start; byte < start + size * lanesOf(type); byte += size) {
    if (byte >= start + read) gathered.push(undefOf(scalarOf(type)));
    else if (size === 8) gathered.push(cast(pairOf(loadedWord(byte), loadedWord(byte + 4)), scalar));
    else gathered.push(scalarInWord(loadedWord(byte), places[byte] & 3, scalar));
    if (opOf(gathered.top()) !== Op.Undef) suggestName(gathered.top(), nameOf(node));
  }
  replaceUses(node, assemble(type));
}

function spellStores(range: Range): void {
  for (let i = 0; i < range.members.length; i++) {
    const node = range.members[i].node;
    const size = scalarBytes(storedScalarOf(node));
    for (let lane = 0; lane < operandCount(node) - AccessOperand.Data; lane++)
      hold(startOf(range.members[i], range) + size * lane, size, operand(node, AccessOperand.Data + lane));
  }
  if (range.gap !== 0) storePiece(range, 0, 2 * range.bytes);
  // Outside LDS, the driver first cuts a store into vectors of four components.
  const most = range.memory === Memory.Lds ? MAX_ACCESS_BYTES : 4 * range.unit;
  for (let byte = 0, size = 0; byte < range.bytes && range.gap === 0; byte += size) {
    size = pieceAt(range, byte, min(range.bytes - byte, most - (byte % most)));
    storePiece(range, byte, size);
  }
}

function storePiece(range: Range, byte: i32, bytes: i32): void {
  pushAddress(range, addressAt(range, byte), gapAt(range, byte, bytes));
  for (let done = 0; done < bytes; done += 4) gathered.push(storedBits(byte + done, min(bytes, 4)));
  emitAccess(range, bytes, Type.Void, (bytes + 3) >> 2);
}

function storedBits(byte: i32, bytes: i32): Node {
  const place = places[byte];
  let isOneScalar = true;
  for (let i = 1; i < bytes; i++)
    if (holders[byte + i] !== holders[byte] || places[byte + i] !== place + i) isOneScalar = false;
  if (isOneScalar) return shiftedRight(wordOf(holders[byte], place >> 2), 8 * (place & 3));
  const low = storedBits(byte, bytes >> 1);
  const high = storedBits(byte + (bytes >> 1), bytes >> 1);
  return bytes === 4 ? joinedHalves(low, high) : joinedBytes(low, high);
}
