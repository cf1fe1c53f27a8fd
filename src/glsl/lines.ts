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

/** The device's macros, which GLSL lets no shader define or undefine. */
export const RESERVED_MACRO = /^(GL_|__)/;

/** A directive's name, and the first word or path after it. */
export const directiveOf = ({ code }: Line): string[] =>
  /^#\s*(\w+)\s*(\w+|".+"$|<.+>$|)/.exec(code)?.slice(1) ?? ['', ''];

/** The macro of an `#ifndef` that holds all of a file and starts by defining it without a value, or else ''. */
export function guardOf(lines: readonly Line[]): string {
  const written = lines.filter(({ code }) => code);
  const directives = written.map(directiveOf);
  const [[first, macro] = []] = directives;
  const defined = /^#\s*define\s+(\w+)$/.exec(written[1]?.code)?.[1];
  let depth = 0;
  const end = directives.findIndex(([name]) => {
    depth += +name.startsWith('if') - +(name === 'endif');
    return depth === 0 || (depth === 1 && name.startsWith('el'));
  });
  return first === 'ifndef' && defined === macro && end === directives.length - 1 ? macro : '';
}
