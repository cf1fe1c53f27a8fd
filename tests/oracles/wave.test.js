// Shaders that state their result in a comment, on the wave simulator.
import { expect, it } from 'vitest';
import { statedShaders } from '../support/corpus.js';
import { stated } from '../support/shaders.js';
import { toFloat } from '../support/wave/bits.js';
import { checkStated, inEveryForm, shade } from '../support/wave/index.js';

it.each(statedShaders())('%s gives its result', (_, source) => checkStated(source));

const drawn = statedShaders(/\.frag$/).filter(
  ([, source]) => stated(source, 'Right result') && !/\buniform\b/.test(source),
);

it.each(drawn)('%s gives its colour', (_, source) => {
  inEveryForm(source, { from: 'glsl', stage: 'fragment' }, (form) => {
    const [[, colour]] = Object.entries(shade(form, {})[0]);
    expect(Float32Array.from(colour, toFloat)).toEqual(stated(source, 'Right result'));
  });
});
