import { listOf } from '../ir/lists';

/** Longer names and longer lists are not searched, so that a hint stays cheap. */
const LONGEST_NAME = 64;
const MOST_CANDIDATES = 2000;

/** "did you mean ...?", if one of the candidates is a likely misspelling away. */
export function didYouMean(name: string, candidates: readonly string[]): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  let best: string | undefined;
  let bound = Math.min(Math.floor(name.length / 3), 3) + 1;
  for (const candidate of candidates.slice(0, MOST_CANDIDATES)) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bound) continue;
    // Of two that are as near, the likelier has the same length and first letter: `flaot` is not `flat` or `Float`.
    const penalty = (+(candidate.length !== name.length) + +(candidate[0] !== name[0])) / 4;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase(), bound) + penalty;
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best && `did you mean '${best}'?`;
}

/** Counts insertions, deletions, replacements and swaps of neighbours, up to `bound`. */
function editDistance(a: string, b: string, bound: number): number {
  let older: number[] = [];
  let previous = listOf(b.length + 1, (j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = i > 0 && a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] + 1 : bound;
      row.push(Math.min(previous[j] + (a[i] === b[j] ? 0 : 1), previous[j + 1] + 1, row[j] + 1, swap));
    }
    if (Math.min(...row) >= bound) return bound;
    [older, previous] = [previous, row];
  }
  return previous[b.length];
}

/** "a, b or c" */
export const alternatives = (names: readonly string[]): string => names.join(', ').replace(/, (?!.*, )/, ' or ');
