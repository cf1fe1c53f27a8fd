// What can be told from a shader's characters alone: its comments, and the word or the call that a place is in.
import type { Range } from './answers';

export const blank = (text: string): string => text.replace(/[^\n\r]/g, ' ');

/** With spaces in place of the comments. Only WGSL's nest. */
export function codeOf(text: string, nests: boolean): string {
  const opener = /\/\/.*|\/\*/g;
  const mark = nests ? /\/\*|\*\/|$/g : /\*\/|$/g;
  let code = '';
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    let end = opener.lastIndex;
    for (let depth = +(match[0] === '/*'); depth > 0 && end < text.length; end = mark.lastIndex) {
      mark.lastIndex = end;
      depth += mark.exec(text)?.[0] === '/*' ? 1 : -1;
    }
    code += text.slice(code.length, match.index) + blank(text.slice(match.index, end));
    opener.lastIndex = end;
  }
  return code + text.slice(code.length);
}

/** Whether what is typed at a position would be part of a comment. */
export const isInComment = (text: string, position: number, nests: boolean): boolean =>
  codeOf(`${text.slice(0, position)}_`, nests).endsWith(' ');

const IN_WORD = /[\p{XID_Continue}\ud800-\udfff]/u;

export function wordAround(code: string, position: number): Range {
  let [start, end] = [position, position];
  while (start > 0 && IN_WORD.test(code[start - 1])) start--;
  while (end < code.length && IN_WORD.test(code[end])) end++;
  return { start, end };
}

/** The position of the last character before this one that is no space, or -1. */
export function previousMark(code: string, position: number): number {
  let at = position - 1;
  while (at >= 0 && /\s/.test(code[at])) at--;
  return at;
}

/** The position of the innermost bracket that is open at a position, or -1. */
export function openerBefore(code: string, position: number): number {
  let at = position - 1;
  for (let depth = 0; at >= 0; at--) {
    depth += +')]}'.includes(code[at]) - +'([{'.includes(code[at]);
    if (depth < 0) break;
  }
  return at;
}

export const lineStart = (text: string, position: number): number =>
  position > 0 ? text.lastIndexOf('\n', position - 1) + 1 : 0;

export const oneLine = (code: string): string => code.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/,? \)/g, ')');

/** The name of the innermost call that is open at a position, which argument that is in, and where the first lies. */
export function callAround(code: string, position: number, hasTemplates: boolean) {
  let [argument, firstEnd] = [0, position];
  for (let at = position - 1, depth = 0; at >= 0 && !';{}'.includes(code[at]); at--) {
    if (')]'.includes(code[at])) depth++;
    else if (code[at] === ',' && depth === 0) [argument, firstEnd] = [argument + 1, at];
    else if (code[at] === '>' && hasTemplates && /[(>,]/.test(code[at + 1])) at = templateStart(code, at);
    else if ('(['.includes(code[at]) && depth-- === 0) {
      const last = previousMark(code, at);
      const callee = wordAround(code, code[last] === '>' ? templateStart(code, last) : last + 1);
      if (code[at] === '(' && callee.start < callee.end)
        return { callee, argument, first: { start: at + 1, end: firstEnd } };
      [depth, argument, firstEnd] = [0, 0, at];
    }
  }
  return undefined;
}

/** The `<` that a `>` closes, or that `>` itself if it is an operator. */
function templateStart(code: string, close: number): number {
  for (let at = close, depth = 0; at >= 0 && /[\w\s,<>]/.test(code[at]); at--) {
    depth += +(code[at] === '>') - +(code[at] === '<');
    if (depth === 0) return at;
  }
  return close;
}

/** The comment that follows a declaration on its line, or else the one on the lines above it. */
export function commentOn(text: string, code: string, { start, end }: Range): string {
  const rest = /[ \t,;]*(\/[/*].*)/y;
  rest.lastIndex = end;
  const own = lineStart(text, start);
  let comment = rest.exec(text)?.[1] ?? '';
  if (!comment && !/[;,{]/.test(code.slice(own, start))) {
    let first = own;
    for (let above = lineStart(text, first - 1); first > 0; above = lineStart(text, first - 1)) {
      if (code.slice(above, first).trim() || !text.slice(above, first).trim()) break;
      first = above;
    }
    comment = text.slice(first, own);
  }
  return comment.replace(/\*+\/[ \t]*$|^[ \t\ufeff]*(?:\/\/+|\/\*+|\*+(?!\/))[ \t]?|\r/gm, '').trim();
}
