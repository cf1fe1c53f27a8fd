import { expect, it } from 'vitest';
import { fragmentOf, stateOf } from '../../src/playground/keeping/link';
import { stateWith } from '../../src/playground/state';
import { FIRST_FORM, SECOND_FORM } from './links.js';

it('opens a link of the first form whole, and makes no choice for it', () => {
  expect(stateOf(FIRST_FORM)).toEqual({
    source: `override gain = 1.0;
@fragment fn one() -> @location(0) vec4f { return vec4f(gain); }
@fragment fn two() -> @location(0) vec4f { return vec4f(gain * 2); }`,
    language: 'wgsl',
    entryPoint: 'two',
    overrides: { gain: 0.25 },
    target: 'glsl',
    level: 'size',
    minify: true,
    fastMath: true,
    gpu: 'gfx1100',
    waveSize: 32,
    tab: 'passes',

    module: '',
    mangle: false,
    debug: false,
    flipY: '',
    provokingVertex: '',
    remapDepth: '',
    singleLevel: false,
    reflected: 'source',
  });
});

it("opens a link with a host's choices whole", () => {
  expect(stateOf(SECOND_FORM.fragment)).toEqual({
    ...SECOND_FORM.state,
    module: '',
    debug: false,
    reflected: 'source',
  });
});

it("carries a host's choices", () => {
  const choices = { mangle: true, flipY: 'none', provokingVertex: 'first', remapDepth: 'false', singleLevel: true };
  expect(stateOf(fragmentOf(stateWith({ source: '', ...choices })))).toMatchObject(choices);
});
