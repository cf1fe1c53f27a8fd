import { HashIndex, mixHash } from './hash-index';
import { byteOfName, lengthOfName, Name } from './names';

const SPACE = ' '.charCodeAt(0);

/** Words that outlive a compile, as names do not. */
@unmanaged
export class WordSet {
  /** The address of each word in its literal. */
  private readonly index: HashIndex = new HashIndex();

  /** White space parts the words of the literal, of which it takes the first `count`. */
  add(words: string, count: i32 = i32.MAX_VALUE): WordSet {
    for (let i = 0; i < words.length && count-- > 0; i++) {
      const start = changetype<i32>(words) + 2 * i;
      let hash = 0;
      for (; words.charCodeAt(i) > SPACE; i++) hash = mixHash(hash, words.charCodeAt(i));
      // With the length in the hash, a name cannot match the mere start of a word.
      this.index.add(start, mixHash(hash, (changetype<i32>(words) + 2 * i - start) >> 1));
    }
    return this;
  }

  has(name: Name): bool {
    const length = lengthOfName(name);
    let hash = 0;
    for (let i = 0; i < length; i++) hash = mixHash(hash, byteOfName(name, i));
    for (let entry = this.index.first(mixHash(hash, length)); entry !== 0; entry = this.index.next(entry)) {
      let i = 0;
      while (i < length && <i32>load<u16>(this.index.idAt(entry) + 2 * i) === byteOfName(name, i)) i++;
      if (i === length) return true;
    }
    return false;
  }
}
