// Encodes instructions that are given as plain objects.
import { readFileSync } from 'node:fs';
import { node } from '../../../scripts/asc.js';

const WASM = 'build/checked/encoder.wasm';

/** Gives a function of a `Gpu`, a wave size and instructions, which gives their words. */
export async function buildEncoder() {
  const flags = ['--target', 'checked', '--outFile', WASM];
  await node('node_modules/assemblyscript/bin/asc.js', 'tests/support/encoder/entry.ts', ...flags);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(WASM)));
  return (gpu, waveSize, instructions) => {
    const encoder = exports.start(gpu, waveSize);
    let length = 0;
    for (const { opcode, definitions, operands, immediate = 0, modifiers = 0, parts = 0 } of instructions) {
      const made = exports.create(opcode, definitions.length, operands.length, immediate, modifiers, parts);
      for (const [i, { kind, bank, size, bits, register }] of [...definitions, ...operands].entries())
        exports.setValue(made, i, kind, bank, size, bits, register);
      length = exports.encode(encoder, made);
    }
    return Int32Array.from({ length }, (_, i) => exports.wordAt(encoder, i));
  };
}
