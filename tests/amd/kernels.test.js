// Halves, loops that are peeled or hoisted from, and merged accesses, on the wave simulator.
import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { MAX_ROUNDS } from '../../src/pipeline/runner';
import { fault } from '../support/faults.js';
import { fromHalf, toHalf } from '../support/wave/bits.js';
import { inGlsl } from '../support/wave/glsl.js';
import { dispatch, inEveryForm, TARGETS } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

const LANES = 12;
const sum = (count, term) => range(Math.max(count, 0), term).reduce((a, b) => a + b, 0);

describe('halves', () => {
  /** Small enough for every result to be exact. */
  const halfAt = (k) => (((k * k + 5 * k) % 13) - 6) / 2;
  const clamp = (x) => Math.min(Math.max(x, 0), 1);

  it.each([
    ['a * b.wzyx + u.yxxw', (a, b, u, c) => a[c] * b[3 - c] + u[[1, 0, 0, 3][c]]],
    ['-a.yyzz * u.w - abs(b)', (a, b, u, c) => -a[1 + (c >> 1)] * u[3] - Math.abs(b[c])],
    ['f16vec4(a.w, -b.x, -a.y, 2) + f16vec4(1, 0.5, 3, -1)', (a, b, _, c) => [a[3] + 1, 0.5 - b[0], 3 - a[1], 1][c]],
    ['clamp(a * 0.25hf - b.zwxy, 0.0hf, 1.0hf)', (a, b, _, c) => clamp(a[c] / 4 - b[c ^ 2])],
    ['max(min(a, -u), b.yxwz)', (a, b, u, c) => Math.max(Math.min(a[c], -u[c]), b[c ^ 1])],
    ['fma(f16vec4(3), f16vec4(0.5), a)', (a, _b, _u, c) => 1.5 + a[c]],
    ['a + (0.5hf + mix(f16vec4(2), a, f16vec4(-1)))', () => 4.5],
    ['u * u.wzyx + u.y', (_a, _b, u, c) => u[c] * u[3 - c] + u[1]],
    ['mix(a, b, lessThan(a.wzyx, u))', (a, b, u, c) => (a[3 - c] < u[c] ? b[c] : a[c])],
    ['a.x > b.y ? a.zwxy : u', (a, b, u, c) => (a[0] > b[1] ? a[c ^ 2] : u[c])],
    ['f16vec4(vec4(a) * -vec4(u).yzwx + abs(vec4(b)))', (a, b, u, c) => -a[c] * u[(c + 1) & 3] + Math.abs(b[c])],
    [
      'f16vec4(dot(a, b) + u.z, floor(a.y), sign(b.w), fract(b.y))',
      (a, b, u, c) =>
        [sum(4, (k) => a[k] * b[k]) + u[2], Math.floor(a[1]), Math.sign(b[3]), b[1] - Math.floor(b[1])][c],
    ],
    ['f16vec4(ivec4(a.wzyx) + ivec4(i16vec4(u)))', (a, _, u, c) => Math.trunc(a[3 - c]) + Math.trunc(u[c])],
    [
      'f16vec4(a[i & 3], u[i & 3], b.yz) * f16vec4(2, 3, 2, 3)',
      (a, b, u, c, i) => [a[i & 3], u[i & 3], b[1], b[2]][c] * (2 + (c & 1)),
    ],
    [
      'turned(a, b, i % 3)',
      (a, b, _, c, i) => range(i % 3).reduce((v) => range(4, (k) => v[(k + 1) & 3] + b[k]), a)[c],
    ],
  ])('compute %s', (expression, value) => {
    const source = `layout(local_size_x = ${LANES}) in;
      layout(binding = 0, std430) buffer Out { f16vec4 results[]; };
      layout(binding = 1, std430) readonly buffer In { f16vec4 inputs[]; };
      f16vec4 turned(f16vec4 v, f16vec4 by, uint turns) { for (uint k = 0; k < turns; k++) v = v.yzwx + by; return v; }
      void main() {
        uint i = gl_LocalInvocationIndex;
        f16vec4 a = inputs[i], b = inputs[i + 1], u = inputs[20];
        results[i] = ${expression};
      }`;
    const vectorAt = (i) => range(4, (c) => halfAt(4 * i + c));
    const expected = range(LANES).flatMap((i) =>
      range(4, (c) => value(vectorAt(i), vectorAt(i + 1), vectorAt(20), c, i) + 0),
    );
    inGlsl('compute', source, (form) => {
      const results = new Uint16Array(4 * LANES);
      dispatch(form, { bindings: [[results, Uint16Array.from(range(84, halfAt).map(fromHalf))]] });
      expect([...results].map((half) => toHalf(half) + 0)).toEqual(expected);
    });
  });
});

