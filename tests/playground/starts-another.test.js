import { ChangeSet } from '@codemirror/state';
import { expect, it } from 'vitest';
import { startsAnother } from '../../src/playground/editor/starts-another';

it.each([
  ['a paste over everything', 200, 200, 300, true],
  ['a paste over all but the last line', 200, 180, 300, true],
  ['a paste into a blank', 0, 0, 300, true],
  ['deleting everything', 200, 200, 0, true],
  ['a key in a blank', 0, 0, 1, false],
  ['a large paste at the end', 200, 0, 5000, false],
  ['the Undo of that paste', 5200, 5000, 0, false],
  ['a paste over half', 200, 100, 100, false],
])('judges %s', (_, length, removed, inserted, isAnother) => {
  const changes = ChangeSet.of({ from: 0, to: removed, insert: 'x'.repeat(inserted) }, length);
  expect(startsAnother(changes)).toBe(isAnother);
});
