import { HashIndex, mixHash } from './hash-index';
import { List } from './list';

const KEY_WORDS: i32 = 4;
const ROW_WORDS: i32 = KEY_WORDS + 1;

function hashOf(a: i32, b: i32, c: i32, d: i32): i32 {
  return mixHash(mixHash(mixHash(mixHash(0, a), b), c), d);
}

/**
 * One fact for each tuple of up to four integers: `table[table.rowOf(a, b)]`. Rows are numbered from 1, and hold zero
 * until they are written. A row may stand in another tuple, which gives longer keys.
 */
@unmanaged
export class TupleTable {
  [key: number]: i32;
  private words: List = new List();
  private index: HashIndex = new HashIndex();

  /** 0 if the tuple has no row yet. */
  find(a: i32, b: i32, c: i32, d: i32): i32 {
    const words = this.words;
    for (let row = this.index.first(hashOf(a, b, c, d)); row !== 0; row = this.index.next(row)) {
      const at = (row - 1) * ROW_WORDS;
      if (words[at] === a && words[at + 1] === b && words[at + 2] === c && words[at + 3] === d) return row;
    }
    return 0;
  }

  rowOf(a: i32, b: i32 = 0, c: i32 = 0, d: i32 = 0): i32 {
    const row = this.find(a, b, c, d);
    if (row !== 0) return row;
    const words = this.words;
    words.push(a);
    words.push(b);
    words.push(c);
    words.push(d);
    words.push(0);
    this.index.add(0, hashOf(a, b, c, d));
    return this.index.size;
  }

  @operator('[]')
  get(row: i32): i32 {
    return this.words[row * ROW_WORDS - 1];
  }

  @operator('[]=')
  set(row: i32, fact: i32): void {
    this.words[row * ROW_WORDS - 1] = fact;
  }

  clear(): void {
    this.words.clear();
    this.index.truncate(0);
  }
}
