// Ray queries on the wave simulator, beside a search of every primitive. tests/oracles/ray-queries.test.js has more.
import { expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { ANSWERS, RESULT_WORDS, rayKernel } from '../support/rays/kernel.js';
import { HitKind, hitsOf, packRays, raysFor, sceneFor } from '../support/rays/scenes.js';
import { buildStructures } from '../support/rays/structures.js';
import { dispatch, formsOf, inEveryForm } from '../support/wave/index.js';

const FEW_REGISTERS = { vgprs: 40, sgprs: 40 };
const TARGETS = [{ gpu: 'navi21' }, { gpu: 'gfx1100', registerLimit: FEW_REGISTERS }, { gpu: 'gfx1200', waveSize: 64 }];

function trace(form, scenes, rays) {
  const { structures, bindings } = buildStructures(scenes);
  const results = new Float32Array(RESULT_WORDS * rays.length);
  dispatch(form, { structures, bindings: [[bindings, packRays(rays), results]] });
  return rays.map((_, i) => [...results.subarray(i * RESULT_WORDS, (i + 1) * RESULT_WORDS)]);
}

/** Gives the kinds of the hits. */
function expectHits(form, scenes, rays) {
  return trace(form, scenes, rays).map((words, i) => {
    const allowed = hitsOf(scenes[i & 1], rays[i]);
    const hit = allowed.find(({ id, number }) => id === words[1] && number === words[2]) ?? allowed[0];
    expect(words[0], `ray ${i}`).toBe(hit?.kind ?? HitKind.None);
    if (!hit) return HitKind.None;
    for (const [name, , paths, answerFor] of ANSWERS) {
      const [given, right] = [words.splice(0, paths.length), answerFor(hit, rays[i])];
      if (right !== undefined)
        expect(given, `${name} of ray ${i}`).toEqual([right].flat().map((value) => expect.closeTo(value, 3)));
    }
    if (hit.kind === HitKind.Aabb) expect(words).toEqual([Number(hit.isOpaque)]);
    return hit.kind;
  });
}

const statisticsOf = (kernel, options) => analyze(rayKernel(kernel), { from: 'spirv', ...options })[0].statistics;

it('finds the hits that a search of every primitive finds, and tells all about them', () => {
  const check = (form) =>
    expect(new Set(expectHits(form, [sceneFor(1), sceneFor(2)], raysFor(3, 64)))).toEqual(new Set([0, 1, 2]));
  inEveryForm(rayKernel({ size: 64 }), { from: 'spirv' }, check, TARGETS);
});

it.each([
  ['LDS', 'global', { triangles: 24, instances: 3 }],
  ['LDS, among instances', 'global', { triangles: 2, instances: 24 }],
  ['scratch memory', 'array', { triangles: 84, instances: 1 }],
])('climbs back up a tree that overflows a stack in %s', (_, holder, sizes) => {
  const scenes = [4, 5].map((seed) => sceneFor(seed, { ...sizes, isChain: true }));
  const rays = raysFor(6, 12).map((ray) => ({ ...ray, flags: 0, mask: 0xff }));
  const { final } = formsOf(rayKernel({ size: 12, holder }), { from: 'spirv', gpu: 'gfx1100' });
  expect(expectHits(final, scenes, rays)).toContain(HitKind.Triangle);
});

it('finds nothing once it is terminated', () => {
  const { final } = formsOf(rayKernel({ size: 8, before: 'RayQueryTerminateKHR %query' }), { from: 'spirv' });
  expect(trace(final, [sceneFor(1), sceneFor(2)], raysFor(3, 8)).flat()).toEqual(Array(8 * RESULT_WORDS).fill(0));
});

const OTHER = '%other = Variable %toQuery StorageClass.Private';
const START_OTHER = 'RayQueryInitializeKHR %other %scene %flags %mask %origin %ray3 %direction %ray7';
const READ_OTHER = `%met = RayQueryProceedKHR %bool %other; %mark = Select %float %met %one %zero; Store %from0 %mark`;
const shared = (words) => ({
  declarations: `%length = Constant %uint ${words}; %Kept = TypeArray %float %length
    %toKept = TypePointer StorageClass.Workgroup %Kept; %toShared = TypePointer StorageClass.Workgroup %float
    %kept = Variable %toKept StorageClass.Workgroup`,
  before: `%own = AccessChain %toShared %kept %i; %its = AccessChain %toShared %kept %odd
    Store %own %ray0; ControlBarrier %2 %2 %0; %got = Load %float %its; Store %from0 %got`,
});

it.each([
  ['one query', {}, 16 * 256, 0],
  ['two at once', { declarations: OTHER, before: `${START_OTHER}; ${READ_OTHER}` }, 2 * 8 * 256, 0],
  ['one of two that is never read', { declarations: OTHER, before: START_OTHER }, 8 * 256, 0],
  ['a query beside shared memory', shared(256), 1024 + 16 * 256, 0],
  ['a query beside too much shared memory', shared(15616), 4 * 15616, 4 * 76],
  ['an array of four', { holder: 'array' }, 0, 4 * 4 * 76],
])('has room for the stacks of %s', (_, kernel, lds_size, scratch_size) => {
  expect(statisticsOf({ size: 64, ...kernel })).toMatchObject({ lds_size, scratch_size });
});

it('gives one stack to queries in turn, after a loop that never repeats', () => {
  const before = `%first0 = RayQueryProceedKHR %bool %query; %seen = Select %float %first0 %one %zero; Branch %once
    %once = Label; LoopMerge %left %never 0; Branch %inside
    %inside = Label; Store %from0 %seen; Branch %left
    %never = Label; Branch %once
    %left = Label; ${START_OTHER}; ${READ_OTHER}; ${START_OTHER.replace('%other', '%query')}`;
  expect(statisticsOf({ size: 64, declarations: OTHER, before }).lds_size).toBe(8 * 256);
});

const VOTE = `%isOdd = IEqual %bool %odd %1; %any = GroupNonUniformAny %bool %3 %isOdd
  %vote = Select %float %any %one %zero; Store %from0 %vote`;

it.each([
  [{ size: 64 }, {}, 32],
  [{ size: 64 }, { waveSize: 64 }, 64],
  [{ size: 64 }, { gpu: 'gfx1100' }, 64],
  [{ size: 64, before: VOTE }, {}, 64],
  [{ size: 96, before: VOTE }, {}, 32],
])('has the waves that the driver chooses: %#', (kernel, options, size) => {
  expect(analyze(rayKernel(kernel), { from: 'spirv', ...options })[0].waveSize).toBe(size);
});

it('names the state of a query after its variable', () => {
  const [{ pressure }] = analyze(rayKernel({ size: 64 }), { from: 'spirv' });
  const names = pressure.peak.values.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['probe.tree', 'probe.inverse']));
});

it.each([
  [{}, 'raven', 'ray queries on this GPU'],
  [{ holder: 'struct' }, 'navi21', 'ray queries in structs'],
])('refuses %j on %s', (kernel, gpu, message) => {
  expect(() => statisticsOf({ size: 64, ...kernel }, { gpu })).toThrow(`the AMD model does not have ${message}`);
});
