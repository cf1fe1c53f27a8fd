import type { ChangeSet } from '@codemirror/state';

/** Anything shorter is being typed or mended, and is no shader. */
const MIN_SHADER_LENGTH = 16;

/** Whether an edit leaves so little of a shader that what follows is another. */
export function startsAnother(changes: ChangeSet): boolean {
  const { length, newLength } = changes;
  let kept = 0;
  changes.iterGaps((_from, _to, gap) => {
    kept += gap;
  });
  if (length < MIN_SHADER_LENGTH) return newLength >= MIN_SHADER_LENGTH && kept < newLength / 4;
  // What remains after a large cut, or after the Undo of a large paste, is the same shader.
  return kept < length / 4 && (kept < MIN_SHADER_LENGTH || kept < newLength / 4);
}
