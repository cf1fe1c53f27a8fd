// The words that GLSL has taken, for the reader that refuses them and the writer that avoids them.
import {
  KEYWORDS_100,
  KEYWORDS_300,
  RESERVED_ALWAYS,
  RESERVED_ONLY_100,
  RESERVED_ONLY_300,
} from '../../assembly/shared/glsl-words';
import { words } from '../text/words';

/** `a{b,c}{,d}` stands for ab, abd, ac and acd. */
export function expand(patterns: string): string[] {
  return words(patterns).flatMap((pattern) => {
    const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(pattern) ?? [];
    return choices ? choices.split(',').flatMap((choice) => expand(before + choice + after)) : pattern;
  });
}

export { KEYWORDS_100, KEYWORDS_300, RESERVED_ALWAYS };

export const RESERVED_100 = `${RESERVED_ALWAYS} ${RESERVED_ONLY_100}`;

export const RESERVED_300 = `${RESERVED_ALWAYS} ${RESERVED_ONLY_300}`;

/** WebGL also keeps for itself these prefixes, and any name with two underscores in a row. */
export const RESERVED_NAME = /^(gl_|webgl_|_webgl_)|__/;
