import { describe, expect, it } from 'vitest';
import * as sinter from '../../src/entries';
import * as checker from '../../src/entries/check';
import * as glsl from '../../src/entries/glsl';
import * as spirv from '../../src/entries/spirv';
import * as wgsl from '../../src/entries/wgsl';

const WGSL = `@group(0) @binding(0) var<uniform> tint: vec4f;
@fragment fn main() -> @location(0) vec4f { let twice = 2.0; return tint * twice; }`;
const vertex = 'attribute vec4 at; varying vec4 unread; void main() { unread = at; gl_Position = at; }';
const fragment = 'precision highp float; uniform vec4 tint; void main() { gl_FragColor = tint * (1. + 1.); }';

describe.each([
  ['wgsl', wgsl, WGSL, 'fn', {}],
  ['glsl', glsl, fragment, 'void', { stage: 'fragment' }],
  ['spirv', spirv, sinter.compile(WGSL, { to: 'spirv' }).code, new Uint32Array(8), {}],
])('sinter/%s', (from, entry, source, broken, options) => {
  it.each([{}, { minify: true }, { to: 'ir' }])('compiles as sinter does with %o', (more) => {
    expect(entry.compile(source, { ...options, ...more })).toEqual(
      sinter.compile(source, { ...options, ...more, from }),
    );
  });

  it('checks and reflects as sinter does', () => {
    expect(entry.check(broken, options)).toEqual(sinter.check(broken, { ...options, from }));
    expect(entry.check(broken, options)).not.toEqual([]);
    expect(entry.reflect(source, options)).toEqual(sinter.reflect(source, { ...options, from }));
  });

  it('throws for a bad shader', () => {
    expect(() => entry.compile(broken, options)).toThrow(entry.ShaderError);
  });

  it('refuses another language', () => {
    const other = from === 'wgsl' ? 'glsl' : 'wgsl';
    expect(() => entry.compile(source, { ...options, to: other })).toThrow(/carries one language/);
    expect(() => entry.check(source, { ...options, from: other })).toThrow(/carries one language/);
  });
});

it('sinter/check checks and reflects as sinter does, and takes only WGSL', () => {
  expect(checker.check('fn')).toEqual(sinter.check('fn'));
  expect(checker.reflect(WGSL)).toEqual(sinter.reflect(WGSL));
  expect(() => checker.reflect('fn')).toThrow(checker.ShaderError);
  expect(() => checker.check(fragment, { from: 'glsl' })).toThrow('sinter/check carries one language');
});

it('sinter/glsl links as sinter does', () => {
  expect(glsl.link({ vertex, fragment })).toEqual(sinter.link({ vertex, fragment }));
});

it("takes the errors of another entry's copy of ShaderError, and no others", () => {
  const foreign = Object.assign(new Error(), { name: 'ShaderError', diagnostics: [] });
  expect(foreign instanceof sinter.ShaderError).toBe(true);
  expect(new Error() instanceof sinter.ShaderError).toBe(false);
});
