// The words of a module, and a cursor over its instructions that checks each word before it is used. An error points
// at the instruction in hand, and ends the reading.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { MAX_ID_BOUND, MAX_SOURCE_LENGTH } from '../../shared/limits';
import { ReportKind } from '../../shared/reading';
import { MAGIC_NUMBER, Spv } from '../../shared/spirv-grammar';
import { HEADER_WORDS } from '../../shared/spirv-tables';
import { crossingWords } from '../../support/crossing';
import { internName, Name } from '../../support/names';
import { report, stop } from '../../support/reporter';

export type Id = i32;

/** SPIR-V, "Physical Layout of a SPIR-V Module and Instruction". */
const VERSION_WORD: i32 = 1;
const BOUND_WORD: i32 = 3;
const OLDEST_VERSION: i32 = 0x100;
const NEWEST_VERSION: i32 = 0x106;

let words: usize = 0;
export let wordCount = 0;
/** Every ID is below it. */
export let bound = 0;

/** The word offset, length and opcode of the instruction in hand. */
export let at = 0;
export let length = 0;
export let opcode = Spv.Nop;

/** Checks the header of the module in the crossing buffer, which is empty if the source has too many bytes. */
export function openBinary(byteCount: i32): void {
  words = crossingWords.data;
  wordCount = byteCount >> 2;
  at = 0;
  length = 1;
  demand(wordCount <= MAX_SOURCE_LENGTH, Message.TooManyWords, MAX_SOURCE_LENGTH);
  demand(wordCount > 0 && wordAt(0) === MAGIC_NUMBER, Message.NoMagicNumber);
  at = wordCount;
  demand(wordCount >= HEADER_WORDS && (byteCount & 3) === 0, Message.CutShort);
  at = VERSION_WORD;
  const version = wordAt(at) >>> 8;
  if (version < OLDEST_VERSION || version > NEWEST_VERSION) reject(Message.Version, version >> 8, version & 0xff);
  at = BOUND_WORD;
  bound = wordAt(at);
  demand(<u32>bound <= <u32>MAX_ID_BOUND, Message.TooManyIds, MAX_ID_BOUND);
}

/** For an offset that is known to be inside the module, such as that of an operand that `word` has read before. */
export function wordAt(offset: i32): i32 {
  if (!ASC_NO_ASSERT) assert(<u32>offset < <u32>wordCount);
  return load<i32>(words + (offset << 2));
}

/** The offset that follows an instruction which has been in hand. */
export function endOfInstruction(offset: i32): i32 {
  return offset + (wordAt(offset) >>> 16);
}

/** Takes the instruction at an offset in hand, and gives the offset of the next. */
export function seek(offset: i32): i32 {
  if (offset >= wordCount) reject(Message.CutShort);
  const head = wordAt(offset);
  at = offset;
  opcode = head & 0xffff;
  // It differs only in what its operands may name, and only non-semantic instructions may be written so.
  if (opcode === Spv.ExtInstWithForwardRefsKHR) opcode = Spv.ExtInst;
  length = head >>> 16;
  if (length === 0) reject(Message.NoWords);
  if (at + length > wordCount) reject(Message.CutShort);
  return at + length;
}

/** Of the instruction in hand. Word 0 is the opcode's. */
export function word(index: i32): i32 {
  if (index >= length) reject(Message.TooFewOperands);
  return wordAt(at + index);
}

/** 0 if the instruction ends before it. */
export function optionalWord(index: i32): i32 {
  return index < length ? wordAt(at + index) : 0;
}

export function idAt(index: i32): Id {
  const id = word(index);
  if (id <= 0 || id >= bound) reject(Message.IdOutOfRange, id);
  return id;
}

/** Checks that the words from `first` on are IDs. */
export function demandIds(first: i32): void {
  for (let i = first; i < length; i++) idAt(i);
}

/** Checks the string that starts at a word of the instruction, and gives the index of the word after it. */
export function skipString(index: i32): i32 {
  while (!hasZeroByte(word(index))) index++;
  return index + 1;
}

function hasZeroByte(bytes: i32): bool {
  // Taking 1 from each byte sets a top bit that was clear only in a zero byte, or above one.
  return ((bytes - 0x01010101) & ~bytes & 0x80808080) !== 0;
}

/** A byte of the string at an offset, which `skipString` has checked. */
export function byteOfString(offset: i32, index: i32): i32 {
  return load<u8>(words + (offset << 2) + index);
}

export function stringAt(offset: i32): Name {
  let count = 0;
  while (byteOfString(offset, count) !== 0) count++;
  return internName(words + (offset << 2), count);
}

/** Reports an error, to which `addArgument` may add before `stop` ends the reading. */
export function beginError(message: Message, a: i32 = 0, b: i32 = 0, c: i32 = 0): void {
  report(ReportKind.Error, message, at, at + max(length, 1), a, b, c);
}

export function warnHere(message: Message): void {
  report(ReportKind.Warning, message, at, at + length);
}

/** It never returns, so a caller that owes a value may return it. */
export function reject(message: Message, a: i32 = 0, b: i32 = 0): i32 {
  beginError(message, a, b);
  return stop();
}

export function demand(holds: bool, message: Message, argument: i32 = 0): void {
  if (!holds) reject(message, argument);
}

/** The types of the instruction in hand have to fit it. */
export function expect(fits: bool): void {
  if (!fits) reject(Message.Mismatch);
}

export function rejectOpcode(code: Spv): i32 {
  return reject(Message.Opcode, code);
}

/** Of the opcode in hand. The grammar numbers each family of instructions in a run. */
export function isBetween(first: Spv, last: Spv): bool {
  return opcode >= first && opcode <= last;
}
