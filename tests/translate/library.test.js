// GLSL with no stage becomes WGSL functions. tests/oracles/toys-and-libraries.test.js runs some beside WebGL.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { describe, expect, it } from 'vitest';
import { check, compile } from '../../src/entries';
import { refusalOf } from '../support/refusals.js';

const translate = (source, options) => compile(source, { from: 'glsl', to: 'wgsl', verify: true, ...options });
const headsOf = ({ code }) => code.match(/\bfn [^{]*/g).map((head) => head.trim());

const NOISE = `struct Cell { vec2 at; };
const float WEIGHTS[3] = float[](0.5, 0.3, 0.2);
float seed = 1.0;
float hash(vec2 p) { return fract(dot(p, vec2(0.3, 0.7)) * seed); }
float noise(float x) { return hash(vec2(x)); }
float noise(Cell cell, int octave) { return WEIGHTS[octave] * hash(cell.at); }
float noise(float[2] xs) { return noise(xs[0]); }
float noise() { return seed++; }`;

describe('names', () => {
  it("are the source's, with the types of an overload's parameters", () => {
    expect(translate(NOISE).functions).toEqual({
      'hash(vec2)': 'hash',
      'noise(float)': 'noise_float',
      'noise(Cell, int)': 'noise_Cell_int',
      'noise(float[2])': 'noise_float_2',
      'noise()': 'noise',
    });
  });

  it('do not include a function that stands in for a builtin', () => {
    expect(translate('mat3 undo(mat3 m) { return inverse(m); }').functions).toEqual({ 'undo(mat3)': 'undo' });
  });

  it('stay apart where a suffix makes two alike', () => {
    const { functions } = translate('void f_int() {} void f(int i) {} void f(bool b) {}');
    expect(Object.values(functions)).toEqual(['f_int', 'f_int_', 'f_bool']);
  });

  it("never hide one of WGSL's own, whether the library needs it or not", () => {
    const result = translate('float saturate(float step, float target, float position) { return step; }');
    expect(result.functions).toEqual({ 'saturate(float, float, float)': 'saturate_1' });
    expect(headsOf(result)).toEqual(['fn saturate_1(step_1: f32, target_1: f32, position: f32) -> f32']);
  });
});

describe('signatures', () => {
  const source = `void f(float unused, inout vec3 both, out int result, sampler2D map, float written) {
    written *= 2.0;
    both += texture(map, vec2(written)).rgb;
  }
  vec3 g(sampler2D map) { vec3 v; int i; f(1.0, v, i, map, 2.0); return v; }`;

  it.each([{ optimize: 'none' }, {}, { optimize: 'size' }, { minify: true, mangle: true }])(
    'stay with %o',
    (options) => {
      expect(headsOf(translate(source, options)).map((head) => head.replaceAll(' ', ''))).toEqual([
        'fng(map:texture_2d<f32>,map_sampler:sampler)->vec3f',
        'fnf(unused:f32,both:ptr<function,vec3f>,result:ptr<function,i32>,map:texture_2d<f32>,map_sampler:sampler,written:f32)',
      ]);
    },
  );

  it("start an out parameter at zero, whatever the caller's variable holds", () => {
    expect(translate(source).code).toContain('*result = 0');
  });

  it('take apart a struct or an array that holds samplers', () => {
    const result = translate(`struct Layer { sampler2D map; float scale; };
      vec4 f(Layer layer, samplerCube[2] skies) { return texture(layer.map, vec2(layer.scale)) + texture(skies[1], vec3(1)); }`);
    expect(
      headsOf(result)[0]
        .match(/\w+(?=:)/g)
        .join(' '),
    ).toBe('layer_map layer_map_sampler layer_scale skies_0 skies_0_sampler skies_1 skies_1_sampler');
  });
});

describe('the option functions', () => {
  it('keeps what they call and name, and puts the function first', () => {
    const { code, functions } = translate(NOISE, { functions: ['noise_Cell_int'] });
    expect(Object.values(functions)).toEqual(['hash', 'noise_Cell_int']);
    expect(code.match(/^\S+ \w+/gm)).toEqual(['fn noise_Cell_int', 'fn hash', 'struct Cell', 'var<private> seed']);
  });

  it('takes every overload by the name in the source', () => {
    expect(Object.keys(translate(`${NOISE} void other() {}`, { functions: ['noise'] }).functions)).toHaveLength(5);
  });

  it('takes functions out of a shader', () => {
    const shader = `uniform float time; out vec4 colour; ${NOISE} void main() { colour = vec4(noise(time)); }`;
    expect(translate(shader, { functions: ['hash'] }).code).not.toMatch(/main|time|colour/);
    expect(() => translate(shader)).toThrow(/needs a stage/);
  });

  it.each([
    [{ functions: ['nois'] }, "there is no function 'nois'"],
    [{ functions: ['noise'], stage: 'fragment' }, 'only to GLSL with no stage'],
    [{ to: 'spirv' }, 'needs a stage'],
  ])('is held to the library, as in %o', (options, message) => {
    expect(() => translate(NOISE, options)).toThrow(RangeError);
    expect(() => translate(NOISE, options)).toThrow(message);
  });
});

describe('the version', () => {
  it.each([
    'uint f(highp usampler3D map, sampler2DArray other) { return texelFetch(map, ivec3(0), 0).x; }',
    'float round(float x) { return floor(x + 0.5); } vec4 f(sampler2D map) { return texture2D(map, vec2(round(0.2))); }',
    '#version 450\nfloat f(int i) { return i; }',
  ])('is the one that suits %s', (source) => {
    expect(translate(source).warnings).toEqual([]);
  });

  it.each(['texture', 'texture2D'])('is the one that gets furthest with %s, for errors', (lookup) => {
    const source = `vec4 f(sampler2D map) { return ${lookup}(map, vec2(0)) * typo; }`;
    expect(check(source, { from: 'glsl', to: 'wgsl' })).toMatchObject([{ message: "'typo' is not declared" }]);
  });
});

describe('what belongs to a shader', () => {
  it('is a binding if it is a uniform that is used', () => {
    const source = 'uniform float unused, time; uniform sampler2D map; vec4 f() { return texture(map, vec2(time)); }';
    expect(translate(source, { group: 2 }).reflection.glsl).toMatchObject({
      uniformBlock: { group: 2, binding: 0, uniforms: [{ name: 'time' }] },
      samplers: [{ name: 'map', texture: { binding: 1 } }],
    });
  });

  it.each([
    ['float f() { return gl_FragCoord.x; }', "'f' uses 'gl_FragCoord'"],
    ['float f() { return gl_DepthRange.far; }', "'f' uses 'gl_DepthRange'"],
    ['varying vec2 uv; vec2 f() { return uv; }', "'f' uses 'uv'"],
    ['out vec4 colour; void f() { colour = vec4(1); }', "'f' uses 'colour'"],
    ['uniform float time; float now = time; float f() { return now; }', "the value of 'now' must be a constant"],
    ['#version 450\nfloat a = 1.0; float b = a; float f() { return b; }', "the value of 'b' must be a constant"],
    ['float map(vec3 p); float f() { return map(vec3(0)); }', "'map' has no body"],
  ])('is refused in %s', (source, message) => {
    expect(() => translate(source)).toThrow(message);
  });

  it('is no obstacle to the other functions', () => {
    const source = 'float f(vec2 at) { return at.x; } float f() { return f(gl_FragCoord.xy); }';
    expect(translate(source, { functions: ['f_vec2'] }).functions).toEqual({ 'f(vec2)': 'f_vec2' });
  });

  it('may be a discard, which ends the loops after it', () => {
    const { code } = translate('float f(float x) { if (x < 0.0) discard; while (x != 0.0) x -= 1.0; return x; }');
    expect(code).toContain('while !discarded');
  });
});

describe('what only the host knows', () => {
  it.each(['float f(float x) { return dFdy(x); }', 'void f(inout float x) { x = dFdy(x); }'])(
    'is the Y of %s',
    (source) => {
      expect(refusalOf(() => translate(source)).help).toContain('flipY');
      expect(translate(source, { flipY: 'canvas' }).code).toContain('-dpdy(');
      expect(translate(source, { flipY: 'texture' }).code).not.toContain('-dpdy(');
      expect(translate(source, { flipY: 'uniform' }).code).toContain('uniforms.sinterFlipSign');
    },
  );

  it('is not the Y of a slope whose sign is lost', () => {
    expect(translate('float f(float x) { return abs(dFdy(x)); }').code).toContain('abs(dpdy(x))');
  });

  it('is the levels of a shadow texture that is passed in', () => {
    const source = 'float f(sampler2DShadow map, float level) { return textureLod(map, vec3(0), level); }';
    expect(refusalOf(() => translate(source)).help).toContain('singleLevel');
    expect(translate(source, { singleLevel: ['map'] }).code).toContain('textureSampleCompareLevel');
  });
});

it('a directive stays above the functions', () => {
  const source = 'vec4 f(sampler2D map, vec2 uv) { if (dFdx(uv.x) > 0.0) return texture(map, uv); return vec4(0); }';
  expect(translate(source).code).toMatch(/^diagnostic\(off, derivative_uniformity\);\s+fn f/);
});

it('a source map leads from each function to its source', () => {
  const { code, map } = translate(NOISE, { sourceMap: true });
  const line = code.split('\n').findIndex((text) => text.startsWith('fn hash')) + 1;
  expect(originalPositionFor(new TraceMap(map), { line, column: 3 })).toMatchObject({ line: 4, column: 6 });
});
