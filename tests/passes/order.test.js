// Holds the order of the passes and legalisers to the constraints that stand beside their tables.
import { expect, test } from 'vitest';
import { Type } from '../../assembly/shared/types';
import { PASS_CONSTRAINTS, prepareStage } from '../../src/pipeline';
import { GLSL_ES_100, GLSL_ES_300, VULKAN, WGSL } from '../../src/pipeline/capabilities';
import { LEGALIZER_CONSTRAINTS, legalize } from '../../src/pipeline/legalizers';
import { WORKAROUNDS } from '../../src/pipeline/workarounds';

const yes = () => true;

/** What would run on a module that holds everything, if no pass found anything to do. */
function scheduleOf(job) {
  const names = [];
  const note = (...run) => names.push(...run) < 0;
  const passes = {
    core: {
      holdsOp: yes,
      holdsTrait: yes,
      holdsSpace: yes,
      holdsHandles: yes,
      holdsAttachments: yes,
      holdsOtherWidths: yes,
    },
    run: note,
    runAll: (run) => note(...run),
    legalize: note,
  };
  legalize(passes, 'program', job);
  prepareStage(passes, job);
  return names;
}

const EVERY_OPTION = {
  level: 'speed',
  isForeign: true,
  crossesApis: true,
  refusesGuesses: true,
  inputsRead: [],
  robust: true,
  remapDepth: true,
  fastMath: true,
  points: 'quads',
  workarounds: WORKAROUNDS,
};

const SCHEDULES = [WGSL, GLSL_ES_100, GLSL_ES_300, VULKAN, { ...VULKAN, storedOnly: 1 << Type.F16 }].flatMap((target) =>
  [false, true].flatMap((isKnownByName) =>
    [false, true].map((placesResources) => scheduleOf({ ...EVERY_OPTION, target, isKnownByName, placesResources })),
  ),
);

test.each([...PASS_CONSTRAINTS, ...LEGALIZER_CONSTRAINTS])('%s comes before %s: %s', (earlier, later) => {
  const withBoth = SCHEDULES.filter((names) => names.includes(earlier) && names.includes(later));
  expect(withBoth).not.toEqual([]);
  for (const names of withBoth) expect(names.indexOf(earlier)).toBeLessThan(names.indexOf(later));
});

test('the workaround is the last thing that runs before GLSL is written', () => {
  for (const target of [GLSL_ES_100, GLSL_ES_300])
    expect(scheduleOf({ ...EVERY_OPTION, target }).at(-1)).toBe('vectorize-vector-scalar');
});
