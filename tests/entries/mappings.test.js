import { encode } from '@jridgewell/sourcemap-codec';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeMappings, encodeMappings } from '../../src/text/mappings';

const segment = fc.array(fc.nat(2 ** 24), { minLength: 4, maxLength: 5 });

it('writes mappings as the usual codec does, and reads them back', () => {
  fc.assert(
    fc.property(fc.array(fc.array(segment), { minLength: 1 }), (lines) => {
      expect(encodeMappings(lines)).toBe(encode(lines));
      expect(decodeMappings(encode(lines))).toEqual(lines);
    }),
  );
});
