// The legalisers for numbers of 8, 16 and 64 bits. They come first, so that no other has to know of those.
import { Space } from '../../../assembly/shared/types';
import type { Job } from '../job';
import { type Constraint, ifForeign, type Slots } from './legalizer';

const emulates = (job: Job): boolean => job.target.otherWidths === 'emulated';

export const WIDTHS_LEGALIZERS: Slots = {
  program: {
    'check-widths': ifForeign(({ target }, module) => target.otherWidths !== 'all' && module.holdsOtherWidths()),
    // It also joins storage buffers that share a binding.
    'buffers-to-words': ifForeign(
      (job, module) => emulates(job) && (module.holdsSpace(Space.Storage) || module.holdsOtherWidths()),
    ),
    'widen-narrow-integers': ifForeign((job, module) => emulates(job) && module.holdsOtherWidths()),
  },
};

export const WIDTHS_CONSTRAINTS: Constraint[] = [
  ['check-widths', 'buffers-to-words', 'a number of 64 bits does not fit in a word'],
  ['buffers-to-words', 'widen-narrow-integers', 'widening would move the members of a block'],
  ['buffers-to-words', 'pad-buffers', 'words that are stored in part have to become atomics'],
];
