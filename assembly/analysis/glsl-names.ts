// Which names GLSL ES has taken. The words are spelled out on the first query, and kept for every later compile.
import {
  FUNCTIONS_100,
  FUNCTIONS_300,
  KEYWORDS_100,
  KEYWORDS_300,
  RESERVED_ALWAYS,
  RESERVED_ONLY_100,
  RESERVED_ONLY_300,
} from '../shared/glsl-words';
import { Bytes } from '../support/bytes';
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

/** Each word as a byte of `Taken`, its letters, and a zero byte. A word may be there twice. */
const words = new Bytes();
const wordStarts = new HashIndex();
const spelled = new Bytes();

/** All the reasons for which the name is taken. */
export function takenInGlsl(name: Name): Taken {
  if (words.length === 0) addAllWords();
  const address = addressOfName(name);
  const length = lengthOfName(name);
  let taken = Taken.No;
  for (let entry = wordStarts.first(hashOf(address, length)); entry !== 0; entry = wordStarts.next(entry)) {
    const start = wordStarts.idAt(entry);
    if (memory.compare(words.data + start + 1, address, length + 1) === 0) taken |= words[start];
  }
  return taken;
}

/** WebGL keeps for itself three prefixes, and any name with two underscores in a row. */
export function isReservedByWebGl(name: Name): bool {
  const underscore = '_'.charCodeAt(0);
  for (let i = 1; i < lengthOfName(name); i++)
    if (byteOfName(name, i) === underscore && byteOfName(name, i - 1) === underscore) return true;
  return nameStartsWith(name, 'gl_') || nameStartsWith(name, 'webgl_') || nameStartsWith(name, '_webgl_');
}

function hashOf(address: usize, length: i32): i32 {
  let hash = 0;
  for (let i = 0; i < length; i++) hash = mixHash(hash, load<u8>(address + i));
  return hash;
}

function addAllWords(): void {
  addWords(KEYWORDS_100, Taken.In100 | Taken.In300);
  addWords(RESERVED_ALWAYS, Taken.In100 | Taken.In300);
  addWords(RESERVED_ONLY_100, Taken.In100);
  addWords(KEYWORDS_300, Taken.In300);
  addWords(RESERVED_ONLY_300, Taken.In300);
  addWords(FUNCTIONS_100, Taken.ByFunction);
  addWords(FUNCTIONS_300, Taken.ByFunction);
  addWords('main', Taken.ByFunction);
}

function addWords(patterns: string, taken: Taken): void {
  for (let at = 0; at < patterns.length; at++) {
    spelled.clear();
    at = addEndings(patterns, at, taken);
  }
}

/** Adds each word that starts with `spelled` and goes on as the pattern does from `at`. Gives the pattern's end. */
function addEndings(patterns: string, at: i32, taken: Taken): i32 {
  // Past the end of a string, `charCodeAt` gives -1.
  for (; patterns.charCodeAt(at) > ' '.charCodeAt(0); at++) {
    if (patterns.charCodeAt(at) === '{'.charCodeAt(0)) return addChoices(patterns, at, taken);
    spelled.push(patterns.charCodeAt(at));
  }
  wordStarts.add(words.length, hashOf(spelled.data, spelled.length));
  words.push(taken);
  words.append(spelled.data, spelled.length);
  words.push(0);
  return at;
}

function addChoices(patterns: string, open: i32, taken: Taken): i32 {
  const stem = spelled.length;
  let close = open;
  while (patterns.charCodeAt(close) !== '}'.charCodeAt(0)) close++;
  let end = close;
  for (let at = open + 1; at <= close; at++) {
    if (at < close && patterns.charCodeAt(at) !== ','.charCodeAt(0)) spelled.push(patterns.charCodeAt(at));
    else {
      end = addEndings(patterns, close + 1, taken);
      spelled.length = stem;
    }
  }
  return end;
}
