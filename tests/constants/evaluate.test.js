import { describe, expect, test } from 'vitest';
import { Op } from '../../assembly/shared/ops';
import { Type } from '../../assembly/shared/types';
import { bitsToHalf, halfToBits, roundToHalf } from '../support/constants/half';
import { dawnError } from '../support/dawn.js';
import { randomOperation } from '../support/probes.js';
import { Random } from '../support/random.js';
import { checkWgsl, readWgsl } from '../support/read.js';

describe('f16', () => {
  test('every finite value keeps its bits', () => {
    const finite = Array.from({ length: 65536 }, (_, bits) => bits).filter((bits) => (bits & 0x7c00) !== 0x7c00);
    expect(finite.filter((bits) => halfToBits(roundToHalf(bitsToHalf(bits))) !== bits)).toEqual([]);
  });

  test.each([
    [2049, 2048],
    [2051, 2052],
    [-2051, -2052],
    [65519, 65504],
    [65520, Infinity],
    [2 ** -25, 0],
    [1.5 * 2 ** -25, 2 ** -24],
  ])('%d rounds to %d', (value, half) => expect(roundToHalf(value)).toBe(half));
});

/** Assertions that each component of `expression` is what the reader made of it. */
function assertionsFor(module, node, expression) {
  if (module.op(node) === Op.Composite) {
    return module.operands(node).flatMap((element, i) => assertionsFor(module, element, `${expression}[${i}]`));
  }
  const value = module.scalarValue(node);
  const type = module.type(node);
  if (type === Type.Bool) return [`${expression} == ${value === 1}`];
  if (type < Type.F32) return [`${expression} == ${value}`];
  // WGSL lets a result round either way, and Dawn truncates an f16.
  const slack = type === Type.F16 ? 0.01 * Math.abs(value) + 0.01 : 1e-5 * Math.abs(value) + 1e-5;
  const bound = (limit) => Math.max(Math.min(limit, 3.4e38), -3.4e38).toExponential();
  return [`f32(${expression}) >= ${bound(value - slack)}`, `f32(${expression}) <= ${bound(value + slack)}`];
}

test('operators and builtins give the values that Dawn gives', async () => {
  const differences = [];
  let compared = 0;
  for (let seed = 1; compared < 1500; seed++) {
    const expression = randomOperation(new Random(seed));
    const source = `enable f16; var<private> result = ${expression};`;
    // An array of zeros has no elements to read.
    if (checkWgsl(source).length > 0 || expression.includes('array<')) continue;
    const { module } = readWgsl(source);
    const assertions = assertionsFor(module, module.operand(module.nodesOf(Op.Global)[0], 0), expression);
    const error = await dawnError(`enable f16;\n${assertions.map((text) => `const_assert(${text});`).join('\n')}`);
    if (error) differences.push(error.split('\n').slice(0, 2).join(' '));
    compared++;
  }
  expect(differences).toEqual([]);
});
