// The legalisers for buffers, textures and samplers.
import { Op, Trait } from '../../../assembly/shared/ops';
import { OperationSet } from '../../../assembly/shared/settings';
import { Space } from '../../../assembly/shared/types';
import type { Holdings } from '../../core/binding';
import type { Job } from '../job';
import { type Condition, type Constraint, ifForeign, type Slots } from './legalizer';

const needsPlacing = (job: Job): boolean => job.target.bindings && job.placesResources === true;

const fitsToWebGpu = (job: Job): boolean => needsPlacing(job) && job.target.webGpuLimits;

const holdsBuffers = (module: Holdings): boolean =>
  [Space.Uniform, Space.Storage, Space.Immediate].some((space) => module.holdsSpace(space));

const separatesHandles: Condition = (job, module) =>
  needsPlacing(job) && !job.target.combinedSamplers && module.holdsHandles();

const combinesHandles: Condition = ifForeign(({ target }, module) => !target.separateSamplers && module.holdsHandles());

export const RESOURCES_LEGALIZERS: Slots = {
  program: {
    'split-struct-samplers': (job, module) =>
      needsPlacing(job) && !job.target.samplersInStructs && (module.holdsSpace(Space.Uniform) || module.holdsHandles()),
    'buffer-push-constants': (job, module) => fitsToWebGpu(job) && module.holdsSpace(Space.Immediate),
    'seal-vertex-buffers': (job, module) => fitsToWebGpu(job) && module.holdsSpace(Space.Storage),
    'split-block-arrays': (job, module) => needsPlacing(job) && !job.target.arraysOfBlocks && holdsBuffers(module),
    'gather-uniforms': (job, module) =>
      needsPlacing(job) && !job.target.looseUniforms && module.holdsSpace(Space.Uniform),
    'refuse-mixed-arrays': (job, module) => separatesHandles(job, module) && module.holdsTrait(Trait.Compares),
    'split-handle-arrays': (job, module) =>
      separatesHandles(job, module) || (!job.isKnownByName && combinesHandles(job, module)),
    'split-separate-arrays': (job, module) => !!job.isKnownByName && combinesHandles(job, module),
    'assign-bindings': (job) => needsPlacing(job) && job.target.combinedSamplers,
    'assign-split-bindings': (job) => needsPlacing(job) && !job.target.combinedSamplers,

    'type-handles-by-use': separatesHandles,
    'zero-stray-fetches': (job, module) =>
      !!job.robust && separatesHandles(job, module) && module.holdsOp(Op.TextureLoad),
    'narrow-lookups': separatesHandles,
    'split-combined-samplers': separatesHandles,
    'warn-of-resource-limits': separatesHandles,
    'combine-samplers': (job, module) => !job.isKnownByName && combinesHandles(job, module),
    'combine-named-samplers': (job, module) => !!job.isKnownByName && combinesHandles(job, module),

    'pad-buffers': (job, module) =>
      needsPlacing(job) && job.target.layouts === 'wgsl' && (holdsBuffers(module) || module.holdsTrait(Trait.Atomic)),
    'unroll-immediate-arrays': (job, module) => fitsToWebGpu(job) && module.holdsSpace(Space.Immediate),
    'store-bools-as-integers': (job, module) =>
      needsPlacing(job) && job.target.layouts === 'stated' && holdsBuffers(module),
    'read-tight-uniforms-as-words': (job, module) =>
      !needsPlacing(job) &&
      job.target.layouts === 'stated' &&
      job.isForeign === true &&
      module.holdsSpace(Space.Uniform),
    'buffers-to-blocks': (job, module) => !job.isKnownByName && job.target.layouts === 'std140' && holdsBuffers(module),
  },
  late: {
    // GLSL ES 1.00 has no switch, and needs none: it lets a loop's counter index samplers.
    'switch-on-handle-indices': ({ target }, module) =>
      target.operations === OperationSet.GlslEs300 && module.holdsHandles() && module.holdsOp(Op.Index),
  },
};

export const RESOURCES_CONSTRAINTS: Constraint[] = [
  ['split-struct-samplers', 'gather-uniforms', 'a block cannot hold a sampler'],
  ['split-struct-samplers', 'split-handle-arrays', 'a struct may hold an array of samplers'],
  ['refuse-mixed-arrays', 'split-handle-arrays', 'it has to see which indices are known'],
  ['gather-uniforms', 'assign-bindings', 'the gathered block needs a binding'],
  ['gather-uniforms', 'assign-split-bindings', 'the gathered block needs a binding'],
  ['gather-uniforms', 'store-bools-as-integers', 'a loose uniform may be a bool'],
  ['buffer-push-constants', 'assign-split-bindings', 'the host may give the buffer another binding'],
  ['split-block-arrays', 'assign-split-bindings', 'each element needs a binding'],
  ['pad-buffers', 'unroll-immediate-arrays', 'a row-major matrix becomes an array'],
  ['split-handle-arrays', 'assign-split-bindings', 'each element needs a binding'],
  ['split-handle-arrays', 'type-handles-by-use', 'the elements of an array may be of different kinds'],
  ['split-handle-arrays', 'combine-samplers', 'a pair is made of single handles'],
  ['split-separate-arrays', 'combine-named-samplers', 'a pair is made of single handles'],
  ['assign-split-bindings', 'split-combined-samplers', 'samplers that are given one binding become one'],
  ['assign-split-bindings', 'pad-buffers', 'it finds blocks by their layouts, which padding takes away'],
  ['type-handles-by-use', 'narrow-lookups', 'it has to know the depth textures'],
  ['type-handles-by-use', 'split-combined-samplers', 'the sampler of a depth texture compares'],
  ['narrow-lookups', 'split-combined-samplers', "'singleLevel' has the names of the source"],
  ['split-combined-samplers', 'warn-of-resource-limits', 'a shared sampler counts once'],
  ['unroll-loops', 'switch-on-handle-indices', 'unrolling makes indices constant'],
  ['inline-part-pointers', 'read-tight-uniforms-as-words', 'an offset cannot be passed as a pointer'],
  ['inline-buffer-pointers', 'buffers-to-blocks', 'an offset cannot be passed as a pointer'],
];