describe('a kernel', () => {
  const at = (k) => (k * k + 3 * k) % 17;
  const firstFrom = (i, holds) => range(40).find((k) => holds(at(i + k), k));

  it.each([
    ['for (int k = 0; k < min(i, 4); k++) w += data[i + k];', (i) => sum(Math.min(i, 4), (k) => at(i + k))],
    [
      'for (int k = 0; k <= min(i - 3, 4); k += 2) w += k + 1;',
      (i) => sum(5, (k) => (k % 2 === 0 && k <= i - 3 ? k + 1 : 0)),
    ],
    ['for (; w < 5 && data[i + w] > 3; w++);', (i) => firstFrom(i, (x, k) => k >= 5 || x <= 3)],
    ['do w++; while (data[i + w] > 1 && w < 4);', (i) => firstFrom(i, (x, k) => k > 0 && (k >= 4 || x <= 1))],
    [
      'for (int k = 0; k < 6 && k < i; k++) { if (data[k] == 10) continue; w += k; }',
      (i) => sum(Math.min(i, 6), (k) => (at(k) === 10 ? 0 : k)),
    ],
    [
      'int a[4] = int[](i, 2, data[i], 4); for (int k = 0; k < i; k++) w += k < 4 ? a[k] : 100;',
      (i) => sum(i, (k) => [i, 2, at(i), 4][k] ?? 100),
    ],
    [
      'int a[4] = int[](i, 2, data[i], 4); for (int k = 0; k < i % 5; k++) w += a[k];',
      (i) => sum(i % 5, (k) => [i, 2, at(i), 4][k]),
    ],
    [
      'int a[4] = int[](i, 2, data[i], 4); for (int k = 0; k < i; k += 3) w += a[k & 3] + (k < 4 ? a[k] : 0);',
      (i) => sum(i, (k) => (k % 3 ? 0 : [i, 2, at(i), 4][k & 3] * (k < 4 ? 2 : 1))),
    ],
    [
      'int a[4] = int[](i, 2, data[i], 4); for (int k = 0; k < 25 * i; k++) if (uint8_t(k) < 4) w += a[uint8_t(k)];',
      (i) => sum(25 * i, (k) => [i, 2, at(i), 4][k & 255] ?? 0),
    ],
    [
      'int a[4] = int[](i, 2, data[i], 4); for (int k = 0; k < i; k++) { if (k >= 4) { k = 0; i -= 4; } if (k < 4) w += a[k]; }; i = int(gl_LocalInvocationIndex);',
      (i) => sum(i, (k) => [i, 2, at(i), 4][k & 3]),
    ],
    [
      'for (int k = 0; k < i; k++) { w += 100 / data[1] + subgroupAdd(1) + data[i] * 3; }',
      (i) => sum(i, (k) => 25 + (LANES - 1 - k) + 3 * at(i)),
    ],
    [
      'do { w += subgroupBroadcastFirst(i) + int(subgroupBallot(true).x & 7) + 1; } while (w < i);',
      (i) => {
        let [w, active] = [0, range(LANES)];
        while (active.includes(i)) {
          w += active[0] + sum(3, (k) => (active.includes(k) ? 1 << k : 0)) + 1;
          active = active.filter((lane) => w < lane);
        }
        return w;
      },
    ],
    [
      'if (i == 3) own[i] = w = 5 * i; else if (i != 4) w = i; else own[i] = w = -i;',
      (i) => (i === 3 ? 15 : i === 4 ? -4 : i),
    ],
    [
      'int x = (i - 5) * 0x12345678; w = (x << 16 >> 24) + 3 * (x << 16 >> 16) + 5 * (x << 24 >> 16) + 7 * (x << 4 >> 24);',
      (i) => {
        const x = Math.imul(i - 5, 0x12345678);
        return ((x << 16) >> 24) + 3 * ((x << 16) >> 16) + 5 * ((x << 24) >> 16) + 7 * ((x << 4) >> 24);
      },
    ],
    ['int k = 0; while (k < i) k += data[1]; w = k * 3 + int(k > 4);', (i) => 12 * Math.ceil(i / 4) + (i > 4)],
    [
      'float x = data[i], y = data[i + 1]; w = int(dot(vec3(x, y, 2), vec3(y, y, x)) + float(i));',
      (i) => at(i + 1) * (at(i) + at(i + 1)) + 2 * at(i) + i,
    ],
    [
      'own[4 * i] = 1; own[4 * i + data[0] + 1] = 2; own[4 * i + 1] += 3; own[4 * i + 2] = 4; w = own[4 * i] + 10 * own[4 * i + 1] + 100 * own[4 * i + 2];',
      () => 451,
    ],
    [
      'int x = own[4 * i + 1]; own[4 * i] = 7; atomicAdd(own[4 * i], 1); own[4 * i + 1] = 5; w = x + own[4 * i];',
      () => 8,
    ],
    ['own[4 * i] = 1; own[4 * i + 1] = 2; own[4 * i] = 3; w = own[4 * i + data[0]];', () => 3],
    [
      'lds[i] = i; lds[i + 64] = 2 * i; lds[i + 16] = 3; barrier(); w = lds[11 - i] + lds[75 - i] + lds[i + 16];',
      (i) => 3 * (11 - i) + 3,
    ],
    [
      'bytes[4 * i + 1] = int8_t(-i); bytes[4 * i + 2] = int8_t(5); bytes[4 * i + 3] = int8_t(i); barrier(); int j = 4 * (11 - i); w = bytes[j + 1] * 2 + bytes[j + 2] + bytes[j + 3];',
      (i) => i - 6,
    ],
    [
      'w = data[3] + data[5] + data[6] + data[10] + data[i + 2] + data[i + 4] + data[i + 3];',
      (i) => [3, 5, 6, 10, i + 2, i + 3, i + 4].map(at).reduce((a, b) => a + b),
    ],
  ])('computes %s', (body, word) => {
    const source = `layout(local_size_x = ${LANES}) in;
      layout(binding = 0, std430) buffer Out { int words[${LANES}]; int own[]; };
      layout(binding = 1, std430) readonly buffer In { int data[]; };
      shared int lds[80];
      shared int8_t bytes[48];
      void main() { int i = int(gl_LocalInvocationIndex), w = 0; ${body} words[i] = w; }`;
    inGlsl('compute', source, (form) => {
      const words = new Int32Array(5 * LANES);
      dispatch(form, { bindings: [[words, Int32Array.from(range(64, at))]] });
      expect([...words.subarray(0, LANES)]).toEqual(range(LANES, word));
    });
  });
});

