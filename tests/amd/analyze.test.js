import { describe, expect, test } from 'vitest';
import { compile } from '../../src/entries';
import { analyze, GPUS, ShaderError } from '../../src/entries/amd';

const analyzeOne = (source, options) => analyze(source, { verify: true, ...options })[0];

/** Holds that many values at once: each is read before any is used. */
const holding = (count, { shared = 0, size = 64 } = {}) => `
@group(0) @binding(0) var<storage, read_write> data: array<u32, 65536>;
${shared ? `var<workgroup> tile: array<u32, ${shared / 4}>;` : ''}
@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) i: u32) {
  ${Array.from({ length: count }, (_, n) => `let v${n} = data[(i & 63) * 2 + ${n * 256}];`).join('\n')}
  storageBarrier();
  ${shared ? 'data[i] = tile[i];' : ''}
  data[0] = ${Array.from({ length: count }, (_, n) => `v${n}`).join(' ^ ')};
}`;

const SHADED = `@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
  let base = textureSample(image, linear, uv);
  let detail = textureSample(image, linear, uv * 8.0);
  let dirt = textureSample(image, linear, uv * 3.0);
  return base * detail - dirt;
}
@vertex fn place(@location(0) at: vec4f) -> @builtin(position) vec4f { return at; }`;

test('tells of each entry point, or of the one that is asked for', () => {
  expect(analyze(SHADED)).toMatchObject([
    { entry: 'shade', stage: 'fragment', gpu: 'navi21', waveSize: 64 },
    { entry: 'place', stage: 'vertex' },
  ]);
  expect(analyze(SHADED, { entryPoint: 'place' })).toEqual(analyze(SHADED).slice(1));
  expect(analyze('fn helper() {}')).toEqual([]);
});

test('gives the same statistics for a shader and for its SPIR-V', () => {
  const { code } = compile(SHADED, { to: 'spirv', optimize: 'none' });
  const statistics = (analyses) => analyses.map((analysis) => analysis.statistics);
  expect(statistics(analyze(code, { from: 'spirv' }))).toEqual(statistics(analyze(SHADED)));
});

test('reads GLSL', () => {
  const source =
    'precision mediump float; uniform vec4 tint; varying vec4 colour; void main() { gl_FragColor = tint * colour; }';
  expect(analyzeOne(source, { from: 'glsl', stage: 'fragment' })).toMatchObject({
    entry: 'main',
    occupancy: { waves: 16, maxWaves: 16 },
  });
});

test('keeps nothing from one call to the next', () => {
  const first = analyze(SHADED, { graph: true });
  analyze(holding(80), { gpu: 'raven' });
  expect(() => analyze('override n: u32; @compute @workgroup_size(n) fn main() {}')).toThrow(ShaderError);
  expect(analyze(SHADED, { graph: true })).toEqual(first);
});

describe('pressure', () => {
  const { pressure, statistics } = analyzeOne(SHADED);

  test('peaks at the line that adds the last value, and names what is live there', () => {
    expect(pressure.peak).toMatchObject({ line: 6, vgprs: 12 });
    expect(pressure.peak.values.filter(({ vgprs }) => vgprs > 0)).toEqual([
      { name: 'base', line: 4, vgprs: 4, sgprs: 0 },
      { name: 'detail', line: 5, vgprs: 4, sgprs: 0 },
      { name: 'dirt', line: 6, vgprs: 4, sgprs: 0 },
    ]);
  });

  test('has each line that has code, in order', () => {
    const lines = pressure.lines.map(({ line }) => line);
    expect(lines).toEqual(expect.arrayContaining([4, 5, 6, 7]));
    expect(lines).toEqual(lines.toSorted((a, b) => a - b));
    expect(Math.max(...pressure.lines.map(({ vgprs }) => vgprs))).toBe(statistics.pre_sched_vgprs);
  });

  test('is the same with a BOM and CRLF', () => {
    expect(analyzeOne(`\uFEFF${SHADED.replaceAll('\n', '\r\n')}`).pressure).toEqual(pressure);
  });

  test('prefers the names that the code gives to loads and builtins', () => {
    const names = analyzeOne(holding(8).replace('data[0] =', 'data[i] =')).pressure.peak.values.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['i', 'v0', 'v1', 'v2']));
  });

  test('adds up', () => {
    const { peak } = analyzeOne(holding(50)).pressure;
    for (const bank of ['vgprs', 'sgprs'])
      expect(peak.values.reduce((sum, value) => sum + value[bank], 0)).toBe(peak[bank]);
  });
});

