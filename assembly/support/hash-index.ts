import { List } from './list';

export function mixHash(hash: i32, word: i32): i32 {
  return (rotl<i32>(hash, 5) ^ word) * <i32>0x9e3779b1;
}

/**
 * Finds IDs by hash; the caller compares them. Entries are numbered from 1 and form a stack,
 * so leaving a scope is `truncate`.
 */
@unmanaged
export class HashIndex {
  private ids: List = new List();
  private hashes: List = new List();
  private chains: List = new List();
  private buckets: List = new List();
  private shift: i32 = 0;

  constructor() {
    this.rebuild(6);
  }

  @inline
  get size(): i32 {
    return this.ids.length;
  }

  /** The newest entry with this hash, or 0. */
  first(hash: i32): i32 {
    return this.skipOthers(this.buckets[hash >>> this.shift], hash);
  }

  next(entry: i32): i32 {
    return this.skipOthers(this.chains[entry - 1], this.hashes[entry - 1]);
  }

  @inline
  idAt(entry: i32): i32 {
    return this.ids[entry - 1];
  }

  add(id: i32, hash: i32): void {
    if (this.size === this.buckets.length) this.rebuild(33 - this.shift);
    this.ids.push(id);
    this.hashes.push(hash);
    this.chains.push(0);
    this.link(this.size);
  }

  truncate(size: i32): void {
    while (this.size > size) {
      this.ids.pop();
      const bucket = this.hashes.pop() >>> this.shift;
      this.buckets[bucket] = this.chains.pop();
    }
  }

  private skipOthers(entry: i32, hash: i32): i32 {
    while (entry !== 0 && this.hashes[entry - 1] !== hash) entry = this.chains[entry - 1];
    return entry;
  }

  private link(entry: i32): void {
    const bucket = this.hashes[entry - 1] >>> this.shift;
    this.chains[entry - 1] = this.buckets[bucket];
    this.buckets[bucket] = entry;
  }

  private rebuild(bits: i32): void {
    this.shift = 32 - bits;
    this.buckets.resize(1 << bits);
    memory.fill(this.buckets.data, 0, 4 << bits);
    for (let entry = 1; entry <= this.size; entry++) this.link(entry);
  }
}
