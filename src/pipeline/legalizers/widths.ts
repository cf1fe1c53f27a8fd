// The legalisers for numbers of 8, 16 and 64 bits. They come first, so that no other has to know of those.
import type { Condition, Constraint, Slots } from './legalizer';

const emulates: Condition = (job) => job.isForeign === true && job.target.otherWidths === 'emulated';

export const WIDTHS_LEGALIZERS: Slots = {
  program: {
    'check-widths': (job) => job.isForeign === true && job.target.otherWidths !== 'all',
    'buffers-to-words': emulates,
    'widen-narrow-integers': emulates,
  },
};

export const WIDTHS_CONSTRAINTS: Constraint[] = [
  ['check-widths', 'buffers-to-words', 'a number of 64 bits does not fit in a word'],
  ['buffers-to-words', 'widen-narrow-integers', 'widening would move the members of a block'],
  ['buffers-to-words', 'pad-buffers', 'words that are stored in part have to become atomics'],
];