describe('occupancy', () => {
  test.each([
    ['raven', 64, 10, 3, 64],
    ['navi21', 64, 16, 7, 64],
    ['navi21', 32, 16, 12, 64],
    ['gfx1100', 64, 16, 10, 60],
    ['gfx1100', 32, 16, 16, undefined],
    ['gfx1200', 64, 16, 10, 60],
  ])('of 68 values on %s in wave%i', (gpu, waveSize, maxWaves, waves, nextBudget) => {
    const { occupancy, statistics } = analyzeOne(holding(68), { gpu, waveSize });
    expect(statistics.pre_sched_vgprs).toBe(68);
    expect(statistics.waves_per_simd).toBe(waves);
    expect(occupancy).toMatchObject({ waves, maxWaves });
    if (!nextBudget) return expect(occupancy.limit).toBeUndefined();
    expect(occupancy.limit).toBe('vgprs');
    expect(occupancy.toSave).toBe(68 - nextBudget);
  });

  test.each(GPUS.flatMap((gpu) => [68, 75, 90, 131, 200, 270].map((count) => [count, gpu])))(
    'of %i values on %s rises if it saves what it is told to, and not with one fewer',
    (count, gpu) => {
      const occupancyWith = (saved) => analyzeOne(holding(count - saved), { gpu }).occupancy;
      const { waves, toSave } = occupancyWith(0);
      expect(occupancyWith(toSave).waves).toBeGreaterThan(waves);
      expect(occupancyWith(toSave - 1).waves).toBe(waves);
    },
  );

  test.each([
    ['navi21', 32, 32],
    ['navi21', 33, 64],
    ['gfx1200', 16, 32],
    ['raven', 32, 64],
  ])('on %s, a workgroup of %i runs in waves of %i, as the driver chooses', (gpu, size, waveSize) => {
    expect(analyzeOne(holding(1, { size }), { gpu }).waveSize).toBe(waveSize);
  });

  test.each([
    ['navi21', 8192, 64, 4, 1024],
    ['navi21', 8192, 128, 8, 1024],
    ['raven', 8192, 64, 2, 1024],
    ['navi21', 65536 + 256, 64, 0, 256],
  ])('on %s with %i bytes of LDS for %i invocations', (gpu, shared, size, waves, toSave) => {
    expect(analyzeOne(holding(1, { shared, size }), { gpu }).occupancy).toMatchObject({ waves, limit: 'lds', toSave });
  });

  test('tells how many to save so that none is spilled', () => {
    const { toEndSpills } = analyzeOne(holding(270)).occupancy;
    const spills = (saved) => analyzeOne(holding(270 - saved)).statistics.spilled_vgprs;
    expect([spills(toEndSpills), spills(toEndSpills - 1) > 0]).toEqual([0, true]);
  });

  test('counts the working registers of a subgroup’s sum only where it is', () => {
    const source = `enable subgroups; ${holding(64).replace(/data\[0\] = (.*);/, 'data[0] = subgroupAdd($1);')}`;
    expect(analyzeOne(source).occupancy).toEqual(analyzeOne(holding(64)).occupancy);
  });

  test('names the scheduler where it has spent the registers', () => {
    const taps = Array.from({ length: 24 }, (_, i) => `sum = sum * 0.9 + textureSample(image, linear, uv + ${i}.5);`);
    const held = Array.from({ length: 6 }, (_, i) => `let h${i} = textureSample(image, linear, uv * ${i + 2}.0);`);
    const source = SHADED.replace(
      /let base[\s\S]*dirt;/,
      `${held.join('')} var sum = vec4f(); ${taps.join('')} return sum * h0 * h1 * h2 * h3 * h4 * h5;`,
    );
    const { statistics, occupancy } = analyzeOne(source);
    expect(statistics.pre_sched_vgprs).toBeLessThanOrEqual(40);
    expect(occupancy).toMatchObject({ waves: 10, limit: 'scheduler', toSave: statistics.pre_sched_vgprs - 28 });
    const h6 = 'let h6 = textureSample(image, linear, uv * 9.0); let h7 = textureSample(image, linear, uv * 11.0);';
    const larger = analyzeOne(source.replace('var sum', `${h6} var sum`).replace('* h5', '* h5 * h6 * h7'));
    const live = larger.statistics.pre_sched_vgprs;
    expect(larger.occupancy).toMatchObject({ waves: 10, limit: 'vgprs', toSave: live - 28, toFit: live - 40 });
  });
});

