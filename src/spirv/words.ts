// A SPIR-V source as words.

import { MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import { MAGIC_NUMBER } from '../../assembly/shared/spirv-grammar';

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

/** The string that starts at a word. */
export const stringAt = (words: Uint32Array, at: number, end: number): string =>
  new TextDecoder().decode(words.slice(at, end)).split('\0')[0];
