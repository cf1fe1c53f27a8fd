import { List } from './list';

export function mixHash(hash: i32, word: i32): i32 {
  return (rotl<i32>(hash, 5) ^ word) * <i32>0x9e3779b1;
}

@unmanaged
class Entry {
  id!: i32;
  hash!: i32;
  /** The entry before it in its bucket, or 0. */
  chain!: i32;
}

const ENTRY_WORDS: i32 = 3;

/**
 * Finds IDs by hash; the caller compares them. Entries are numbered from 1 and form a stack,
 * so leaving a scope is `truncate`.
 */
@unmanaged
export class HashIndex {
  size: i32 = 0;
  /** Has room for as many entries as there are buckets. */
  private entries: List = new List();
  private buckets: List = new List();
  private shift: i32 = 0;

  constructor() {
    this.rebuild(6);
  }

  /** The newest entry with this hash, or 0. */
  first(hash: i32): i32 {
    return this.skipOthers(load<i32>(this.bucketFor(hash)), hash);
  }

  next(entry: i32): i32 {
    return this.skipOthers(this.at(entry).chain, this.at(entry).hash);
  }

  idAt(entry: i32): i32 {
    return this.at(entry).id;
  }

  add(id: i32, hash: i32): void {
    if (this.size === this.buckets.length) this.rebuild(33 - this.shift);
    const fresh = this.at(++this.size);
    fresh.id = id;
    fresh.hash = hash;
    this.link(this.size);
  }

  truncate(size: i32): void {
    for (; this.size > size; this.size--) store<i32>(this.bucketFor(this.at(this.size).hash), this.at(this.size).chain);
  }

  private at(entry: i32): Entry {
    if (!ASC_NO_ASSERT) assert(<u32>(entry - 1) < <u32>this.size);
    return changetype<Entry>(this.entries.data + <usize>(entry - 1) * (ENTRY_WORDS << 2));
  }

  private bucketFor(hash: i32): usize {
    return this.buckets.data + ((<usize>(hash >>> this.shift)) << 2);
  }

  private skipOthers(entry: i32, hash: i32): i32 {
    while (entry !== 0 && this.at(entry).hash !== hash) entry = this.at(entry).chain;
    return entry;
  }

  private link(entry: i32): void {
    const bucket = this.bucketFor(this.at(entry).hash);
    this.at(entry).chain = load<i32>(bucket);
    store<i32>(bucket, entry);
  }

  private rebuild(bits: i32): void {
    this.shift = 32 - bits;
    this.entries.resize(ENTRY_WORDS << bits);
    this.buckets.resize(1 << bits);
    memory.fill(this.buckets.data, 0, 4 << bits);
    for (let entry = 1; entry <= this.size; entry++) this.link(entry);
  }
}
