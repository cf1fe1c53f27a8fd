import fc from 'fast-check';
import { expect, it } from 'vitest';
import { spellBytes } from '../../scripts/inline-wasm.js';
import { bytesOf } from '../../src/core/bytes';

const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

it('reads back the bytes that the build spells', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 100 }), (bytes) => void expect(bytesOf(spellBytes(bytes))).toEqual(bytes)),
    { examples: [[EVERY_BYTE], [new Uint8Array(1 << 16).fill(1)], [new Uint8Array(1 << 16).fill(255)]] },
  );
});

it('spells them with nothing that a string would have to escape', () => {
  expect(spellBytes(EVERY_BYTE)).toMatch(/^[#$(-[\]-~]+$/);
});
