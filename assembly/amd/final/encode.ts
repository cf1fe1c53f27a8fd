// The words of one instruction on gfx1030. src/amd/decode.ts reads them back.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { inlineCode, Value } from '../machine/values';
import { Register, ValueKind } from '../shared/machine';
import { Dpp, Format, Modifier, Opcode } from '../shared/opcodes';
import { isLong, secondSource } from './short-forms';

const LITERAL: i32 = 255;
const DPP: i32 = 250;
const ZERO: i32 = 128;

let literal: Value | null = null;

/** The code of an operand that may be a constant. */
function source(value: Value): i32 {
  if (!value.isConstant) return value.isUndefined ? ZERO : value.register;
  if (!value.isLiteral) return inlineCode(value.bits, value.kind === ValueKind.HalfConstant);
  literal = value;
  return LITERAL;
}

function sourceAt(instruction: Instruction, index: i32): i32 {
  return index < instruction.operandCount ? source(instruction.operand(index)) : 0;
}

/** The number of a register in its bank. */
function number(value: Value): i32 {
  return value.isUndefined ? 0 : value.register & 255;
}

function numberAt(instruction: Instruction, index: i32): i32 {
  return index < instruction.operandCount ? number(instruction.operand(index)) : 0;
}

function flag(instruction: Instruction, modifier: Modifier, bit: i32): i32 {
  return i32(instruction.has(modifier)) << bit;
}

/** A coherent load skips the second cache too. */
function cacheFlags(instruction: Instruction, glc: i32, dlc: i32): i32 {
  const isLoad = instruction.definitionCount > 0 && instruction.tiedOperand < 0;
  return flag(instruction, Modifier.Coherent, glc) | (isLoad ? flag(instruction, Modifier.Coherent, dlc) : 0);
}

/** A branch is left with no distance. */
export function encode(instruction: Instruction, words: Vec<i32>): void {
  const code = instruction.opcode & ~Format.Mask;
  const result = instruction.definitionCount > 0 ? number(instruction.definition(0)) : 0;
  const immediate = instruction.immediate;
  literal = null;
  switch (instruction.format) {
    case Format.Sop1:
      words.push(0xbe800000 | (result << 16) | (code << 8) | sourceAt(instruction, 0));
      break;
    case Format.Sop2:
      words.push(
        0x80000000 | (code << 23) | (result << 16) | (sourceAt(instruction, 1) << 8) | sourceAt(instruction, 0),
      );
      break;
    case Format.Sopk: {
      const named = instruction.definitionCount > 0 ? result : numberAt(instruction, 0);
      words.push(
        0xb0000000 | (code << 23) | (named << 16) | (instruction.operand(instruction.operandCount - 1).bits & 0xffff),
      );
      break;
    }
    case Format.Sopc:
      words.push(0xbf000000 | (code << 16) | (sourceAt(instruction, 1) << 8) | sourceAt(instruction, 0));
      break;
    case Format.Sopp:
      words.push(0xbf800000 | (code << 16) | (immediate & 0xffff));
      break;
    case Format.Smem: {
      const hasOffset = instruction.operandCount > 1 && !instruction.operand(1).isUndefined;
      words.push(
        0xf4000000 | (code << 18) | cacheFlags(instruction, 16, 14) | (result << 6) | (numberAt(instruction, 0) >> 1),
      );
      words.push(((hasOffset ? numberAt(instruction, 1) : Register.Null) << 25) | immediate);
      break;
    }
    case Format.Vintrp: {
      // With no operand it moves the value at the first vertex, which has the number 2.
      const weight = instruction.opcode === Opcode.v_interp_mov_f32 ? 2 : numberAt(instruction, 0);
      words.push(0xc8000000 | (result << 18) | (code << 16) | (immediate << 8) | weight);
      break;
    }
    case Format.Ds:
      words.push(0xd8000000 | (code << 18) | immediate);
      words.push(
        (result << 24) | (numberAt(instruction, 2) << 16) | (numberAt(instruction, 1) << 8) | numberAt(instruction, 0),
      );
      break;
    case Format.Mubuf: {
      const addressing = flag(instruction, Modifier.OffsetInVgpr, 12) | flag(instruction, Modifier.IndexInVgpr, 13);
      const data = (result | numberAt(instruction, 3)) << 8;
      words.push(0xe0000000 | (code << 18) | cacheFlags(instruction, 14, 15) | addressing | immediate);
      words.push((sourceAt(instruction, 2) << 24) | (numberAt(instruction, 0) << 14) | data | numberAt(instruction, 1));
      break;
    }
    case Format.Scratch: {
      const address = instruction.operand(0);
      const base = address.isUndefined ? 0x7f : address.isVector ? Register.Null : address.register;
      words.push(0xdc004000 | (code << 18) | (immediate & 0xfff));
      words.push(
        (result << 24) | (base << 16) | (numberAt(instruction, 1) << 8) | (address.isVector ? number(address) : 0),
      );
      break;
    }
    case Format.Mimg:
      encodeImage(instruction, code, result, words);
      break;
    case Format.Export:
      encodeExport(instruction, words);
      break;
    default:
      if (isLong(instruction)) encodeLong(instruction, code, result, words);
      else encodeShort(instruction, code, result, words);
  }
  if (literal) words.push(changetype<Value>(literal).bits);
}

