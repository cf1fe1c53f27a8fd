/** A seeded source of choices: a Weyl sequence through MurmurHash3's finaliser. */
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed, 0x2c1b3c6d);
  }

  word() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }

  /** An integer from `low` to `high`, both included. */
  between(low, high) {
    return low + (this.word() % (high - low + 1));
  }

  chance(probability) {
    return this.word() < probability * 2 ** 32;
  }

  /** Undefined if there are no items. */
  pick(items) {
    return items[this.word() % items.length];
  }

  /** One of `[weight, item]` pairs. */
  weighted(pairs) {
    let left = (this.word() / 2 ** 32) * pairs.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, item] of pairs) {
      left -= weight;
      if (left < 0) return item;
    }
    return pairs.at(-1)[1];
  }

  shuffled(items) {
    const keyed = items.map((item) => [this.word(), item]);
    return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
  }
}
