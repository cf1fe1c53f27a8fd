// A writer's own words as `Name`s. All text is held as names, so a piece of it is one integer, and equal pieces are
// equal integers. A list of words is one string with a space after each word but the last, which is far smaller in the
// wasm than an array of strings.
import { HashIndex, mixHash } from '../support/hash-index';
import { byteOfName, draft, lengthOfName, Name, NO_NAME } from '../support/names';
import { SideTable } from '../support/side-table';

const SPACE = ' '.charCodeAt(0);

/** The names made so far, by an address inside their string. Hashing one word is a bijection, so a hit is exact. */
const known = new HashIndex();

/** The same for whole strings, which nearly every token of the output asks for, by their address. */
const knownWhole = new SideTable();
/** Strings lie at multiples of 16. */
const ALIGNMENT_BITS = 4;

export function resetLiterals(): void {
  knownWhole.clear();
  known.truncate(0);
}

/** Keys of `known`, as offsets from the address of a string. */
const enum Reading {
  Whole,
  WithoutSpaces,
  FirstWord,
}

function read(text: string, reading: i32): Name {
  const hash = mixHash(0, changetype<i32>(text) + reading);
  const entry = known.first(hash);
  if (entry !== 0) return known.idAt(entry);
  const name = spell(text, reading);
  known.add(name, hash);
  return name;
}

function spell(text: string, reading: i32): Name {
  const spelling = draft();
  let word = Reading.FirstWord;
  // A list may be long, and `charCodeAt` is a call.
  for (let at = changetype<usize>(text), end = at + 2 * text.length; at < end; at += 2) {
    const code = <i32>load<u16>(at);
    if (code === SPACE && reading !== Reading.Whole) {
      if (word++ === reading) break;
    } else if (reading < Reading.FirstWord || reading === word) spelling.bytes.push(code);
  }
  return spelling.intern();
}

/** Like the rest of this file, it may use the draft, so call it before starting one. */
export function literal(ascii: string): Name {
  const row = changetype<i32>(ascii) >> ALIGNMENT_BITS;
  const earlier = knownWhole[row];
  if (earlier !== NO_NAME) return earlier;
  const name = spell(ascii, Reading.Whole);
  knownWhole[row] = name;
  return name;
}

export function literalWithoutSpaces(ascii: string): Name {
  return read(ascii, Reading.WithoutSpaces);
}

/** A word of a list, which may be empty. */
export function wordAt(list: string, index: i32): Name {
  // Past the end, its key could be another string's.
  return index > list.length ? NO_NAME : read(list, Reading.FirstWord + index);
}

/** The same, for a word that must be there: the legalisers leave nothing that the language cannot spell. */
export function spellingIn(list: string, index: i32): Name {
  const word = wordAt(list, index);
  return word !== NO_NAME ? word : unreachable();
}

/** 0 for the empty name. */
export function lastByteOf(name: Name): i32 {
  return name === NO_NAME ? 0 : byteOfName(name, lengthOfName(name) - 1);
}
