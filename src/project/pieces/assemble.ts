// Puts a piece together as its host would: the prelude, and then the piece with its files and the host's chunks.
import type { IncludeResolver } from '../../entries';
import { inlineLines, type Written } from '../../glsl/includes';
import type { Line } from '../../glsl/lines';
import { locating } from '../diagnostics';
import type { Includes } from '../includes';
import { joined, type Place, sliced, standingFor, type Traced, tracedOf } from '../traced';
import type { Macros } from './conditionals';
import type { Host } from './host';

export interface Piece {
  /** The path from which its includes are found. */
  path: string;
  text: Traced;
  host: Host;
  includes: Includes;
  /** What the host is seen to define, though it may change that later. */
  likelyMacros?: Macros;
}

export interface TracedLine extends Line, Traced {}

/** A piece's own `#version` stays first, and takes the place of the prelude's. */
export function withPrelude(piece: Traced, prelude: string): Traced {
  const version = /^(?:\s|\/\/.*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*#[ \t]*version.*\r?\n/.exec(piece.text)?.[0] ?? '';
  const text = version ? prelude.replace(/^\s*#\s*version.*/, '') : prelude;
  const host = tracedOf({ name: '<prelude>', text, isHosts: true }, piece.placeAt(version.length));
  return joined([sliced(piece, 0, version.length), host, sliced(piece, version.length)]);
}

/**
 * The lines of a text with its includes put in, under no particular setting of the macros. A chunk of the host's is put
 * in only with `takesChunks`. What is not put in stays as a directive.
 */
export function linesOfPiece(piece: Piece, top: Traced, takesChunks: boolean, defines?: Macros): TracedLine[] {
  const { path, host, includes } = piece;
  const texts = new Map([[path, top]]);
  const include: IncludeResolver = (included, includer) => {
    const isChunk = Object.hasOwn(host.chunks ?? {}, included) && texts.get(includer)?.text.includes(`<${included}>`);
    const name = isChunk ? takesChunks && `<${included}>` : includes.find(included, includer);
    if (!name) return undefined;
    const chunk = { name, text: host.chunks?.[included] as string, isHosts: true };
    if (!texts.has(name)) texts.set(name, isChunk ? tracedOf(chunk) : includes.glslFile(name));
    return { name, source: (texts.get(name) as Traced).text };
  };
  const placeOf = ({ file, start, by }: Written, offset: number): Place => {
    const { text, placeAt } = texts.get(file) as Traced;
    // An included file's lines are counted from after its byte order mark, which an editor's text may have.
    const place = placeAt(start + offset + (by && text.startsWith('\ufeff') ? 1 : 0));
    return by ? { file: place.file, offset: place.offset, includedAt: placeOf(by, 0) } : place;
  };
  return locating(top, () => inlineLines(top.text, { fileName: path, include, defines })).map((line) => {
    const { written, text, code, start } = line;
    return { text, code, start, placeAt: (offset) => (written ? placeOf(written, offset) : top.placeAt(start)) };
  });
}

/** The lines as one text, whose end is that of the piece. */
export const textOfLines = ({ text }: Piece, lines: Traced[]): Traced =>
  joined([...lines, standingFor('', text.placeAt(text.text.length))]);
