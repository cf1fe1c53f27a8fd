// Vulkan's subgroup operations and cooperative matrices, on the wave simulator.
import { describe, expect, it } from 'vitest';
import { inGlsl } from '../support/wave/glsl.js';
import { dispatch } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const LANES = 64;
const isActive = (i) => i % 7 !== 3;
const inputOf = (i) => ((i * 37 + 11) % 23) - 9;

/** Each row is an expression of `x` and `i`, and its value, given the lane, the active lanes of its wave and their number. */
function expectInEachLane(rows) {
  const source = `layout(local_size_x = ${LANES}) in;
    layout(binding = 0, std430) buffer Out { int words[][${LANES}]; };
    layout(binding = 1, std430) readonly buffer In { int inputs[]; };
    void main() {
      uint i = gl_LocalInvocationIndex;
      int x = inputs[i];
      if (i % 7 == 3) return;
      ${rows.map(([text], row) => `words[${row}][i] = int(${text});`).join('\n')}
    }`;
  inGlsl('compute', source, (form) => {
    const { waveSize } = form.program;
    const words = new Int32Array(LANES * rows.length);
    dispatch(form, { bindings: [[words, Int32Array.from(range(LANES, inputOf))]] });
    const waveOf = (i) => range(waveSize, (lane) => i - (i % waveSize) + lane).filter(isActive);
    for (const [row, [text, value]] of rows.entries()) {
      const expected = range(LANES, (i) => (isActive(i) ? value(i, waveOf(i), waveSize) | 0 : 0));
      expect([...words.subarray(LANES * row, LANES * (row + 1))], text).toEqual(expected);
    }
  });
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const before = (i, wave) => wave.filter((lane) => lane < i);
const clusterOf = (size, i, wave) => wave.filter((lane) => Math.floor(lane / size) === Math.floor(i / size));

it('combines clusters', () =>
  expectInEachLane(
    [1, 2, 4, 8, 16, 32].flatMap((size) => {
      const inputs = (i, wave) => clusterOf(size, i, wave).map(inputOf);
      return [
        [`subgroupClusteredAdd(x, ${size})`, (...at) => sum(inputs(...at))],
        [`subgroupClusteredMax(float16_t(x), ${size})`, (...at) => Math.max(...inputs(...at))],
        [`subgroupClusteredMul(x | 1, ${size})`, (...at) => inputs(...at).reduce((a, b) => Math.imul(a, b | 1), 1)],
        [`subgroupClusteredXor(x > 0, ${size})`, (...at) => inputs(...at).filter((x) => x > 0).length & 1],
      ];
    }),
  ));

it.each([
  ['int', -(2 ** 31), 2 ** 31 - 1],
  ['int16_t', -(2 ** 15), 2 ** 15 - 1],
  ['int8_t', -128, 127],
  ['uint16_t', 0, 2 ** 16 - 1],
  ['uint8_t', 0, 255],
])('scans numbers of %s from their own identities', (type, least, most) => {
  const wrapped = (x) => ((((x - least) % (most - least + 1)) + most - least + 1) % (most - least + 1)) + least;
  const inputs = (lanes) => lanes.map(inputOf).map(wrapped);
  expectInEachLane([
    [`subgroupExclusiveMin(${type}(x))`, (...at) => Math.min(most, ...inputs(before(...at)))],
    [`subgroupExclusiveMax(${type}(x))`, (...at) => Math.max(least, ...inputs(before(...at)))],
    [`subgroupExclusiveAnd(${type}(x))`, (...at) => wrapped(inputs(before(...at)).reduce((a, b) => a & b, -1))],
    [`subgroupInclusiveAdd(${type}(x))`, (i, wave) => wrapped(sum(inputs(before(i + 1, wave))))],
    [`subgroupMin(${type}(x))`, (_, wave) => Math.min(...inputs(wave))],
    [`subgroupAdd(${type}(inputs[1]))`, (_, wave) => wrapped(wave.length * inputOf(1))],
    [`subgroupShuffle(${type}(x), i % 3)`, (i, _, size) => wrapped(inputOf(i - (i % size) + (i % 3)))],
  ]);
});

it('scans halves and bools', () =>
  expectInEachLane([
    ['subgroupExclusiveAdd(float16_t(x))', (...at) => sum(before(...at).map(inputOf))],
    ['subgroupAdd(f16vec2(x, 1)).y', (_, wave) => wave.length],
    ['min(subgroupExclusiveMin(float16_t(x)), 99.0hf)', (...at) => Math.min(99, ...before(...at).map(inputOf))],
    ['subgroupExclusiveAnd(x > -8)', (...at) => before(...at).every((lane) => inputOf(lane) > -8)],
    ['subgroupExclusiveOr(x > 11)', (...at) => before(...at).some((lane) => inputOf(lane) > 11)],
  ]));

it('takes ballots apart', () => {
  const voters = (wave) => wave.filter((lane) => inputOf(lane) > 0);
  const ballot = 'subgroupBallot(x > 0)';
  expectInEachLane([
    [`subgroupBallotBitCount(${ballot})`, (_, wave) => voters(wave).length],
    [`subgroupBallotInclusiveBitCount(${ballot})`, (i, wave) => before(i + 1, voters(wave)).length],
    [`subgroupBallotExclusiveBitCount(${ballot})`, (i, wave) => before(i, voters(wave)).length],
    [`subgroupBallotFindLSB(${ballot})`, (_, wave, size) => voters(wave)[0] % size],
    [`subgroupBallotFindMSB(${ballot})`, (_, wave, size) => voters(wave).at(-1) % size],
    [`subgroupBallotBitExtract(${ballot}, gl_SubgroupInvocationID ^ 1)`, (i, wave) => voters(wave).includes(i ^ 1)],
    [`subgroupInverseBallot(${ballot})`, (i) => inputOf(i) > 0],
    ['subgroupBallotBitCount(gl_SubgroupGtMask)', (i, _, size) => size - 1 - (i % size)],
    ['subgroupBallotBitCount(gl_SubgroupLeMask)', (i, _, size) => 1 + (i % size)],
  ]);
});

it('knows the conditions on the number of a lane', () =>
  expectInEachLane([
    ['i < 5 ? x : 1', (i) => (i < 5 ? inputOf(i) : 1)],
    ['i >= 31 && i != 40 ? x : 1', (i) => (i >= 31 && i !== 40 ? inputOf(i) : 1)],
    ['i - 20 < 30 ? x : 1', (i) => (i >= 20 && i < 50 ? inputOf(i) : 1)],
    ['gl_SubgroupInvocationID > 3 ? x : 1', (i, _, size) => (i % size > 3 ? inputOf(i) : 1)],
    ['(gl_SubgroupInvocationID & 5) == 4 ? x : 1', (i) => ((i & 5) === 4 ? inputOf(i) : 1)],
    ['float(i) * 0.5 > 16.0 ? x : 1', (i) => (i > 32 ? inputOf(i) : 1)],
    ['int8_t(i * 4) < 0 ? x : 1', (i) => (i >= 32 ? inputOf(i) : 1)],
    ['subgroupBallotBitCount(subgroupBallot(i < 10))', (_, wave) => before(10, wave).length],
  ]));

describe('cooperative matrices', () => {
  const targets = ['gfx1100', 'gfx1200'].flatMap((gpu) => [32, 64].map((waveSize) => ({ gpu, waveSize })));
  const [a, b, c] = [5, 7, 11].map((modulus) => (k) => ((k * k + 3 * k) % modulus) - 2);
  const ROWS = 'gl_CooperativeMatrixLayoutRowMajor';
  const COLUMNS = 'gl_CooperativeMatrixLayoutColumnMajor';

  it.each([
    ['float16_t', 'float'],
    ['float16_t', 'float16_t'],
    ['int8_t', 'int'],
  ])('multiply %s into %s', (factor, total) => {
    const matrix = (type, use) => `coopmat<${type}, gl_ScopeSubgroup, 16, 16, gl_MatrixUse${use}>`;
    const source = (waveSize) => `#extension GL_KHR_cooperative_matrix : require
      layout(local_size_x = ${waveSize}) in;
      layout(binding = 0, std430) buffer Out { int words[]; };
      layout(binding = 1, std430) buffer In { int inputs[3][320]; };
      shared ${factor} left[320], right[320];
      shared ${total} start[320];
      void main() {
        for (uint k = gl_LocalInvocationIndex; k < 320; k += ${waveSize}) {
          left[k] = ${factor}(inputs[0][k]); right[k] = ${factor}(inputs[1][k]); start[k] = ${total}(inputs[2][k]);
        }
        barrier();
        ${matrix(factor, 'A')} a; ${matrix(factor, 'B')} b; ${matrix(total, 'Accumulator')} c;
        coopMatLoad(a, left, 0, 16, ${ROWS});
        coopMatLoad(b, right, 16, 16, ${COLUMNS});
        coopMatLoad(c, start, 0, 20, ${ROWS});
        for (int k = 0; k < inputs[0][0] + 4; k++) c = coopMatMulAdd(a, b, c);
        c = c * ${total}(2) - ${matrix(total, 'Accumulator')}(1);
        for (int k = 0; k < c.length(); k++) c[k] += ${total}(3);
        coopMatStore(${matrix('int', 'Accumulator')}(c), words, 0, 16, ${COLUMNS});
      }`;
    const inputs = Int32Array.from([a, b, c].flatMap((element) => range(320, element)));
    const expected = range(256, (k) => {
      const [row, column] = [k % 16, k >> 4];
      return 2 * (2 * sum(range(16, (j) => a(16 * row + j) * b(16 + 16 * column + j))) + c(20 * row + column)) + 2;
    });
    for (const target of targets) {
      const check = (form) => {
        const words = new Int32Array(256);
        dispatch(form, { bindings: [[words, inputs]] });
        expect([...words]).toEqual(expected);
      };
      inGlsl('compute', source(target.waveSize), check, [target]);
    }
  });

  it('saturate a sum if they are asked to', () => {
    const source = `#extension GL_KHR_cooperative_matrix : require
      layout(local_size_x = 64) in;
      layout(binding = 0, std430) buffer Out { int words[]; };
      #define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, use>
      void main() {
        coopMatStore(coopMatMulAdd(MATRIX(int8_t, gl_MatrixUseA)(-3), MATRIX(int8_t, gl_MatrixUseB)(-5),
          MATRIX(int, gl_MatrixUseAccumulator)(0x7fffffF0), gl_MatrixOperandsSaturatingAccumulation), words, 0, 16, ${ROWS});
      }`;
    const check = (form) => {
      const words = new Int32Array(256);
      dispatch(form, { bindings: [[words]] });
      expect([...words]).toEqual(range(256, () => 2 ** 31 - 1));
    };
    inGlsl('compute', source, check, targets);
  });
});
