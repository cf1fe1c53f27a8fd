import { MappingField } from '../../assembly/shared/mappings';
import { spanStart } from '../ir/node';
import { Lines } from './lines';
import { encodeMappings, type Segment } from './mappings';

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
