import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import type { Origin } from '../report';

/** Gives lines, counted from 1, a class each. Those past the end are left out, since reports trail the typing. */
export const lineClasses = (lines: [line: number, name: string][]): Extension =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const present = lines.filter(([line]) => line >= 1 && line <= doc.lines);
    const ranges = present.map(([line, name]) => Decoration.line({ class: name }).range(doc.line(line).from));
    return Decoration.set(ranges, true);
  });

/** Marks the ranges, and with `wholeLines` also the lines that they lie in. */
export const markedRanges = (origins: Origin[], name: string, wholeLines: boolean): Extension =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const present = origins.filter(({ from, to }) => from < to && to <= doc.length);
    const starts = new Set(wholeLines ? present.map(({ from }) => doc.lineAt(from).from) : []);
    const lines = [...starts].map((start) => Decoration.line({ class: name }).range(start));
    const mark = Decoration.mark({ class: `${name}-range` });
    return Decoration.set([...lines, ...present.map(({ from, to }) => mark.range(from, to))], true);
  });
