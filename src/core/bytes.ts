import { UNPACKER } from '../../build/generated/unpacker';

/** See assembly/entries/unpack.ts. */
interface Unpacker {
  memory: WebAssembly.Memory;
  unpack(length: number): number;
  BYTES: WebAssembly.Global;
  TEXT: WebAssembly.Global;
}

const PAGE_BYTES = 1 << 16;

/** Reads the text that scripts/inline-wasm.js makes of a wasm file. */
export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const module = new WebAssembly.Module(new Uint8Array(UNPACKER));
  const { memory, unpack, BYTES, TEXT } = new WebAssembly.Instance(module).exports as unknown as Unpacker;
  memory.grow(Math.ceil(text.length / PAGE_BYTES));
  const bytes = new Uint8Array(memory.buffer);
  new TextEncoder().encodeInto(text, bytes.subarray(TEXT.value));
  return bytes.subarray(BYTES.value, unpack(text.length));
}
