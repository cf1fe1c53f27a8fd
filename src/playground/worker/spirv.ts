import * as grammar from '../../../assembly/shared/spirv-grammar';

const HEADER_WORDS = 5;

// The build keeps const enums, so the object is there, with its names by number.
const OPCODE_NAMES = (grammar as unknown as { Spv: Record<number, string> }).Spv;

/** One instruction a line: its name, and its operands as plain words. */
export function listSpirv(words: Uint32Array): string {
  const lines = [`; SPIR-V ${words[1] >> 16}.${(words[1] >> 8) & 0xff}, ${words.length} words`];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    const operands = Array.from(words.subarray(at + 1, at + (words[at] >>> 16)), spell);
    lines.push([`Op${OPCODE_NAMES[words[at] & 0xffff]}`, ...operands].join(' '));
  }
  return lines.join('\n');
}

const spell = (word: number): string => (word > 0xffff ? `0x${word.toString(16).padStart(8, '0')}` : `${word}`);
