// The other unit tests run the checked build. These run what is shipped, which the optimiser has been over.
import { expect, test } from 'vitest';
import * as checker from '../../dist/check.js';
import * as wgsl from '../../dist/wgsl.js';
import { check } from '../../src/entries';
import { INVALID, VALID } from '../wgsl/check-cases.js';

/** The lower half of each of the first two has its top bit set. */
const ASSERTIONS = `const_assert 2.2 > 2 && 0x180000000 > 0 && abs(sin(1.0) - 0.84147) < 1e-5 && pow(2.0, 3.0) == 8;
  const_assert abs(atan2(1.0, 1.0) - radians(45.0)) < 1e-9 && abs(log2(exp(1.0)) - 1.442695) < 1e-5;`;

test.each(Object.entries({ 'sinter/check': checker, 'sinter/wgsl': wgsl }))(
  '%s says what the checked build does',
  (_, entry) => {
    expect(entry.check(ASSERTIONS)).toEqual([]);
    const sources = [...VALID, ...Object.values(INVALID).flat()];
    expect(sources.map((source) => entry.check(source))).toEqual(sources.map((source) => check(source)));
  },
);
