import { type Diagnostic, placeOf, type Span } from './diagnostic';
import { Lines } from './lines';
import { printable } from './printable';

/** A minified shader is one long line, of which a frame shows this much before the span, and this much in all. */
const LEAD = 80;
const WIDTH = 140;

const HUES = { error: 'red', warning: 'yellow', info: 'cyan', note: 'cyan' } as const;

type Palette = Record<(typeof HUES)[keyof typeof HUES] | 'bold', (text: string) => string>;

const PLAIN: Palette = { red: String, yellow: String, cyan: String, bold: String };

export interface InFile {
  span: Span;
  /** The file that the span is in, if that may not be the shader's own. */
  file?: { name: string; text: string };
}

export interface FileDiagnostic extends Diagnostic, InFile {
  related?: (InFile & { message: string })[];
}

/** Each diagnostic with the code that it points to, its related places and its help. */
export function formatDiagnostics(
  diagnostics: readonly FileDiagnostic[],
  ownName: string,
  source: string | ArrayBuffer | ArrayBufferView,
  colors: Palette = PLAIN,
): string {
  const linesByText = new Map<string, Lines>();
  const section = ({ span, file }: InFile, kind: keyof typeof HUES, message: string): string => {
    const [name, text] = [printable(file?.name ?? ownName), file?.text ?? source];
    const paint = colors[HUES[kind]];
    const heading = `${paint(kind)}: ${colors.bold(printable(message))}\n`;
    if (typeof text !== 'string')
      return `${name}: word ${span.start}${span.line > 0 ? ` (from ${placeOf(span)})` : ''}: ${heading}`;
    const lines = linesByText.get(text) ?? new Lines(text);
    linesByText.set(text, lines);
    return `${name}:${placeOf(span)}: ${heading}${frame(lines.text(span.line), span, paint)}`;
  };
  const blocks = diagnostics.map((diagnostic) => {
    const { severity, code, message, related = [], help } = diagnostic;
    const notes = related.map((note) => section(note, 'note', note.message));
    const advice = help ? `  help: ${help.split('\n').map(printable).join('\n        ')}\n` : '';
    return `${section(diagnostic, severity, `${message} [${code}]`)}${notes.join('')}${advice}\n`;
  });
  return blocks.join('');
}

function frame(line: string, span: Span, paint: (text: string) => string): string {
  const start = span.column - 1;
  const from = line.length > WIDTH ? Math.max(0, start - LEAD) : 0;
  const to = from + WIDTH;
  const before = printable((from > 0 ? '…' : '') + line.slice(from, start));
  const marked = printable(line.slice(start, Math.min(to, start + span.end - span.start)));
  const shown = before + printable(line.slice(start, to)) + (to < line.length ? '…' : '');
  const gutter = `${span.line}`.padStart(5);
  const carets = ' '.repeat(widthOf(before)) + paint('^'.repeat(Math.max(1, widthOf(marked))));
  return `${gutter} | ${shown}\n${' '.repeat(gutter.length)} | ${carets}\n`;
}

const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

const widthOf = (text: string): number => [...text.replace(/\p{M}/gu, '').replace(DOUBLE_WIDTH, '  ')].length;
