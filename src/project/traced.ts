// Text that has been put together from files, and that still knows where each of its characters was written.
import { Lines } from '../text/lines';
import { encodeMappings, type Segment } from '../text/mappings';
import type { SourceMap } from '../text/source-map';

export interface SourceFile {
  /** A path as messages give it. */
  name: string;
  text: string;
  /** It is a prelude or an engine's chunk, which the user cannot mend. */
  isHosts?: boolean;
}

export interface Place {
  file: SourceFile;
  offset: number;
  /** The `#include` that brought the file in. */
  includedAt?: Place;
}

export interface Traced {
  text: string;
  /** Takes any offset up to the text's length. */
  placeAt(offset: number): Place;
}

export const tracedOf = (file: SourceFile, includedAt?: Place): Traced => ({
  text: file.text,
  placeAt: (offset) => ({ file, offset, includedAt }),
});

/** Text that stands for what is at one place. */
export const standingFor = (text: string, place: Place): Traced => ({ text, placeAt: () => place });

export const sliced = ({ text, placeAt }: Traced, start: number, end?: number): Traced => ({
  text: text.slice(start, end),
  placeAt: (offset) => placeAt(start + offset),
});

export const trimmed = (traced: Traced): Traced =>
  sliced(traced, traced.text.length - traced.text.trimStart().length, traced.text.trimEnd().length);

/** There must be a part, though it may be empty. */
export function joined(parts: readonly Traced[]): Traced {
  const starts = [0];
  for (const [i, { text }] of parts.entries()) starts.push(starts[i] + text.length);
  return {
    text: parts.map(({ text }) => text).join(''),
    placeAt(offset) {
      let index = 0;
      for (let end = parts.length; index + 1 < end; ) {
        const middle = (index + end) >> 1;
        if (starts[middle] <= offset) index = middle;
        else end = middle;
      }
      return parts[index].placeAt(offset - starts[index]);
    },
  };
}

/** Replaces the matches of a global pattern, but for those that `replace` gives nothing for. */
export function replaced(
  traced: Traced,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => Traced | string | undefined,
): Traced {
  const parts: Traced[] = [];
  let at = 0;
  for (const match of traced.text.matchAll(pattern)) {
    const part = replace(match);
    if (part === undefined) continue;
    parts.push(sliced(traced, at, match.index));
    parts.push(typeof part === 'string' ? standingFor(part, traced.placeAt(match.index)) : part);
    at = match.index + match[0].length;
  }
  return parts.length === 0 ? traced : joined([...parts, sliced(traced, at)]);
}

const linesByFile = new WeakMap<SourceFile, Lines>();

export function linesIn(file: SourceFile): Lines {
  const lines = linesByFile.get(file) ?? new Lines(file.text);
  linesByFile.set(file, lines);
  return lines;
}

/** A column of the output, the offset that it came from, and perhaps the index of its name. */
export type Mark = [column: number, offset: number, name?: number];

/** A map into the files behind a text, from the marks on each line of an output. */
export function sourceMapOf(marks: Mark[][], { placeAt }: Traced, names: string[] = []): SourceMap {
  const files = new Map<string, SourceFile & { index: number }>();
  const segmentOf = ([column, from, ...name]: Mark): Segment => {
    const { file, offset } = placeAt(from);
    const known = files.get(file.name) ?? { ...file, index: files.size };
    files.set(file.name, known);
    const span = linesIn(file).span(offset, offset);
    return [column, known.index, span.line - 1, span.column - 1, ...(name as number[])];
  };
  const mappings = encodeMappings(marks.map((line) => line.map(segmentOf)));
  const sourcesContent = Array.from(files.values(), ({ text }) => text);
  return { version: 3, sources: [...files.keys()], sourcesContent, names, mappings };
}
