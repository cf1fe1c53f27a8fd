import { expect, test } from 'vitest';
import { check } from '../../src/entries';
import { times } from '../support/extremes.js';
import { fault } from '../support/faults.js';

const codesOf = (source) => check(source).map(({ code }) => code);

test('a struct is no shift count', () => {
  expect(codesOf(fault('shift-struct.wgsl'))).toEqual(['no-overload']);
});

// The low bits of a basic type's number spell its scalar, so each type here is tried with all eight values of those.
test.each(['s', 'array(u, u)', 'array(1, 2)', '&u', 't', 'modf(1.5)'])('nor is %s, whatever its number', (count) => {
  for (let earlier = 0; earlier < 8; earlier++) {
    for (const statement of [`_ = u << ${count};`, `_ = 1 >> ${count};`, `u <<= ${count};`]) {
      const source = `${times(earlier, (i) => `struct A${i} { x: f32 }`)} struct S { m: u32 }
        @group(0) @binding(0) var t: texture_2d<f32>;
        fn f() { var u = 1u; var s: S; ${statement} }`;
      expect(codesOf(source), source).toEqual(['no-overload']);
    }
  }
});
