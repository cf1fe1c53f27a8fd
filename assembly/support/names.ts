// Interned names, in UTF-8: equal text is the same ID.
import { Bytes } from './bytes';
import { HashIndex, mixHash } from './hash-index';
import { List } from './list';

export type Name = i32;

/** The empty name. */
export const NO_NAME: Name = 0;

/** Every name in order, each with a zero byte after it. They cross to the host in this form. */
export const nameText = new Bytes();
/** Where each name starts, and then where the next one would. */
const starts = new List();
const interned = new HashIndex();

/** Random, so that no source can aim its names at one bucket. Names are numbered as they come, whatever the seed. */
let seed = 0;
let vocabulary = '';
/** How many names the vocabulary has, with the empty one. */
let kept = 0;

/** Comes before any name is made. */
export function seedNames(random: i32): void {
  seed = random;
}

/** Forgets every name but those of the vocabulary. */
export function resetNames(): void {
  starts.resize(kept + 1);
  starts[0] = 0;
  nameText.length = starts[kept];
  interned.truncate(kept);
  internName(0, 0);
}

/**
 * Forgets every name, and numbers the words of a literal from 1. White space parts them, and none may be there twice.
 * An empty word only holds a number. It costs nothing if the last compile had the same words.
 */
export function useVocabulary(words: string): void {
  const isKept = changetype<usize>(words) === changetype<usize>(vocabulary);
  vocabulary = words;
  if (!isKept) kept = 0;
  resetNames();
  for (let i = 0; !isKept && i < words.length; i++) {
    const word = draft();
    for (; words.charCodeAt(i) > ' '.charCodeAt(0); i++) word.bytes.push(words.charCodeAt(i));
    if (word.bytes.length > 0) word.intern();
    else addName(0, 0, seed + nameLimit());
  }
  kept = nameLimit();
}

/** One more than the highest ID given out. */
export function nameLimit(): Name {
  return starts.length - 1;
}

/** Valid until the next name is made. */
export function addressOfName(name: Name): usize {
  return nameText.data + starts[name];
}

/** In bytes. */
export function lengthOfName(name: Name): i32 {
  return starts[name + 1] - starts[name] - 1;
}

/** 0 at the name's length. */
export function byteOfName(name: Name, index: i32): i32 {
  return nameText[starts[name] + index];
}

/** `mixHash` would let a change in one word's top bits be undone in the next word, whatever the seed. */
function mixWord(hash: i32, word: i32): i32 {
  const product = <i64>(hash ^ word) * 0x9e3779b97f4a7c1;
  return <i32>(product ^ (product >> 32));
}

/** Unlike `memory.compare`, it takes whole words wherever they start. */
function areEqual(a: usize, b: usize, length: i32): bool {
  let i = 0;
  while (i + 4 <= length && load<i32>(a + i) === load<i32>(b + i)) i += 4;
  while (i < length && load<u8>(a + i) === load<u8>(b + i)) i++;
  return i === length;
}

export function internName(address: usize, length: i32): Name {
  let hash = seed;
  let i = 0;
  for (; i + 4 <= length; i += 4) hash = mixWord(hash, load<i32>(address + i));
  for (; i < length; i++) hash = mixHash(hash, load<u8>(address + i));
  for (let entry = interned.first(hash); entry !== 0; entry = interned.next(entry)) {
    const known = interned.idAt(entry);
    if (lengthOfName(known) === length && areEqual(addressOfName(known), address, length)) return known;
  }
  return addName(address, length, hash);
}

function addName(address: usize, length: i32, hash: i32): Name {
  const name = nameLimit();
  nameText.append(address, length);
  nameText.push(0);
  starts.push(nameText.length);
  interned.add(name, hash);
  return name;
}

export function nameStartsWith(name: Name, ascii: string): bool {
  for (let i = 0; i < ascii.length; i++) if (byteOfName(name, i) !== ascii.charCodeAt(i)) return false;
  return true;
}

/** A name that is being put together: `draft().name(map).text('_').number(1).intern()`. */
@unmanaged
export class Draft {
  readonly bytes: Bytes = new Bytes();

  /** `from` leaves out that many bytes at its start. */
  name(name: Name, from: i32 = 0): Draft {
    this.bytes.append(addressOfName(name) + from, lengthOfName(name) - from);
    return this;
  }

  text(ascii: string): Draft {
    this.bytes.appendAscii(ascii);
    return this;
  }

  number(value: u32): Draft {
    this.bytes.appendDecimal(value);
    return this;
  }

  intern(): Name {
    return internName(this.bytes.data, this.bytes.length);
  }
}

const onlyDraft = new Draft();

/** There is one draft at a time, so work out the parts of a name before starting it. */
export function draft(): Draft {
  onlyDraft.bytes.clear();
  return onlyDraft;
}

export function nameFrom(ascii: string): Name {
  return draft().text(ascii).intern();
}
