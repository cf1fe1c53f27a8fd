// Finds the shaders of a script that cannot be parsed, such as one whose template is not closed yet.
import type { Literal } from '../project/literals/literal';

const OPENER =
  /(?:\b(wgsl|glsl)|\/\*+\s*(?:language=)?(wgsl|glsl)\s*\*\/|\bcreateShaderModule\s*\([^`()]*\bcode\s*:)\s*`/gi;

/** A template that is still open ends before a line that only a script or a page would have. */
const MARK = /\\.|\$\{|`|^(?:export|function|class|async)\s|<\/script>|$(?![\s\S])/gm;

/** Past the `}` of a `${`, or at the end of its line if it has none there. */
function endOfHole(text: string, start: number): number {
  let at = start;
  for (let depth = 1; depth > 0 && /[^\n\r]/.test(text[at] ?? ''); at++)
    depth += +(text[at] === '{') - +(text[at] === '}');
  return at;
}

/** The stretches between a template's `${}`s, up to `limit` at the most. */
function fragmentsFrom(text: string, start: number, limit: number): [number, number][] {
  const fragments: [number, number][] = [];
  MARK.lastIndex = start;
  for (let from = start; ; ) {
    const { 0: mark, index } = MARK.exec(text) as RegExpExecArray;
    if (mark.startsWith('\\')) continue;
    fragments.push([from, Math.min(index, limit)]);
    from = MARK.lastIndex = endOfHole(text, index + mark.length);
    if (mark !== '${' || from > limit) return fragments;
  }
}

/** Only their marks show them, and where each ends is a guess. */
export function guessLiterals(text: string): Literal[] {
  const isCode = ({ index }: RegExpExecArray) =>
    !/^\s*(?:\/\/|\*)/.test(text.slice(text.lastIndexOf('\n', index) + 1, index));
  const openers = [...text.matchAll(OPENER)].filter(isCode);
  return openers.map(({ 0: opener, 1: tag, 2: comment, index }, i) => ({
    language: (tag ?? comment ?? 'wgsl').toLowerCase() as Literal['language'],
    start: index + opener.length - 1,
    fragments: fragmentsFrom(text, index + opener.length, openers[i + 1]?.index ?? text.length),
  }));
}