it.each(['k < count', 'k < 1024 && data[k] > 0', 'k < min(count, 1024)'])(
  'analyses a long loop that asks to be unrolled, though it may end early: %s',
  (test) => {
    const source = `#version 450
      #extension GL_EXT_control_flow_attributes : require
      layout(binding = 0) buffer Data { int count; float data[1024]; };
      void main() { [[unroll]] for (int k = 0; ${test}; k++) data[k] *= 2; }`;
    const [{ blocks }] = analyze(source, { from: 'glsl', stage: 'compute', graph: true });
    expect(blocks.filter(({ kinds }) => kinds.includes('loop-header'))).toHaveLength(1);
  },
);

it('reads narrow numbers at any uniform offset through the scalar unit', () => {
  const source = `layout(local_size_x = 1) in;
    layout(binding = 0, std430) buffer Out { uint words[]; };
    layout(binding = 1, std430) readonly buffer Bytes { uint8_t bytes[]; };
    layout(binding = 2, std430) readonly buffer Shorts { uint16_t shorts[]; };
    layout(push_constant) uniform Place { uint at; };
    void main() { words[0] = bytes[at]; words[1] = bytes[3 * at + 1]; words[2] = shorts[at]; words[3] = shorts[5 * at + 3]; }`;
  const [bytes, shorts] = [Uint8Array.from(range(64, (k) => 255 - k)), Uint16Array.from(range(64, (k) => 999 * k))];
  inGlsl('compute', source, (form) => {
    for (const at of range(10)) {
      const words = new Uint32Array(4);
      dispatch(form, { bindings: [[words, bytes, shorts]], immediates: Uint32Array.of(at) });
      expect([...words]).toEqual([bytes[at], bytes[3 * at + 1], shorts[at], shorts[5 * at + 3]]);
    }
  });
});