describe('overrides', () => {
  const source = `override size = 64u; override words: u32;
    var<workgroup> tile: array<u32, words>;
    @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(size * 2) fn main(@builtin(local_invocation_index) i: u32) { out = tile[i]; }`;

  test('take their defaults, or what they are given', () => {
    expect(analyzeOne(source, { overrides: { words: 256 } })).toMatchObject({
      workgroupSize: 128,
      statistics: { lds_size: 1024 },
    });
    expect(analyzeOne(source, { overrides: { words: 256, size: 8 } }).workgroupSize).toBe(16);
  });

  test('need a value', () => {
    expect(() => analyze(source)).toThrow(/^1:\d+: this override has no value/);
  });
});

describe('refuses', () => {
  test.each([
    ['an error in the shader', '@compute @workgroup_size(1) fn main() { let x = y; }', /^1:49: /],
    ['a workgroup that no GPU runs', '@compute @workgroup_size(64, 64) fn main() {}', /at most 1024 invocations/],
    [
      'a location past the last',
      '@fragment fn main(@location(40) x: f32) -> @location(0) f32 { return x; }',
      /32 locations/,
    ],
    ['a ninth colour target', '@fragment fn main() -> @location(8) f32 { return 1; }', /8 colour targets/],
    [
      'calls that multiply past the limit',
      `@group(0) @binding(0) var<storage, read_write> n: atomic<u32>; fn f0() { atomicAdd(&n, 1); }
       ${Array.from({ length: 30 }, (_, i) => `fn f${i + 1}() { f${i}(); f${i}(); }`).join('\n')}
       @compute @workgroup_size(1) fn main() { f30(); }`,
      /too large to analyse/,
    ],
    [
      'early returns that nest past the limit',
      `@group(0) @binding(0) var<storage, read_write> n: atomic<u32>;
       @compute @workgroup_size(1) fn main() { ${'if atomicAdd(&n, 1) > 1 { return; }'.repeat(600)} }`,
      /nest over 500 deep/,
    ],
    [
      'many values live across many branches',
      `@group(0) @binding(0) var<storage, read_write> n: atomic<u32>;
       @compute @workgroup_size(1) fn main() {
         ${Array.from({ length: 1800 }, (_, i) => `let v${i} = atomicAdd(&n, 1);`).join('')}
         ${Array.from({ length: 1800 }, (_, i) => `if v${i} > 1 { atomicAdd(&n, 1); }`).join('')}
       }`,
      /live across thousands of branches/,
    ],
    [
      'a copy of a huge array',
      `@group(0) @binding(0) var<storage, read_write> a: array<array<f32, 4000000>, 2>;
       @compute @workgroup_size(1) fn main() { a[0] = a[1]; }`,
      /^2:\d+: the shader is too large/,
    ],
  ])('%s', (_, source, message) => {
    expect(() => analyze(source)).toThrow(ShaderError);
    expect(() => analyze(source)).toThrow(message);
  });

  test.each([{ gpu: 'navi99' }, { waveSize: 16 }, { gpu: 'raven', waveSize: 32 }, { sink: true }])(
    'the options %j',
    (options) => {
      expect(() => analyze(SHADED, options)).toThrow(RangeError);
    },
  );
});

test('reports nothing that needs final code for raven', () => {
  const analysis = analyzeOne(SHADED, { gpu: 'raven', assembly: true });
  expect(Object.keys(analysis.statistics).sort()).toEqual([
    'instructions',
    'lds_size',
    'pre_sched_sgprs',
    'pre_sched_vgprs',
    'scratch_size',
    'waves_per_simd',
  ]);
  expect(analysis.assembly).toBeUndefined();
});
