// An edit to a kernel must move the model's registers and waves the way that it moves the driver's.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { compile } from '../../src/entries/index';
import { parseLines } from '../support/driver-agreement.js';
import { GPUS, moduleOf, RECORD, SHADERS, WAVE_SIZE } from './pairs/index.js';

const EDITS = SHADERS.filter(({ original }) => original);
const modules = SHADERS.map((shader) => [shader.name, moduleOf(compile, shader)]);
const recorded = parseLines(readFileSync(RECORD, 'utf8'));

/** No change is a direction too, and a change of one register counts. */
const directionsIn = (figures, { name, original }) =>
  ['pre_sched_vgprs', 'waves_per_simd']
    .map(
      (field) =>
        `${field} ${['falls', 'stays', 'rises'][1 + Math.sign(figures.get(name)[field] - figures.get(original)[field])]}`,
    )
    .join(', ');

it.each(GPUS)("moves in the driver's direction on at least 27 of 30 edits, on %s", (gpu) => {
  const statisticsOf = (words) => analyze(words, { from: 'spirv', gpu, waveSize: WAVE_SIZE })[0].statistics;
  const ours = new Map(modules.map(([name, words]) => [name, statisticsOf(words)]));
  const theirs = new Map(recorded.filter((row) => row.gpu === gpu).map((row) => [row.name, row]));
  const misses = EDITS.flatMap((edit) => {
    const [model, driver] = [ours, theirs].map((figures) => directionsIn(figures, edit));
    return model === driver ? [] : [`${edit.name}: ${model}; in the driver ${driver}`];
  });
  expect(EDITS).toHaveLength(30);
  expect(EDITS.length - misses.length, misses.join('\n')).toBeGreaterThanOrEqual(27);
});
