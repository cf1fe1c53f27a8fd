import { expect, it } from 'vitest';
import { fragmentOf, stateOf } from '../../src/playground/link';
import { stateWith } from '../../src/playground/state';

/** As version 0.1.0 wrote it, with no control but the language at its default. */
const FIRST_FORM =
  'lY_NTsQwDIRfxfKpRWXVFrhkBdoXQELiyiUUJ0TKOqv8tCxV3x0HtBdue5zxzGd7xRRKnAgVhplidB8EVjuGRxh2_f6NDyZqeyTOYBgCU9PC7RMcfJh0doGbvoWZpnsDK0TKJfKfbCqk3cP2j5CXcA0BbmCsFOzQa7ZF23rpYpMXR5Dx_BIcZ_EELNblh4RqxQpA1e_Gh63DrKOlGrT-t-xpJi8yuW8SeXTszBlVjoU6NDrlZ50_L9qeSm2ar2Hoe0kveqbXWlR3Y0W_y_SkU5K92w8';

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

    mangle: false,
    flipY: '',
    provokingVertex: '',
    remapDepth: '',
    singleLevel: false,
  });
});

it("carries a host's choices", () => {
  const choices = { mangle: true, flipY: 'none', provokingVertex: 'first', remapDepth: 'false', singleLevel: true };
  expect(stateOf(fragmentOf(stateWith({ source: '', ...choices })))).toMatchObject(choices);
});
