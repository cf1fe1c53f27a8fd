import { wouldFuse } from '../../text/output';

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|($))/g;
const MACRO_HEAD = /^#\s*define\s+\w+(?=\s+\()/;

/** Besides what any two tokens may do: `1 .5` and `1. e2` must not become one number. */
const needsSpace = (left: string, right: string): boolean =>
  wouldFuse(left, right) || /^(\^\^|\d\.|\.\w|##)$/.test(left[left.length - 1] + right[0]);

function squeeze(text: string): string {
  const tokens = text.split(/\s+/).filter(Boolean);
  return tokens.map((token, i) => (i > 0 && needsSpace(tokens[i - 1], token) ? ` ${token}` : token)).join('');
}

function squeezeDirective(line: string): string {
  // In `#define A (x)`, the space is what says that `A` takes no arguments. The path of an `#include` is no tokens.
  const head = MACRO_HEAD.exec(line)?.[0];
  if (head) return `${squeeze(head)} ${squeeze(line.slice(head.length))}`;
  return /^#\s*include\b/.test(line) ? line : squeeze(line).replace(/^#define \w+(?=[^\w (])/, '$& ');
}

/**
 * Removes comments and the white space that separates nothing. A directive keeps a line to itself.
 * A comment that never ends stays, for whoever reads the result to refuse.
 * It does not parse, so any piece of a shader will do. `__LINE__` then counts the lines that are left.
 */
export function stripGlsl(source: string): string {
  let stripped = '';
  let code = '';
  const flush = (): string => squeeze(code) && `${squeeze(code)}\n`;
  for (const line of source
    .replace(/\\(\r\n?|\n)/g, '')
    .replace(COMMENT, (comment, end) => (end === undefined ? ' ' : comment))
    .split(/\r\n?|\n/)) {
    if (line.trimStart().startsWith('#')) {
      stripped += `${flush()}${squeezeDirective(line.trim())}\n`;
      code = '';
    } else {
      code += ` ${line}`;
    }
  }
  return stripped + squeeze(code);
}
