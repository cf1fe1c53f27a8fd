import { describe, expect, test } from 'vitest';
import * as glsl from '../../src/entries/glsl.ts';
import * as sinter from '../../src/entries/index.ts';
import * as spirv from '../../src/entries/spirv.ts';
import * as wgsl from '../../src/entries/wgsl.ts';

const WGSL = '@fragment fn main() -> @location(0) vec4f { return vec4f(1); }';
const GLSL = 'void main() { gl_FragColor = vec4(1); }';
const PROGRAM = { vertex: 'void main() { gl_Position = vec4(1); }', fragment: GLSL };
const SPIRV = sinter.compile(WGSL, { to: 'spirv' }).code;

const WRONG_FOR_CHECK = [
  { from: 1 },
  { to: null },
  { fileName: 1 },
  { stage: 0 },
  { entryPoint: ['main'] },
  { include: {} },
  { overrides: [1] },
  { overrides: new Map([['gain', 1]]) },
  { overrides: { gain: '1' } },
  { defines: 'RED' },
  { defines: { RED: undefined } },
  { defines: { RED: {} } },
];

const WRONG_FOR_COMPILE = [
  ...['mangle', 'runtimeMacros', 'sourceMap', 'fastMath', 'dropUnusedBindings', 'verify', 'skipSet']
    .concat('remapDepth', 'robust', 'debug', 'singleLevel', 'unroll', 'group', 'onTime', 'onPrint')
    .map((name) => ({ [name]: 'false' })),
  ...['optimize', 'minify', 'samplerSuffix', 'uniformBlock', 'uniformLayout', 'flipY', 'provokingVertex']
    .concat('spirvVersion', 'locations', 'bindings', 'fileNames')
    .map((name) => ({ [name]: 1 })),
  ...['keepNames', 'workarounds', 'skipPasses', 'printAfter', 'singleLevel', 'transformFeedbackVaryings'].flatMap(
    (name) => [{ [name]: 'name' }, { [name]: [1] }, { [name]: new Set(['name']) }],
  ),
  { keepNames: /name/ },
  { locations: { position: '0' } },
  { bindings: { map: 1 } },
  { bindings: { map: { binding: '1' } } },
  { fileNames: { vertex: 1 } },
];

function expectTypeError(call, options) {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(Object.keys(options)[0]);
}

describe('an option of the wrong type is a TypeError that names it', () => {
  const entries = [
    [sinter, WGSL, {}],
    [wgsl, WGSL, {}],
    [glsl, GLSL, { stage: 'fragment' }],
    [spirv, SPIRV, {}],
  ];

  test.each(WRONG_FOR_CHECK)('%o', (options) => {
    for (const [{ compile, check, reflect }, source, needed] of entries) {
      for (const call of [compile, check, reflect])
        expectTypeError(() => call(source, { ...needed, ...options }), options);
    }
  });

  test.each([...WRONG_FOR_COMPILE, { defines: [] }, { to: 1 }])('%o, in compiling and linking', (options) => {
    for (const [{ compile }, source, needed] of entries)
      expectTypeError(() => compile(source, { ...needed, ...options }), options);
    for (const { link } of [sinter, glsl]) expectTypeError(() => link(PROGRAM, options), options);
    expectTypeError(() => sinter.reflect(WGSL, options), options);
  });

  test.each([['wgsl'], [null], [[]]])('the options are %j', (options) => {
    for (const [{ compile, check, reflect }, source] of entries)
      for (const call of [compile, check, reflect]) expect(() => call(source, options)).toThrow(TypeError);
  });
});

test.each([
  { stage: 'pixel' },
  { minify: 'all' },
  { unroll: 1.5 },
  { group: -1 },
  { flipY: 'texture' },
  { to: 'glsl', flipY: 'up' },
  { to: 'glsl', provokingVertex: 'last' },
])('%j has the right type, so is a RangeError', (options) => {
  expect(() => sinter.compile(WGSL, options)).toThrow(RangeError);
});

test('an option may be undefined, and an object of macros may have no prototype', () => {
  const defines = Object.assign(Object.create(null), { RED: 1 });
  const source = 'void main() { gl_FragColor = vec4(RED); }';
  expect(glsl.compile(source, { stage: 'fragment', minify: undefined, defines }).code).toContain('vec4(1');
});

test('every route takes the options that leave a choice to the host', () => {
  const choices = { flipY: 'none', provokingVertex: 'either', singleLevel: true };
  for (const [from, source] of Object.entries({ wgsl: WGSL, glsl: GLSL, spirv: SPIRV })) {
    for (const to of ['wgsl', 'glsl', 'spirv', 'ir']) {
      const route = { from, to, stage: 'fragment' };
      expect(sinter.compile(source, { ...route, ...choices }).code).toEqual(sinter.compile(source, route).code);
    }
  }
});

describe.each([
  [
    'wgsl',
    `@fragment fn main(@location(0) at: vec4f) -> @location(0) vec4f {
      let myWave = sin(at); let myTide = cos(at); let other = tan(at);
      return myWave * myWave + myTide * myTide + other * other + myWave * myTide * other;
    }`,
  ],
  [
    'glsl',
    `precision highp float; varying vec4 at;
    void main() {
      vec4 myWave = sin(at), myTide = cos(at), other = tan(at);
      gl_FragColor = myWave * myWave + myTide * myTide + other * other + myWave * myTide * other;
    }`,
  ],
])('a pattern in keepNames, for %s', (from, source) => {
  const keptBy = (...keepNames) => {
    const { code } = sinter.compile(source, { from, stage: 'fragment', minify: true, keepNames });
    expect(sinter.check(code, { from, stage: 'fragment' })).toEqual([]);
    return ['myWave', 'myTide', 'other'].filter((name) => code.includes(name));
  };

  test.each([/^my/, /^my/g, /my/y, /^MY/i])('%s spares every name that it matches', (pattern) => {
    expect(keptBy(pattern)).toEqual(['myWave', 'myTide']);
    expect(pattern.lastIndex).toBe(0);
  });

  test('goes with plain names', () => expect(keptBy(/Tide$/, 'other')).toEqual(['myTide', 'other']));
  test('may match everything', () => expect(keptBy(/.*/)).toEqual(['myWave', 'myTide', 'other']));
});
