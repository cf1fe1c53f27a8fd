import { wouldFuse } from '../../text/output';

const BLANK_OR_COMMENT = /[ \t-\r\u0085\u200e\u200f\u2028\u2029]+|\/\/[^\n-\r\u0085\u2028\u2029]*|\/\*/g;
const COMMENT_BRACKET = /\/\*|\*\//g;

/** Where a block comment ends. They nest. */
function endOfComment(source: string, start: number): number | undefined {
  let depth = 0;
  COMMENT_BRACKET.lastIndex = start;
  for (let match = COMMENT_BRACKET.exec(source); match; match = COMMENT_BRACKET.exec(source)) {
    depth += match[0] === '/*' ? 1 : -1;
    if (depth === 0) return COMMENT_BRACKET.lastIndex;
  }
  return undefined;
}

/** Besides what any two tokens may do: `1 .5` and `1. e2` must not become one number. */
function needsSpace(left: string, right: string): boolean {
  if (wouldFuse(left, right)) return true;
  const joint = left[left.length - 1] + right[0];
  return /^(\d\.|\.\w)$/.test(joint) && /(^|[^\w.])\.?\d[\w.]*$/.test(left.slice(-64));
}

/**
 * Removes comments and the white space that separates nothing. It does not parse, so any piece of a shader will do.
 * A comment that never ends stays, for whoever reads the result to refuse.
 */
export function stripWgsl(source: string): string {
  let stripped = '';
  let previous = '';
  for (let at = 0; at < source.length; ) {
    BLANK_OR_COMMENT.lastIndex = at;
    const match = BLANK_OR_COMMENT.exec(source);
    const next = match?.[0] === '/*' ? endOfComment(source, match.index) : match && BLANK_OR_COMMENT.lastIndex;
    const text = match && next ? source.slice(at, match.index) : source.slice(at);
    if (text) {
      stripped += previous && needsSpace(previous, text) ? ` ${text}` : text;
      previous = text;
    }
    at = next ?? source.length;
  }
  return stripped;
}
