// The published builds do without the core's assertions, but keep the bounds checks of its lists.
import { readFileSync } from 'node:fs';
import spelledBackend from 'amd.wasm';
import spelledCore from 'core.wasm';
import { expect, it } from 'vitest';
import { bytesOf } from '../../src/core/bytes';

function loadNothing(bytes) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), {
    host: { unwind() {}, guarded() {}, ask() {} },
  });
  exports.begin();
  exports.reserveWords(0);
  exports.load(0);
}

it.each([
  ['core', spelledCore],
  ['amd', spelledBackend],
])('%s traps on a read past the end of a list', (name, spelled) => {
  expect(() => loadNothing(bytesOf(spelled))).toThrow(WebAssembly.RuntimeError);
  expect(() => loadNothing(readFileSync(`build/${name}.wasm`))).toThrow(WebAssembly.RuntimeError);
});
