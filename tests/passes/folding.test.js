// Holds the core's constant folder to the readers' evaluator, on edge and seeded random values.
import { describe, expect, test } from 'vitest';
import { Op } from '../../assembly/shared/ops';
import { isFloat, matrixOf, scalarOf, Type, vectorOf, withScalar } from '../../assembly/shared/types';
import { OP_NAMES } from '../../src/ir/enum-names';
import { evaluate } from '../support/constants/evaluate';
import { ConstantFault } from '../support/constants/value';
import { CodeBuilder } from '../support/ir/code-builder';
import { runPasses } from '../support/passes.js';
import { Random } from '../support/random.js';
import { constantOf, fitTo, randomValue, valueOfConstant } from '../support/values.js';

const { Bool, I32, U32, F32, F16 } = Type;
const shapes = (...scalars) => scalars.flatMap((scalar) => [scalar, vectorOf(scalar, 3)]);
const FLOATS = shapes(F32, F16);
const INTEGERS = shapes(I32, U32);
const NUMBERS = [...FLOATS, ...INTEGERS];
const VECTORS = [vectorOf(F32, 3), vectorOf(F16, 3)];
const same = (count) => (type) => new Array(count + 1).fill(type);
const [vec2f, vec4f] = [vectorOf(F32, 2), vectorOf(F32, 4)];

/** Opcodes, the types to try, and for each type the result's and the operands'. */
const SIGNATURES = [
  ['add sub mul div rem min max', NUMBERS, same(2)],
  ['mul sub div', [vectorOf(F32, 3), vectorOf(I32, 3)], (t) => [t, scalarOf(t), t]],
  ['and or xor', INTEGERS, same(2)],
  ['and or', shapes(Bool), same(2)],
  ['not', [...INTEGERS, Bool], same(1)],
  ['shiftLeft shiftRight', INTEGERS, (t) => [t, t, withScalar(t, U32)]],
  ['equal notEqual less lessEqual greater greaterEqual', NUMBERS, (t) => [withScalar(t, Bool), t, t]],
  ['negate sign', shapes(I32, F32, F16), same(1)],
  ['abs', NUMBERS, same(1)],
  ['clamp', NUMBERS, same(3)],
  ['select', NUMBERS, (t) => [t, t, t, withScalar(t, Bool)]],
  ['saturate floor ceil round trunc fract degrees radians modfFraction frexpFraction', FLOATS, same(1)],
  ['sqrt inverseSqrt exp exp2 log log2 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh', FLOATS, same(1)],
  ['quantizeToF16', shapes(F32), same(1)],
  ['pow atan2 step', FLOATS, same(2)],
  ['fma mix smoothstep', FLOATS, same(3)],
  ['ldexp', FLOATS, (t) => [t, t, withScalar(t, I32)]],
  ['frexpExponent', FLOATS, (t) => [withScalar(t, I32), t]],
  ['countLeadingZeros countTrailingZeros countOneBits firstLeadingBit firstTrailingBit reverseBits', INTEGERS, same(1)],
  ['extractBits', INTEGERS, (t) => [t, t, U32, U32]],
  ['insertBits', INTEGERS, (t) => [t, t, t, U32, U32]],
  ['all any', shapes(Bool), (t) => [Bool, t]],
  ['dot', [...VECTORS, vectorOf(I32, 3)], (t) => [scalarOf(t), t, t]],
  ['length', FLOATS, (t) => [scalarOf(t), t]],
  ['distance', FLOATS, (t) => [scalarOf(t), t, t]],
  ['normalize', VECTORS, same(1)],
  ['cross reflect', VECTORS, same(2)],
  ['faceForward', VECTORS, same(3)],
  ['refract', VECTORS, (t) => [t, t, t, scalarOf(t)]],
  ['determinant', [2, 3, 4].map((n) => matrixOf(F32, n, n)), (t) => [F32, t]],
  ['transpose', [F32], (t) => [matrixOf(t, 3, 2), matrixOf(t, 2, 3)]],
  ['matrixMul', [F32], (t) => [matrixOf(t, 4, 3), matrixOf(t, 2, 3), matrixOf(t, 4, 2)]],
  ['matrixMul', [F32], (t) => [vectorOf(t, 3), matrixOf(t, 2, 3), vec2f]],
  ['matrixMul', [F32], (t) => [vec2f, vectorOf(t, 3), matrixOf(t, 2, 3)]],
  ...[Bool, I32, U32, F32, F16].map((to) => [
    'convert',
    [Bool, I32, U32, F32, F16].filter((t) => t !== to),
    (t) => [to, t],
  ]),
  ['bitcast', [I32, F32, vectorOf(F16, 2)], (t) => [U32, t]],
  ['bitcast', [I32, F32, vectorOf(F16, 2)], (t) => [t, U32]],
  ['dot4U8Packed', [U32], same(2)],
  ['dot4I8Packed', [U32], (t) => [I32, t, t]],
  ...[
    ['4x8snorm 4x8unorm', vec4f],
    ['2x16snorm 2x16unorm 2x16float', vec2f],
    ['4xI8', vectorOf(I32, 4)],
    ['4xU8', vectorOf(U32, 4)],
  ].flatMap(([formats, type]) => [
    [formats.replace(/\w+/g, 'pack$&'), [type], (t) => [U32, t]],
    [formats.replace(/\w+/g, 'unpack$&'), [type], (t) => [t, U32]],
  ]),
  ['pack4xI8Clamp', [vectorOf(I32, 4)], (t) => [U32, t]],
  ['pack4xU8Clamp', [vectorOf(U32, 4)], (t) => [U32, t]],
];

