import { expand, KEYWORDS_100, KEYWORDS_300, RESERVED_100, RESERVED_300, RESERVED_NAME, takenWords } from '../words';

let taken: Set<string> | undefined;
const keywords: Set<string>[] = [];

const isWellFormed = (name: string): boolean => /^[A-Za-z_]\w{0,255}$/.test(name) && !RESERVED_NAME.test(name);

/** Whether a declaration may have the name in either version, and hide nothing. `GL_` starts the names of macros. */
export function isFreeName(name: string): boolean {
  taken ??= new Set([...takenWords(), 'defined']);
  return !taken.has(name) && isWellFormed(name) && !name.startsWith('GL_');
}

/** Whether one version takes the name, though it may hide a builtin function. */
export function isLegalName(name: string, isEs100: boolean): boolean {
  keywords[+isEs100] ??= new Set(
    expand(`${KEYWORDS_100} ${isEs100 ? RESERVED_100 : `${KEYWORDS_300} ${RESERVED_300}`}`),
  );
  return !keywords[+isEs100].has(name) && isWellFormed(name);
}
