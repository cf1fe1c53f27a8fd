/** A distinct word of the source. */
export type SymbolId = number;

/** Random, so that no source can aim its names at one slot. Symbols are numbered as they come, whatever the seed. */
export const HASH_SEED = (Math.random() * 2 ** 30) | 0;

export const mixHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

export function hashOf(word: string): number {
  let hash = HASH_SEED;
  for (let i = 0; i < word.length; i++) hash = mixHash(hash, word.charCodeAt(i));
  return hash;
}

/** Several times faster than `startsWith`, for words this short. */
function isAt(source: string, start: number, word: string): boolean {
  let i = 0;
  while (i < word.length && word.charCodeAt(i) === source.charCodeAt(start + i)) i++;
  return i === word.length;
}

/** Interns words straight from the source, so that a repeated one allocates nothing. */
export class Symbols {
  private constructor(
    readonly names: string[],
    /** Open addressing over pairs of words: a hash, then its symbol plus one. */
    private slots: Int32Array,
  ) {}

  /** Numbers the words from 0. */
  static of(words: readonly string[]): Symbols {
    const symbols = new Symbols([], new Int32Array(2048));
    for (const word of words) symbols.add(word);
    return symbols;
  }

  copy(): Symbols {
    return new Symbols(this.names.slice(), this.slots.slice());
  }

  add(word: string): SymbolId {
    return this.intern(word, 0, word.length, hashOf(word));
  }

  intern(source: string, start: number, end: number, hash: number): SymbolId {
    const { slots, names } = this;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const name = names[slots[slot + 1] - 1];
      if (name.length === end - start && isAt(source, start, name)) return slots[slot + 1] - 1;
    }
    slots[slot] = hash;
    slots[slot + 1] = names.push(source.slice(start, end));
    if (4 * names.length > slots.length) this.grow();
    return names.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] ^ (old[from] >>> 15)) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