/** WGSL gives these by a formula and lets its steps round in any way, so they get tame inputs and a tolerance. */
const BY_FORMULA =
  /^(fma|mix|smoothstep|dot|length|distance|normalize|cross|reflect|refract|faceForward|determinant|matrixMul)$/;
const SAMPLES = 150;

const isSubnormal = (scalar, value) => value !== 0 && Math.abs(value) < (scalar === F16 ? 2 ** -14 : 2 ** -126);
const isTied = (scale, value) => Math.abs(value) < 1 && Math.abs(Math.fround(scale * value)) % 1 === 0.5;

/** For one lane's operands, whether GPUs differ by more than rounding. Nothing else that has a value may stay. */
const LEFT_TO_THE_GPU = {
  rem(scalar, a, b) {
    const quotient = Math.trunc(a / b);
    const isExact = Math.trunc(fitTo(scalar, a / b)) === quotient && fitTo(scalar, b * quotient) === b * quotient;
    return isFloat(scalar) && (!isExact || Math.abs(quotient) >= 2 ** 24);
  },
  atan2: (_, y, x) => x === 0 || (y === 0 && x < 0),
  ldexp: (scalar, _, exponent) => Math.abs(exponent) >= (scalar === F16 ? 15 : 127),
  quantizeToF16: (_, value) => isSubnormal(F16, value),
  pack2x16float: (_, value) => fitTo(F16, value) !== value || isSubnormal(F16, value),
  pack4x8snorm: (_, value) => isTied(127, value),
  pack4x8unorm: (_, value) => value > 0 && isTied(255, value),
  pack2x16snorm: (_, value) => isTied(32767, value),
  pack2x16unorm: (_, value) => value > 0 && isTied(65535, value),
};

function mayStay(name, [result, first], operands, expected) {
  const scalar = name === 'unpack2x16float' ? F16 : scalarOf(result);
  if (isFloat(scalar) && [expected].flat(2).some((value) => isSubnormal(scalar, value))) return true;
  const lane = (i) => operands.map((operand) => [operand].flat()[i]);
  return [operands[0]].flat().some((_, i) => LEFT_TO_THE_GPU[name]?.(scalarOf(first), ...lane(i)));
}

function foldEach(op, [result, ...operandTypes], samples) {
  const builder = new CodeBuilder();
  for (const { operands } of samples) {
    builder.beginFunction('f', result);
    builder.jump(Op.Return, [
      builder.emit(
        op,
        result,
        operands.map((value, i) => constantOf(builder, operandTypes[i], value)),
      ),
    ]);
    builder.end();
  }
  const { module } = runPasses(builder.finish(), ['constant-folding']);
  return module.nodesOf(Op.Return).map((node) => valueOfConstant(module, module.operand(node, 0)));
}

function evaluateOrFault(op, [result, ...operandTypes], operands) {
  try {
    return evaluate(op, result, operandTypes, operands);
  } catch (error) {
    if (error instanceof ConstantFault) return undefined;
    throw error;
  }
}

describe.each(
  SIGNATURES.flatMap(([names, types, signature]) => names.split(' ').map((name) => [name, types, signature])),
)('%s', (name, types, signature) => {
  const op = OP_NAMES.indexOf(name);

  test.each(types.map(signature).map((all) => [all]))('on types %j', (all) => {
    const random = new Random(op);
    const isRough = BY_FORMULA.test(name) && isFloat(all[0]);
    const samples = [];
    for (let tries = 0; samples.length < SAMPLES && tries < 100 * SAMPLES; tries++) {
      const range = () => (isRough || random.chance(0.6) ? 'tame' : 'finite');
      const operands = all.slice(1).map((type) => randomValue(random, type, range()));
      const expected = evaluateOrFault(op, all, operands);
      if (expected !== undefined) samples.push({ operands, expected });
    }
    expect(samples).toHaveLength(SAMPLES);
    const tolerance = isRough ? (scalarOf(all[0]) === F16 ? 0.05 : 1e-4) : 0;
    foldEach(op, all, samples).forEach((folded, i) => {
      const { operands, expected } = samples[i];
      if (folded === undefined) {
        expect(mayStay(name, all, operands, expected), `${JSON.stringify(operands)} did not fold`).toBe(true);
        return;
      }
      const components = [expected].flat(2);
      [folded].flat(2).forEach((value, lane) => {
        const allowed = tolerance * Math.max(1, Math.abs(components[lane]));
        expect(
          Math.abs(value - components[lane]),
          `${JSON.stringify(operands)} gave ${folded}, not ${expected}`,
        ).toBeLessThanOrEqual(allowed);
      });
    });
  });
});
