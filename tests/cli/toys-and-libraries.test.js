import { describe, expect, it } from 'vitest';
import { check } from '../../src/entries';
import { save, sinter } from './sandbox.js';

describe('a GLSL library', () => {
  const FILES = {
    'lib/hash.glsl': 'float hash(float x) { return fract(x * 7.1); }\nfloat hash(vec2 p) { return hash(p.x + p.y); }\n',
    'noise.glsl': `#include "lib/hash.glsl"
float noise(vec2 p) { return hash(p); }
float noise() { return noise(gl_FragCoord.xy); }\n`,
    'old.glsl': 'float edge(sampler2D map, vec2 uv) { return fwidth(texture2D(map, uv).r); }\n',
  };

  it('is translated with its includes, and only as far as it is asked for', () => {
    save(FILES);
    const { status, stdout } = sinter('noise.glsl --to wgsl --function noise_vec2');
    expect([status, stdout.match(/(?<=fn )\w+/g)]).toEqual([0, ['noise_vec2', 'hash_vec2', 'hash_float']]);
  });

  it('is refused in the terms of the command line', () => {
    save(FILES);
    expect(sinter('noise.glsl --to wgsl').stderr).toMatch(/noise.glsl:3:7: .*'gl_FragCoord'.*--function NAME/s);
    expect(sinter('noise.glsl --to wgsl --function nois')).toMatchObject({ status: 2 });
  });

  it('may be written for WebGL 1', () => {
    save(FILES);
    expect(sinter('old.glsl --to wgsl')).toMatchObject({ status: 0, stderr: '' });
  });

  it('is a shader that lacks its main if it is given a stage', () => {
    save(FILES);
    expect(sinter('old.glsl --to wgsl --stage fragment').stderr).toContain("there is no 'main'");
  });
});

it('a toy is translated for a canvas, unless it is told otherwise', () => {
  save({ 'toy.glsl': 'void mainImage(out vec4 O, vec2 U) { O = texture(iChannel1, vec3(U, HW_PERFORMANCE)); }' });
  const { stdout } = sinter('toy.glsl --preset shadertoy --to wgsl');
  expect(check(stdout)).toEqual([]);
  expect(stdout).toContain('uniforms.sinterTargetHeight');
  expect(stdout).toContain('@binding(3) var iChannel1: texture_cube<f32>');
  expect(sinter('reflect toy.glsl --preset shadertoy --to wgsl').stdout).toContain('sinterTargetHeight');
  expect(sinter('toy.glsl --preset shadertoy --to wgsl --flip-y texture').stdout).not.toContain('sinterTargetHeight');
});
