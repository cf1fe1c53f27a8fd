import { wouldFuse } from '../../assembly/shared/tokens';
import { countsLines, type Line, linesOf } from './lines';

const MACRO_HEAD = /^#\s*define\s+\w+(?=\s+\()/;

/** Besides what any two tokens may do: `1 .5` and `1. e2` must not become one number. */
const needsSpace = (left: string, right: string): boolean =>
  wouldFuse(left.charCodeAt(left.length - 1), right.charCodeAt(0)) ||
  /^(\^\^|\d\.|\.\w|##)$/.test(left[left.length - 1] + right[0]);

function squeeze(text: string): string {
  const tokens = text.split(/\s+/).filter(Boolean);
  return tokens.map((token, i) => (i > 0 && needsSpace(tokens[i - 1], token) ? ` ${token}` : token)).join('');
}

function squeezeDirective(line: string): string {
  // In `#define A (x)`, the space is what says that `A` takes no arguments. The path of an `#include` is no tokens,
  // and hosts find their pragmas by their text.
  const head = MACRO_HEAD.exec(line)?.[0];
  if (head) return `${squeeze(head)} ${squeeze(line.slice(head.length))}`;
  return /^#\s*(?:include|pragma)\b/.test(line) ? line : squeeze(line).replace(/^#define \w+(?=[^\w (])/, '$& ');
}

/**
 * Removes comments and the white space that separates nothing. A directive keeps a line to itself.
 * A comment that never ends stays, for whoever reads the result to refuse.
 * It does not parse, so any piece of a shader will do.
 */
export const stripGlsl = (source: string): string => stripLines(linesOf(source)).join('');

/** What is left of each line. In a text that uses `__LINE__`, that includes the line breaks. */
export function stripLines(lines: readonly Line[]): string[] {
  const keepsBreaks = countsLines(lines);
  let last = '\n';
  return lines.map(({ text, code }) => {
    const isDirective = code.startsWith('#');
    const squeezed = isDirective ? squeezeDirective(code) : squeeze(code);
    if (keepsBreaks) {
      const breaks = text.replace(/[^\n\r]/g, '');
      return code && /[\n\r]./s.test(text.trimEnd()) ? text : squeezed + breaks;
    }
    if (!code) return '';
    const gap = last.endsWith('\n') ? '' : isDirective ? '\n' : needsSpace(last, squeezed) ? ' ' : '';
    last = gap + squeezed + (isDirective ? '\n' : '');
    return last;
  });
}
