// A SPIR-V source as words, and the lines that its `OpLine`s give them.

import { MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import { MAGIC_NUMBER, Spv } from '../../assembly/shared/spirv-grammar';
import { endsBlock, HEADER_WORDS } from '../../assembly/shared/spirv-tables';
import type { Locator } from '../text/lines';

export type SpirvSource = ArrayBufferView | ArrayBuffer;

/** The whole words, in this machine's byte order: a view of the source if it can be. None if there are too many. */
export function wordsIn(source: SpirvSource): Uint32Array {
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  const count = byteLength / 4 >= MAX_SOURCE_LENGTH + 1 ? 0 : byteLength >>> 2;
  const copy = () => new Uint8Array(buffer, byteOffset, 4 * count).slice();
  const words = byteOffset % 4 === 0 ? new Uint32Array(buffer, byteOffset, count) : new Uint32Array(copy().buffer);
  // Reversing the bytes, and then the words, gives each word the other byte order.
  return words[0] === MAGIC_NUMBER ? words : new Uint32Array(copy().reverse().buffer).reverse();
}

/** Offsets count words. The line and column are those of the `OpLine` in force, or else 0. */
export function locatorIn(words: Uint32Array): Locator {
  let lines: Int32Array | undefined;
  return {
    span(start, end) {
      lines ??= findLines(words);
      const at = lines[start];
      return { start, end, line: at ? words[at + 2] : 0, column: at ? words[at + 3] : 0 };
    },
  };
}

/** By the offset of each instruction, that of the `OpLine` in force, or 0. */
function findLines(words: Uint32Array): Int32Array {
  const lines = new Int32Array(words.length);
  for (let at = HEADER_WORDS, line = 0; words[at] >>> 16 > 0; at += words[at] >>> 16) {
    const opcode = words[at] & 0xffff;
    if (opcode === Spv.Line && at + 3 < words.length) line = at;
    lines[at] = line;
    if (opcode === Spv.NoLine || opcode === Spv.FunctionEnd || endsBlock(opcode)) line = 0;
  }
  return lines;
}
