// The legalisers for a stage as a whole: its inputs and outputs, its overrides, and how it starts, waits and ends.
import { Op } from '../../../assembly/shared/ops';
import { Space } from '../../../assembly/shared/types';
import type { Holdings } from '../../core/binding';
import type { Job } from '../job';
import { type Condition, type Constraint, ifForeign, type Slots } from './legalizer';

const hasInterface = (module: Holdings): boolean => module.holdsSpace(Space.Input) || module.holdsSpace(Space.Output);

/** The source knows its inputs and outputs by number, and the target by name. */
const needsNames = ifForeign(
  (job, module) => !job.target.varyingLocations && !job.isKnownByName && hasInterface(module),
);

const ifOverridesAre = (kind: Job['target']['overrides']): Condition =>
  ifForeign(({ target }, module) => target.overrides === kind && module.holdsOp(Op.Override));

const isLinked = (job: Job): boolean => job.inputsRead !== undefined;

export const STAGES_LEGALIZERS: Slots = {
  program: {
    'check-uniforms': isLinked,
    'drop-varyings': isLinked,
    'join-by-name': (job) =>
      isLinked(job) && job.isForeign === true && !!job.isKnownByName && !job.target.varyingLocations,
    'demand-one-stage': ifForeign(({ target }) => target.oneStage),
    'check-defaults': (job, module) => job.refusesGuesses === true && ifOverridesAre('none')(job, module),
    'fix-overrides': ifOverridesAre('none'),
    'number-overrides': ifOverridesAre('numbered'),
    'merge-overrides': ifOverridesAre('named'),
    'name-overrides': ifOverridesAre('named'),
    'inline-buffer-pointers': ifForeign(
      ({ target, isKnownByName }, module) =>
        target.pointerArguments === 'parts' && !isKnownByName && module.holdsOp(Op.Call),
    ),
    'inline-part-pointers': ifForeign(
      ({ target }, module) => target.pointerArguments === 'variables' && module.holdsOp(Op.Call),
    ),

    'expand-points': ({ points }) => points === 'quads',
    'ignore-points': ifForeign(({ target, points }) => !target.widePoints && points === 'none'),
    'supply-base-indices': ifForeign(({ target }, module) => target.needsBaseIndices && module.holdsSpace(Space.Input)),
    'broadcast-colour': ifForeign(({ target }, module) => target.varyingLocations && module.holdsSpace(Space.Output)),
    'assign-locations': ifForeign(({ target }, module) => target.varyingLocations && hasInterface(module)),
    'clear-outputs': ifForeign(
      ({ target, robust }, module) => robust === true && !target.zeroesOutputs && module.holdsSpace(Space.Output),
    ),
    'split-parameters': ifForeign(
      ({ target, isKnownByName }, module) => !target.stageParameters && !isKnownByName && hasInterface(module),
    ),
    'check-direction-of-y': (job) => job.refusesGuesses === true && job.crossesApis === true && !job.flipY,
    'check-provoking-vertex': (job) => job.refusesGuesses === true && job.crossesApis === true && !job.provokingVertex,
    'move-coordinates': ifForeign(({ flipY = 'none', remapDepth }) => flipY !== 'none' || remapDepth === true),
    'load-attachments': ({ target }, module) => !target.attachments && module.holdsAttachments(),
    'flatten-interface': needsNames,
    'name-interface': needsNames,
    'decorate-interface': ifForeign(
      ({ target }, module) => target.varyingLocations && !target.stageParameters && hasInterface(module),
    ),
    'gather-parameters': ifForeign(({ target }) => target.stageParameters),
  },
  early: {
    'zero-workgroup-memory': ifForeign(
      ({ target }, module) => !target.zeroesWorkgroupMemory && module.holdsSpace(Space.Workgroup),
    ),
    'derive-in-functions': ifForeign(
      ({ target }, module) => target.overrides !== 'none' && module.holdsOp(Op.Override),
    ),
    'demote-terminations': ifForeign(({ target }, module) => !target.terminates && module.holdsOp(Op.Terminate)),
    'postpone-discards': ifForeign(({ target }, module) => !target.demotes && module.holdsOp(Op.Discard)),
    'merge-fences': ifForeign(({ target }, module) => target.barriers === 'workgroup' && module.holdsOp(Op.Barrier)),
    'retry-compare-exchange': ({ target }, module) => target.atomicTypes && module.holdsOp(Op.AtomicCompareExchange),
    'make-parameters': ({ target }, module) => target.stageParameters && hasInterface(module),
  },
};

export const STAGES_CONSTRAINTS: Constraint[] = [
  ['drop-varyings', 'assign-locations', 'a varying that is dropped takes no location'],
  ['drop-varyings', 'join-by-name', 'a varying that is dropped needs no name'],
  ['drop-varyings', 'check-provoking-vertex', 'a varying that is dropped comes from no vertex'],
  ['drop-varyings', 'expand-points', 'the host has not been told that the new varying is read'],
  ['expand-points', 'assign-locations', 'the coordinates of a point become a varying'],
  ['expand-points', 'check-provoking-vertex', 'all the corners of a quad give the same values'],
  ['expand-points', 'move-coordinates', 'a quad turns over with the picture'],
  ['expand-points', 'gather-uniforms', 'it adds a loose uniform'],
  ['name-overrides', 'supply-base-indices', 'its overrides have no ID'],
  ['supply-base-indices', 'gather-uniforms', 'it may add loose uniforms'],
  ['move-coordinates', 'load-attachments', 'an attachment is read where the fragment really is'],
  ['load-attachments', 'gather-parameters', 'it may add an input'],
  ['demand-one-stage', 'name-interface', 'it takes two entry points to be linked stages'],
  ['check-defaults', 'fix-overrides', 'it has to see the overrides'],
  ['merge-overrides', 'name-overrides', 'only the override that stays needs a name'],
  ['broadcast-colour', 'assign-locations', 'reflection lists the new outputs'],
  ['clear-outputs', 'split-parameters', "an entry point's result is always written whole"],
  ['split-parameters', 'check-direction-of-y', 'the position has to be a variable of its own'],
  ['split-parameters', 'move-coordinates', 'the position has to be a variable of its own'],
  ['check-direction-of-y', 'gather-parameters', 'it looks for loads of the input itself'],
  ['move-coordinates', 'gather-parameters', 'it looks for loads of the input itself'],
  ['move-coordinates', 'gather-uniforms', 'it may add loose uniforms'],
  ['flatten-interface', 'name-interface', 'each location needs a name'],
  ['name-interface', 'combine-samplers', 'the names of inputs and outputs are taken first'],
  ['assign-locations', 'gather-parameters', 'each parameter needs a location'],
  ['zero-workgroup-memory', 'derive-in-functions', 'its loops may be bounded by overrides'],
  ['gather-parameters', 'make-parameters', 'only `parameter` variables can become parameters'],
  ['make-parameters', 'variables-to-ssa', 'the optimiser would part the store of a result from its return'],
];
