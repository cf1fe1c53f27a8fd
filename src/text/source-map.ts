import { MappingField } from '../../assembly/shared/mappings';
import type { Module } from '../ir/module';
import { spanStart } from '../ir/node';
import { Lines } from './lines';
import { encodeMappings, type Segment } from './mappings';
import type { Output } from './output';

/** A source map, version 3. */
export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

/** The text that a module was read from. */
export interface SourceFile {
  source: string;
  fileName: string;
}

/** Maps a finished `Output` to the source. Where several nodes begin together, the innermost one counts. */
export function sourceMapOf(out: Output, module: Module, { source, fileName }: SourceFile): SourceMap {
  const { pieces, origins, quotations, mentioned, mentionPieces } = out;
  const spans = new Int32Array(pieces.length);
  for (let i = 0; i < origins.length; i += 2) spans[origins[i]] = module.span(origins[i + 1]) || spans[origins[i]];
  for (let i = 0; i < quotations.length; i += 2) spans[quotations[i]] = quotations[i + 1];
  const names = new Map<string, number>();
  const nameIndices = new Int32Array(pieces.length).fill(-1);
  mentioned.forEach(({ hint, name }, i) => {
    if (!hint || !name || hint === name || spans[mentionPieces[i]] === 0) return;
    if (!names.has(hint)) names.set(hint, names.size);
    nameIndices[mentionPieces[i]] = names.get(hint) as number;
  });

  const sourceLines = new Lines(source);
  const lines: Segment[][] = [[]];
  let column = 0;
  for (const [first, end] of out.ranges()) {
    for (let piece = first; piece < end; piece++) {
      if (spans[piece] !== 0) {
        const start = spanStart(spans[piece]);
        const place = sourceLines.span(start, start);
        const segment = [column, 0, place.line - 1, place.column - 1];
        if (nameIndices[piece] >= 0) segment.push(nameIndices[piece]);
        const segments = lines[lines.length - 1];
        if (segments.at(-1)?.[0] === column) segments.pop();
        segments.push(segment);
      }
      // A piece has at most one line break, at its start.
      const startsLine = pieces[piece][0] === '\n';
      if (startsLine) lines.push([]);
      column = pieces[piece].length + (startsLine ? -1 : column);
    }
  }
  return {
    version: 3,
    sources: [fileName],
    sourcesContent: [source],
    names: [...names.keys()],
    mappings: encodeMappings(lines),
  };
}

/** From the core's table: see `MappingField`. Where several rows start together, the last one counts. */
export function sourceMapFrom(
  code: string,
  rows: Int32Array,
  spelling: (name: number) => string,
  file: SourceFile,
): SourceMap {
  const sourceLines = new Lines(file.source);
  const names = new Map<number, number>();
  const lines = code.split('\n').map((): Segment[] => []);
  for (let at = 0; at < rows.length; at += MappingField.Size) {
    const start = spanStart(rows[at + MappingField.Span]);
    const place = sourceLines.span(start, start);
    const segment = [rows[at + MappingField.Column], 0, place.line - 1, place.column - 1];
    const name = rows[at + MappingField.Name];
    if (name) segment.push(names.get(name) ?? names.set(name, names.size).size - 1);
    const segments = lines[rows[at + MappingField.Line]];
    if (segments.at(-1)?.[0] === segment[0]) segments.pop();
    segments.push(segment);
  }
  return {
    version: 3,
    sources: [file.fileName],
    sourcesContent: [file.source],
    names: Array.from(names.keys(), spelling),
    mappings: encodeMappings(lines),
  };
}
