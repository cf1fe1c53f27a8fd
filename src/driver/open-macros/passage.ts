// Output text that can be cut and joined without losing its source map.
import { Lines } from '../../text/lines';
import { decodeMappings, encodeMappings, type Segment } from '../../text/mappings';
import type { SourceFile, SourceMap } from '../../text/source-map';

/** An offset in a passage, the line and column of the source that it came from, counted from 0, and its name there. */
type Mark = [offset: number, line: number, column: number, name?: string];

export interface Passage {
  text: string;
  /** In the order of their offsets. */
  marks: Mark[];
}

const moved = ([offset, ...rest]: Mark, distance: number): Mark => [offset + distance, ...rest];

/** A directive gets a line of its own. */
export function joined(parts: readonly (Passage | string)[]): Passage {
  const whole: Passage = { text: '', marks: [] };
  let startsLine = true;
  for (const part of parts) {
    const { text, marks } = typeof part === 'string' ? { text: part, marks: [] } : part;
    if (text[0] === '#' && !startsLine) whole.text += '\n';
    if (text) startsLine = /[\n\r]/.test(text[text.length - 1]);
    for (const mark of marks) whole.marks.push(moved(mark, whole.text.length));
    whole.text += text;
  }
  return whole;
}

/** Cuts code into the matches of a global pattern, which must leave nothing out. */
export function cut(code: string, map: SourceMap | undefined, pattern: RegExp): Passage[] {
  const lines = new Lines(code);
  const marks = decodeMappings(map?.mappings ?? '').flatMap((segments, i) =>
    segments.map(([at, , line, column, name]): Mark => [lines.offsetOf(i + 1, at + 1), line, column, map?.names[name]]),
  );
  let next = 0;
  return Array.from(code.matchAll(pattern), ({ 0: text, index }) => {
    const first = next;
    while (marks[next]?.[0] < index + text.length) next++;
    return { text, marks: marks.slice(first, next).map((mark) => moved(mark, -index)) };
  });
}

export function mapOf({ text, marks }: Passage, { source, fileName }: SourceFile): SourceMap {
  const lines = new Lines(text);
  const names = [...new Set(marks.flatMap((mark) => mark[3] ?? []))];
  const segments = Array.from({ length: lines.span(text.length, 0).line }, (): Segment[] => []);
  for (const [offset, line, column, name] of marks) {
    const place = lines.span(offset, 0);
    segments[place.line - 1].push([place.column - 1, 0, line, column, ...(name ? [names.indexOf(name)] : [])]);
  }
  return { version: 3, sources: [fileName], sourcesContent: [source], names, mappings: encodeMappings(segments) };
}
