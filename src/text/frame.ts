import { type Diagnostic, placeOf, type Span } from './diagnostic';
import { Lines } from './lines';
import { printable } from './printable';

/** A minified shader is one long line, of which a frame shows this much before the span, and this much in all. */
const LEAD = 80;
const WIDTH = 140;

const HUES = { error: 'red', warning: 'yellow', info: 'cyan', note: 'cyan' } as const;

type Palette = Record<(typeof HUES)[keyof typeof HUES] | 'bold', (text: string) => string>;

const PLAIN: Palette = { red: String, yellow: String, cyan: String, bold: String };

/** Each diagnostic with the code that it points to, its related places and its help. */
export function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  file: string,
  source: string | ArrayBuffer | ArrayBufferView,
  colors: Palette = PLAIN,
): string {
  const lines = typeof source === 'string' ? new Lines(source) : undefined;
  const section = (span: Span, kind: keyof typeof HUES, message: string): string => {
    const paint = colors[HUES[kind]];
    const heading = `${paint(kind)}: ${colors.bold(printable(message))}\n`;
    if (lines) return `${printable(file)}:${placeOf(span)}: ${heading}${frame(lines.text(span.line), span, paint)}`;
    const origin = span.line > 0 ? ` (from ${placeOf(span)})` : '';
    return `${printable(file)}: word ${span.start}${origin}: ${heading}`;
  };
  const blocks = diagnostics.map(({ severity, code, message, span, related = [], help }) => {
    const notes = related.map((note) => section(note.span, 'note', note.message));
    const advice = help ? `  help: ${help.split('\n').map(printable).join('\n        ')}\n` : '';
    return `${section(span, severity, `${message} [${code}]`)}${notes.join('')}${advice}\n`;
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
