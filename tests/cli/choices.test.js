// The flags for what only the host knows.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { FOR_EITHER_API, PICKS_SHADOW_LEVEL, READS_FLAT, READS_Y } from '../support/unsettled.js';
import { save, sinter } from './sandbox.js';

const TO_WGSL = { from: 'glsl', stage: 'fragment', to: 'wgsl' };

it.each([
  ['--flip-y canvas', READS_Y, { flipY: 'canvas' }],
  ['--flip-y none', READS_Y, { flipY: 'none' }],
  ['--provoking-vertex either', READS_FLAT, { provokingVertex: 'either' }],
  ['--single-level', PICKS_SHADOW_LEVEL, { singleLevel: true }],
  ['--single-level-texture sun', PICKS_SHADOW_LEVEL, { singleLevel: ['sun'] }],
])('a refusal names %s, which settles it', (flags, source, options) => {
  save({ 'a.frag': source });
  const named = `${flags.replace('sun', 'NAME')}`;
  expect(sinter('a.frag --to wgsl')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(named) });
  const { code } = compile(source, { ...TO_WGSL, ...options });
  expect(sinter(`a.frag --to wgsl ${flags}`)).toMatchObject({ status: 0, stdout: code, stderr: '' });
});

it.each([
  ['--remap-depth', true],
  ['--keep-depth', false],
])('a warning names %s, which settles it', (flag, remapDepth) => {
  save({ 'a.vert': FOR_EITHER_API });
  expect(sinter('a.vert --to wgsl').stderr).toContain(flag);
  const { code } = compile(FOR_EITHER_API, { ...TO_WGSL, stage: 'vertex', remapDepth });
  expect(sinter(`a.vert --to wgsl ${flag}`)).toMatchObject({ stdout: code, stderr: '' });
});

it('a refusal names --override, which settles it', () => {
  save({
    'a.frag': `#version 450
      layout(constant_id = 0) const float gain = 1.0;
      layout(location = 0) out vec4 colour;
      void main() { colour = vec4(gain); }`,
  });
  expect(sinter('a.frag')).toMatchObject({ status: 1, stderr: expect.stringContaining('--override KEY=VALUE') });
  expect(sinter('a.frag --override gain=0.25').stdout).toContain('0.25');
});

it('names the flag of an option that cannot apply', () => {
  save({ 'a.frag': READS_Y });
  expect(sinter('a.frag --flip-y canvas')).toMatchObject({ status: 2, stderr: expect.stringContaining('--flip-y') });
});

it("takes no name of the shader's for an option", () => {
  save({ 'a.vert': 'uniform float flipY; void main() { gl_Position = vec4(flipy); }' });
  const { stderr } = sinter('check a.vert');
  expect(stderr).toContain("did you mean 'flipY'?");
  expect(stderr).not.toContain('--flip-y');
});

it('keeps the vertex outputs that transform feedback may capture', () => {
  save({
    'a.vert': '#version 300 es\nin vec4 at; out vec4 one, two; void main() { gl_Position = at; one = -at; two = at; }',
    'a.frag': READS_Y,
  });
  const outputsWith = (flags) =>
    ['one', 'two'].filter((name) => sinter(`link a.vert a.frag ${flags}`).stdout.includes(name));
  expect(['', '--transform-feedback two', '--no-transform-feedback'].map(outputsWith)).toEqual([
    ['one', 'two'],
    ['two'],
    [],
  ]);
});

it('renames what hosts look up only with --mangle', () => {
  const source = readFileSync('tests/faults/names.wgsl', 'utf8');
  expect(sinter('- --minify', source).stdout).toContain('params.tint');
  expect(sinter('- --minify --mangle', source).stdout).not.toMatch(/params|tint/);
});

it('keeps a conditional with --runtime-macros, until -U settles it', () => {
  save({ 'a.frag': readFileSync('tests/faults/runtime-ifdef.frag') });
  const keeps = (flags) => sinter(`a.frag ${flags}`).stdout.includes('RED');
  expect(['', '--runtime-macros', '--runtime-macros -U RED'].map(keeps)).toEqual([false, true, false]);
});
