import { diffArrays } from 'diff';
import { type CheckOptions, compile, PASS_NAMES, type Source } from '../../entries';
import type { DiffLine, PassStep } from '../report';
import type { State } from '../state';

/** A diff takes time with the square of this. Past it, the whole text counts as replaced. */
const MAX_EDITS = 2000;

/** The IR as it was read, and then after each pass that changed it. */
export function stepsOf(source: Source, { level, fastMath }: State, options: CheckOptions): PassStep[] {
  const { from, stage, entryPoint } = options;
  let previous = linesOf(compile(source, { from, stage, entryPoint, to: 'ir', optimize: 'none' }).code);
  const steps: PassStep[] = [{ name: 'as read', lines: marked('same', previous) }];
  const onPrint = (name: string, text: string) => {
    const lines = linesOf(text);
    steps.push({ name, lines: diff(previous, lines) });
    previous = lines;
  };
  compile(source, { ...options, to: 'ir', optimize: level, fastMath, printAfter: PASS_NAMES, onPrint });
  return steps;
}

const linesOf = (text: string): string[] => text.trimEnd().split('\n');

const marked = (change: DiffLine['change'], lines: string[]): DiffLine[] => lines.map((text) => ({ change, text }));

/** Values are numbered afresh in each print, so one removal would otherwise change every line below it. */
const unnumbered = (line: string): string => line.trim().replace(/(%[a-z_]\w*)\.\d+|%\d+/gi, '$1');

function diff(before: string[], after: string[]): DiffLine[] {
  const changes = diffArrays(before.map(unnumbered), after.map(unnumbered), { maxEditLength: MAX_EDITS });
  if (!changes) return [...marked('removed', before), ...marked('added', after)];
  let [inBefore, inAfter] = [0, 0];
  return changes.flatMap(({ added, removed, count }) => {
    if (!added) inBefore += count;
    if (removed) return marked('removed', before.slice(inBefore - count, inBefore));
    inAfter += count;
    return marked(added ? 'added' : 'same', after.slice(inAfter - count, inAfter));
  });
}