it.each([
  ['constant pairs of halves', 'h[i] = fma(f16vec2(3), f16vec2(0.5), h[i]);'],
  ['tests that are joined late', 'uint v = w[i]; if (i == 2) { if (n == 1) { w[i + 2] = 0; v = 7; } } w[i] = v + 1;'],
])('comes to an end of rewriting %s', (_, body) => {
  const source = `#version 450
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Halves { f16vec2 h[]; };
    layout(binding = 1) buffer Words { uint w[]; };
    layout(push_constant) uniform Given { uint n; };
    void main() { uint i = gl_GlobalInvocationID.x; ${body} }`;
  const passes = [];
  const onTime = (name) => passes.push(name);
  const [{ assembly }] = analyze(source, { from: 'glsl', stage: 'compute', assembly: true, onTime });
  expect(assembly.filter(({ text }) => text.startsWith('s_cbranch_scc'))).toEqual([]);
  expect(passes.filter((name) => name === 'driver-rules').length).toBeLessThan(MAX_ROUNDS);
});

describe('a shader that was once costed wrongly', () => {
  const GLSL = { from: 'glsl', stage: 'compute' };
  const mnemonics = (name, options, pattern) =>
    analyze(fault(name), { ...options, assembly: true })[0].assembly.flatMap(({ text }) => text.match(pattern) ?? []);

  it('multiplies to a high word in one instruction', () => {
    expect(mnemonics('mul-extended.comp', GLSL, /^v_mul\w+/)).toEqual(['v_mul_hi_u32']);
    const pairs = range(64, (i) => [2 ** 32 - 1 - i, 2 ** 26 * i + 7]);
    inEveryForm(fault('mul-extended.comp'), GLSL, (form) => {
      const words = Uint32Array.from(pairs.flat());
      dispatch(form, { bindings: [[words]] });
      expect([...words]).toEqual(pairs.flatMap(([x, y]) => [Number((BigInt(x) * BigInt(y)) >> 32n), y]));
    });
  });

  it('moves a vector of halves in one access each way', () => {
    expect(mnemonics('half-vector-load.wgsl', {}, /^buffer_\w+/)).toHaveLength(2);
    inEveryForm(fault('half-vector-load.wgsl'), {}, (form) => {
      const halves = Uint16Array.from(range(256, (k) => fromHalf((k % 41) - 20)));
      dispatch(form, { bindings: [[halves]] });
      expect([...halves].map(toHalf)).toEqual(range(256, (k) => ((k % 41) - 20) ** 2 + 1));
    });
  });

  it('keeps an array in registers if its loops ask to be unrolled', () => {
    expect(mnemonics('unroll-hint.comp', GLSL, /^scratch_\w+/)).toEqual([]);
    const data = range(96 * 64, (k) => (k % 9) + 2);
    const check = (form) => {
      const floats = Float32Array.from(data);
      dispatch(form, { bindings: [[floats]], immediates: Int32Array.of(2) });
      expect([...floats]).toEqual(data.map((x) => (2 * x + 1) * 3 + 1));
    };
    // Two waves of 32 would race for the first elements.
    inEveryForm(
      fault('unroll-hint.comp'),
      GLSL,
      check,
      TARGETS.filter(({ waveSize }) => waveSize === 64),
    );
  });

  it.each(['navi21', 'gfx1100', 'gfx1200'])('has more than 128 VGPRs on %s', (gpu) => {
    expect(mnemonics('many-registers.wgsl', { gpu }, /^scratch_\w+/)).toEqual([]);
  });
});
