// Minifies WGSL as text, without reading it.
import { wouldFuse } from '../../assembly/shared/tokens';

const BLANK_OR_COMMENT = /[ \t-\r\u0085\u200e\u200f\u2028\u2029]+|\/\/[^\n-\r\u0085\u2028\u2029]*|\/\*/g;
/** A line ends where no backslash continues it. */
const LINE_END = /(?<!\\|\\\r)[\n\r]|$/g;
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

/** Where a preprocessor's line ends. A block comment that opens in it carries it on, and so does an import's list. */
function endOfDirective(source: string, start: number): number {
  const isImport = source.startsWith('#import', start);
  for (let at = start, depth = 0; ; ) {
    LINE_END.lastIndex = at;
    const end = LINE_END.exec(source)?.index ?? source.length;
    const line = source.slice(at, end);
    const opening = line.lastIndexOf('/*');
    if (isImport) depth += line.split('{').length - line.split('}').length;
    if (opening >= 0 && !line.includes('*/', opening + 2)) at = endOfComment(source, at + opening) ?? source.length;
    else if (depth > 0 && end < source.length) at = end + 1;
    else return end;
  }
}

function needsSpace(left: string, right: string): boolean {
  if (wouldFuse(left.charCodeAt(left.length - 1), right.charCodeAt(0))) return true;
  // After `]`, wgsl_reflect takes a minus for the sign of the number that follows.
  if (left.endsWith(']-') && /^\.?\d/.test(right)) return true;
  // `1 .5` and `1. e2` must not become one number.
  const joint = left[left.length - 1] + right[0];
  return /^(\d\.|\.\w)$/.test(joint) && /(^|[^\w.])\.?\d[\w.]*$/.test(left);
}

/**
 * Removes comments and the white space that separates nothing. It does not parse, so any piece of a shader will do.
 * A line that starts with `#` is for some preprocessor, and stays as it is. A comment that never ends stays too, for
 * whoever reads the result to refuse.
 */
export function stripWgsl(source: string): string {
  let stripped = '';
  /** The end of the current line of `stripped`. */
  let tail = '';
  let startsLine = true;
  for (let at = 0; at < source.length; ) {
    if (startsLine && source[at] === '#') {
      const end = endOfDirective(source, at);
      stripped += `${tail && '\n'}${source.slice(at, end).trimEnd()}\n`;
      tail = '';
      at = end;
      continue;
    }
    BLANK_OR_COMMENT.lastIndex = at;
    const match = BLANK_OR_COMMENT.exec(source);
    const next = match?.[0] === '/*' ? endOfComment(source, match.index) : match && BLANK_OR_COMMENT.lastIndex;
    const text = match && next ? source.slice(at, match.index) : source.slice(at);
    if (text) {
      const spaced = tail && needsSpace(tail, text) ? ` ${text}` : text;
      stripped += spaced;
      tail = (tail + spaced).slice(-64);
    }
    startsLine = (startsLine && !text) || /[\n\r]/.test(match?.[0] ?? '');
    at = next ?? source.length;
  }
  return stripped;
}
