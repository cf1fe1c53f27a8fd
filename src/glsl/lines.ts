// GLSL text in the lines that the preprocessor sees, for the work that leaves macros and conditionals as they are.

/** A line goes on past a continuation, and past the line breaks in a comment. */
export interface Line {
  /** As it was written, with its line break. */
  text: string;
  /** Without continuations, comments and outer white space. A comment that never ends stays. */
  code: string;
  /** Its offset in the source. */
  start: number;
}

/** What hides or looks like a comment or a line break, and then those two. `~` stands for a continuation. */
const PARTS =
  /#[ \t]*include[ \t]*["<][^">\n\r]*|(~)|(\/~*\/(?:[^\n\r]*~)*[^\n\r]*|\/~*\*[\s\S]*?(?:\*~*\/|($)))|(\r\n?|\n|$)/;
const CONTINUATION = '(?:\\\\(?:\\r\\n?|\\n))';

export function linesOf(source: string): Line[] {
  const lines: Line[] = [];
  let [start, at, code] = [0, 0, ''];
  for (const match of source.matchAll(new RegExp(PARTS.source.replaceAll('~', CONTINUATION), 'g'))) {
    const [part, continuation, comment, neverEnds, lineBreak] = match;
    code += source.slice(at, match.index) + (continuation ? '' : comment && neverEnds === undefined ? ' ' : part);
    at = match.index + part.length;
    if (lineBreak === undefined || at === start) continue;
    lines.push({ text: source.slice(start, at), code: code.trim(), start });
    [start, code] = [at, ''];
  }
  return lines;
}

/** Whether moving a line could change what the text means. */
export const countsLines = (lines: readonly Line[]): boolean => lines.some(({ code }) => code.includes('__LINE__'));

/** What a macro of `defines` is written as, after `#define`. */
export const definitionOf = (name: string, value: string | number | boolean): string =>
  `${name} ${typeof value === 'boolean' ? +value : value}`.replace(/[\n\r]/g, ' ');
