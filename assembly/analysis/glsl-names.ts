// Which names GLSL ES has taken. The words are indexed on the first query, and kept for every later compile.
import { ROLES, STATUSES, VERSIONS, WORDS, Word } from '../../build/generated/glsl-words';
import { Edition, Role, Status } from '../shared/glsl-words';
import { HashIndex, mixHash } from '../support/hash-index';
import { addressOfName, byteOfName, lengthOfName, Name, nameStartsWith } from '../support/names';

/** Why a word is taken. */
export const enum Taken {
  No = 0,
  /** A keyword or a reserved word of that version. */
  In100 = 1 << 0,
  In300 = 1 << 1,
  /** A declaration may have the name, but it would hide a builtin function or `main`. */
  ByFunction = 1 << 2,
}

/** The names of a module may be another language's, so the words are found by their text. Entries are `Word`s. */
const wordStarts = new HashIndex();

/** All the reasons for which the name is taken. */
export function takenInGlsl(name: Name): Taken {
  if (wordStarts.size === 0) indexWords();
  const length = lengthOfName(name);
  let hash = 0;
  for (let i = 0; i < length; i++) hash = mixHash(hash, byteOfName(name, i));
  for (let word = wordStarts.first(hash); word !== 0; word = wordStarts.next(word)) {
    const start = wordStarts.idAt(word);
    let same = 0;
    while (same < length && WORDS.charCodeAt(start + same) === byteOfName(name, same)) same++;
    if (same === length && !isInWord(start + same)) return reasonsFor(word);
  }
  return Taken.No;
}

/** WebGL keeps for itself three prefixes, and any name with two underscores in a row. */
export function isReservedByWebGl(name: Name): bool {
  const underscore = '_'.charCodeAt(0);
  let hasUnderscore = false;
  for (let at = addressOfName(name); load<u8>(at) !== 0; at++) {
    if (load<u8>(at) !== underscore) continue;
    if (load<u8>(at + 1) === underscore) return true;
    hasUnderscore = true;
  }
  return (
    hasUnderscore && (nameStartsWith(name, 'gl_') || nameStartsWith(name, 'webgl_') || nameStartsWith(name, '_webgl_'))
  );
}

function reasonsFor(word: Word): Taken {
  const statuses = <i32>load<u8>(STATUSES + word);
  const role = load<u8>(ROLES + word);
  const isInEs = <i32>load<u8>(VERSIONS + word) !== 1 << Edition.Vulkan;
  const isFunction = word === Word.Main || (isInEs && (role === Role.Function || role === Role.Lookup));
  return (
    (statuses & Status.Mask ? Taken.In100 : Taken.No) |
    ((statuses >> 2) & Status.Mask ? Taken.In300 : Taken.No) |
    (isFunction ? Taken.ByFunction : Taken.No)
  );
}

/** Past the end of a string, `charCodeAt` gives -1. */
function isInWord(at: i32): bool {
  return WORDS.charCodeAt(at) > ' '.charCodeAt(0);
}

function indexWords(): void {
  for (let at = 0; at < WORDS.length; at++) {
    const start = at;
    let hash = 0;
    for (; isInWord(at); at++) hash = mixHash(hash, WORDS.charCodeAt(at));
    wordStarts.add(start, hash);
  }
}
