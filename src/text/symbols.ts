import { HASH_SEED, mixHash } from '../ir/hash';

/** A distinct word of the source. */
export type SymbolId = number;

function hashOf(word: string): number {
  let hash = HASH_SEED;
  for (let i = 0; i < word.length; i++) hash = mixHash(hash, word.charCodeAt(i));
  return hash;
}

function isAt(codes: Uint8Array, start: number, word: string): boolean {
  let i = 0;
  while (i < word.length && word.charCodeAt(i) === codes[start + i]) i++;
  return i === word.length;
}

const firstSlot = (slots: Int32Array, hash: number): number => (hash ^ (hash >>> 15)) & (slots.length - 2);
const nextSlot = (slots: Int32Array, slot: number): number => (slot + 2) & (slots.length - 2);

/** Interns words straight from the source, so that a repeated one allocates nothing. */
export class Symbols {
  private constructor(
    readonly names: string[],
    /** Open addressing over pairs of words: a hash, then its symbol plus one. */
    private slots: Int32Array,
  ) {}

  /** Numbers the words from 0. */
  static of(words: readonly string[]): Symbols {
    const symbols = new Symbols([], new Int32Array(4096));
    for (const word of words) symbols.add(word);
    return symbols;
  }

  copy(): Symbols {
    return new Symbols(this.names.slice(), this.slots.slice());
  }

  add(word: string): SymbolId {
    const { slots, names } = this;
    const hash = hashOf(word);
    let slot = firstSlot(slots, hash);
    for (; slots[slot + 1] !== 0; slot = nextSlot(slots, slot)) {
      if (slots[slot] === hash && names[slots[slot + 1] - 1] === word) return slots[slot + 1] - 1;
    }
    return this.insert(slot, hash, word);
  }

  /** Adds a range of the source that is all ASCII, given its `codesOf` and the hash of the range. */
  intern(source: string, codes: Uint8Array, start: number, end: number, hash: number): SymbolId {
    const { slots, names } = this;
    let slot = firstSlot(slots, hash);
    for (; slots[slot + 1] !== 0; slot = nextSlot(slots, slot)) {
      if (slots[slot] !== hash) continue;
      const name = names[slots[slot + 1] - 1];
      if (name.length === end - start && isAt(codes, start, name)) return slots[slot + 1] - 1;
    }
    return this.insert(slot, hash, source.slice(start, end));
  }

  private insert(slot: number, hash: number, word: string): SymbolId {
    const { slots, names } = this;
    slots[slot] = hash;
    slots[slot + 1] = names.push(word);
    if (4 * names.length > slots.length) this.grow();
    return names.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = firstSlot(slots, old[from]);
      while (slots[slot + 1] !== 0) slot = nextSlot(slots, slot);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