function encodeShort(instruction: Instruction, code: i32, result: i32, words: Vec<i32>): void {
  const first = instruction.has(Modifier.Dpp) ? DPP : sourceAt(instruction, 0);
  if (instruction.format === Format.Vop1) words.push(0x7e000000 | (result << 17) | (code << 9) | first);
  else {
    const head = instruction.format === Format.Vopc ? 0x7c000000 | (code << 17) : (code << 25) | (result << 17);
    words.push(head | (number(secondSource(instruction)) << 9) | first);
    // `fmamk` and `fmaak` have their literal there.
    for (let i = 1; i < instruction.operandCount; i++) sourceAt(instruction, i);
  }
  if (!instruction.has(Modifier.Dpp)) return;
  const pattern = instruction.immediate & Dpp.Pattern;
  // All banks, and inactive lanes too. Within quads no source is out of bounds, but the driver sets that flag.
  let word = (~(instruction.immediate >> Dpp.SkippedRowsShift) << 28) | 0x0f040000 | (i32(pattern < 0x100) << 19);
  for (let i = 0; i < 2; i++) {
    word |= flag(instruction, Modifier.Negate << i, 20 + 2 * i) | flag(instruction, Modifier.Absolute << i, 21 + 2 * i);
  }
  words.push(word | (pattern << 8) | numberAt(instruction, 0));
}

function encodeLong(instruction: Instruction, code: i32, result: i32, words: Vec<i32>): void {
  const modifiers = instruction.modifiers;
  const base = instruction.format === Format.Vop1 ? 0x180 : instruction.format === Format.Vop2 ? 0x100 : 0;
  const absolutes = (modifiers / Modifier.Absolute) & 7;
  words.push(0xd4000000 | ((base + code) << 16) | flag(instruction, Modifier.Clamp, 15) | (absolutes << 8) | result);
  const sources = (sourceAt(instruction, 2) << 18) | (sourceAt(instruction, 1) << 9) | sourceAt(instruction, 0);
  words.push((modifiers << 29) | (((modifiers & Modifier.Scale) / Modifier.Times2) << 27) | sources);
}

/** An address whose words are not in a row names each after the first in a byte of its own. */
function encodeImage(instruction: Instruction, code: i32, result: i32, words: Vec<i32>): void {
  let isInRow = true;
  for (let i = 4; i < instruction.operandCount; i++) {
    if (numberAt(instruction, i) !== numberAt(instruction, i - 1) + 1) isInRow = false;
  }
  const extraWords = isInRow ? 0 : (instruction.operandCount - 1) >> 2;
  const flags = cacheFlags(instruction, 13, 7) | flag(instruction, Modifier.Unnormalized, 12);
  const maskAndShape = ((instruction.immediate & 15) << 8) | ((instruction.immediate >> 4) << 3);
  words.push(0xf0000000 | (code << 18) | flags | maskAndShape | (extraWords << 1));
  const descriptors = (numberAt(instruction, 1) << 19) | (numberAt(instruction, 0) << 14);
  words.push(descriptors | ((result | numberAt(instruction, 2)) << 8) | numberAt(instruction, 3));
  for (let i = 1; i <= extraWords; i++) words.push(fourNumbers(instruction, 4 * i));
}

function fourNumbers(instruction: Instruction, first: i32): i32 {
  let word = 0;
  for (let i = 0; i < 4; i++) word |= numberAt(instruction, first + i) << (8 * i);
  return word;
}

function encodeExport(instruction: Instruction, words: Vec<i32>): void {
  let head = 0xf8000000 | flag(instruction, Modifier.ValidMask, 12) | flag(instruction, Modifier.Done, 11);
  for (let i = 0; i < 4; i++) head |= i32(!instruction.operand(i).isUndefined) << i;
  words.push(head | (instruction.immediate << 4));
  words.push(fourNumbers(instruction, 0));
}
