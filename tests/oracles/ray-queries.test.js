// Ray queries as glslang compiles them: what the final code hits, and what the driver reported of the same shaders.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { agreementOf, FAMILIES, parseLines } from '../support/driver-agreement.js';
import { HitKind, hitsOf, packRays, RayFlag, raysFor, sceneFor } from '../support/rays/scenes.js';
import { buildStructures } from '../support/rays/structures.js';
import { glslang } from '../support/vulkan/index.js';
import { dispatch, formsOf, PIXELS, shade } from '../support/wave/index.js';
import { RAY_SHADERS, RECORD } from './rays/shaders.js';

const GPUS = Object.keys(FAMILIES);
const SCENES = [sceneFor(7), sceneFor(8)];
const { structures, bindings } = buildStructures(SCENES);

const shaders = Object.entries(RAY_SHADERS).map(([name, shader], turn) => ({
  ...shader,
  name,
  words: glslang(shader.source, shader.stage, 'vulkan1.2'),
  gpu: GPUS[turn % GPUS.length],
}));

it.each(shaders)(
  'finds the right hits: $name, on $gpu',
  ({ words, gpu, stage, size = PIXELS.length, fixed, scenes = 1 }) => {
    const rays = raysFor(9, size);
    const results = new Float32Array(8 * size);
    const { final } = formsOf(words, { from: 'spirv', gpu });
    (stage === 'compute' ? dispatch : shade)(final, { structures, bindings: [[bindings, packRays(rays), results]] });
    for (const [i, ray] of rays.entries()) {
      const [kind, t, number, id] = results.subarray(4 * i);
      const allowed = hitsOf(SCENES[i % scenes], { ...ray, ...fixed });
      const hit = allowed.find((each) => each.id === id && each.number === number) ?? allowed[0];
      expect(kind, `ray ${i}`).toBe(hit?.kind ?? HitKind.None);
      // A shadow tells no more.
      if (hit && !(fixed?.flags & RayFlag.EndAtFirstHit))
        expect([t, number, id], `ray ${i}`).toEqual([expect.closeTo(hit.t, 3), hit.number, hit.id]);
    }
    expect(results).toContain(HitKind.Triangle);
  },
);

describe.each(GPUS)('on %s', (gpu) => {
  it('agrees with the driver', () => {
    const rows = parseLines(readFileSync(RECORD, 'utf8')).filter((row) => row.gpu === gpu);
    const pairs = shaders.map(({ name, words }) => {
      const [{ statistics, waveSize }] = analyze(words, { from: 'spirv', gpu });
      const row = rows.find((each) => each.name === name);
      expect([waveSize, statistics.lds_size], name).toEqual([row.wave_size, row.lds_size]);
      return [statistics, row];
    });
    expect(agreementOf(pairs)).toMatchObject({ liveVgprs: 1, waves: 1 });
    expect(agreementOf(pairs).instructions).toBeGreaterThanOrEqual(0.85);
  });
});
