import { HASH_SEED, mixHash } from './hash';

/** Hashes stay small integers on every engine. */
const HASH_MASK = 2 ** 30 - 1;

/** Interns instructions: finds an ID by an opcode, a type and a list of words. A key of text would cost far more. */
export class ListIndex {
  /** By hash, where an entry starts. One whose hash is taken has the next that is free. */
  private readonly starts = new Map<number, number>();
  /** Each entry: the ID, the opcode, the type, the list's length, and its words. */
  private readonly entries: number[] = [];

  /** 0 if it is not there. */
  get(op: number, type: number, words: readonly number[]): number {
    const { entries } = this;
    for (let hash = hashOf(op, type, words); ; hash++) {
      const at = this.starts.get(hash);
      if (at === undefined) return 0;
      let isEqual = entries[at + 1] === op && entries[at + 2] === type && entries[at + 3] === words.length;
      for (let i = 0; isEqual && i < words.length; i++) isEqual = entries[at + 4 + i] === words[i];
      if (isEqual) return entries[at];
    }
  }

  /** Returns the ID. */
  add(op: number, type: number, words: readonly number[], id: number): number {
    let hash = hashOf(op, type, words);
    while (this.starts.has(hash)) hash++;
    this.starts.set(hash, this.entries.length);
    this.entries.push(id, op, type, words.length);
    for (let i = 0; i < words.length; i++) this.entries.push(words[i]);
    return id;
  }
}

function hashOf(op: number, type: number, words: readonly number[]): number {
  let hash = mixHash(mixHash(HASH_SEED, op), type);
  for (let i = 0; i < words.length; i++) hash = mixHash(hash ^ (hash >>> 15), words[i]);
  return (hash ^ (hash >>> 15)) & HASH_MASK;
}
