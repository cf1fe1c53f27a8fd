// Turns what a diagnostic suggests into an edit.
import type { Diagnostic } from '../text/diagnostic';
import type { Fix } from './answers';
import { codeOf, previousMark } from './text';

/** The directives that have to come first in GLSL. */
const VERSION = /^\s*#[ \t]*version\b.*\n/;
const HEADER = /^(?:\s*#[ \t]*(?:version|extension)\b.*\n)*/;

/** `text` is that of the file that the diagnostic is in, and the shader starts at `origin` in it. */
export function fixesFor({ message, help = '', span }: Diagnostic, text: string, origin = 0): Fix[] {
  const code = () => codeOf(text.slice(origin), false);
  const insert = (title: string, at: number, added: string): Fix[] => [
    { title, edit: { start: at, end: at, text: added } },
  ];
  const addLine = (line: string, after?: RegExp) => {
    const at = origin + (after?.exec(code())?.[0].length ?? 0);
    return insert(`Add '${line}'`, at + +(text[at] === '\ufeff'), line + (text.includes('\r\n') ? '\r\n' : '\n'));
  };
  const marked = text.slice(span.start, span.end);

  const meant = /(?:did you mean|WGSL calls it) '([^']+)'/.exec(help)?.[1];
  if (meant) {
    const quoted = Array.from(message.matchAll(/'([^']+)'|@(\w+)/g), ([, name, attribute]) => name ?? attribute);
    const wrong = /^\w+$/.test(marked) ? marked : quoted.findLast((name) => marked.includes(name));
    const start = span.start + marked.indexOf(wrong ?? '');
    return wrong ? [{ title: `Change to '${meant}'`, edit: { start, end: start + wrong.length, text: meant } }] : [];
  }

  const line = /^(?:start the shader with|add) '((?:enable|#extension|precision) [^']+)'/.exec(help)?.[1];
  if (line) return addLine(line, line.startsWith('#') ? VERSION : line.startsWith('precision') ? HEADER : undefined);
  if (help.includes("write '_ =' before")) return insert('Drop the result', span.start, '_ = ');
  if (help.includes("use 'const'"))
    return [{ title: "Change to 'const'", edit: { start: span.start, end: span.end, text: 'const' } }];
  if (help === 'add @interpolate(flat)') {
    const at = marked.startsWith('@') ? span.end + 1 : span.start;
    return insert('Add @interpolate(flat)', at, '@interpolate(flat) ');
  }

  const missing = /^expected '([;)\]])'/.exec(message)?.[1];
  return missing ? insert(`Add '${missing}'`, origin + previousMark(code(), span.start - origin) + 1, missing) : [];
}
