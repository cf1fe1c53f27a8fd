// The registers of one wave. Whatever nothing has defined is poisoned with seeded noise, which a result then shows.
import { Bank, Register, ValueKind } from '../../../assembly/amd/shared/machine';

export const fixed = (register, size = 1) => ({ kind: ValueKind.Fixed, bank: Bank.Scalar, register, size });

export const isUndefined = (value) => value === undefined || value.kind === ValueKind.Undefined;

export function range(length, item = (i) => i) {
  const items = [];
  for (let i = 0; i < length; i++) items.push(item(i));
  return items;
}

export class Wave {
  #scalars = [];
  #vectors = [];
  #lanes;
  scc = false;
  /** From this VGPR on, the halves of a wave of 64 have the same storage. */
  firstSharedVgpr = Number.POSITIVE_INFINITY;

  /** `world` is what the waves of a dispatch share: see world.js. */
  constructor(size, world) {
    Object.assign(this, { size, world, exec: fixed(Register.Exec, size / 32) });
  }

  noise() {
    return this.world.random.word() | 0;
  }

  /** The active lanes. */
  get lanes() {
    this.#lanes ??= range(this.size).filter((lane) => this.bit(this.exec, lane));
    return this.#lanes;
  }

  #vector(register) {
    this.#vectors[register] ??= range(this.size, () => this.noise());
    return this.#vectors[register];
  }

  read(value, lane = 0, word = 0) {
    if (value.kind >= ValueKind.Constant) return word === 0 ? value.bits : value.bits >> 31;
    if (value.kind === ValueKind.Undefined) return this.noise();
    if (value.register === Register.Null) return 0;
    const register = value.register + word;
    if (value.bank === Bank.Vector) return this.#vector(register)[register < this.firstSharedVgpr ? lane : lane & 31];
    this.#scalars[register] ??= this.noise();
    return this.#scalars[register];
  }

  write(value, lane, word, bits) {
    if (value.register === Register.Null) return;
    const register = value.register + word;
    if (value.bank === Bank.Vector)
      this.#vector(register)[register < this.firstSharedVgpr ? lane : lane & 31] = bits | 0;
    else this.#scalars[register] = bits | 0;
    if (register >> 1 === Register.Exec >> 1) this.#lanes = undefined;
  }

  words(value, lane = 0, size = value.size) {
    return range(size, (word) => this.read(value, lane, word));
  }

  setWords(value, lane, words) {
    for (let word = 0; word < value.size; word++) this.write(value, lane, word, words[word]);
  }

  bit(mask, lane) {
    return (this.read(mask, 0, lane >> 5) >>> lane) & 1;
  }

  setMask(mask, lanes) {
    const words = [0, 0];
    for (const lane of lanes) words[lane >> 5] |= 1 << lane;
    this.setWords(mask, 0, words);
  }

  /** Gives each active lane the words that `wordsOf` finds for it, after all of them have read. */
  setLanes(value, wordsOf, lanes = value.bank === Bank.Vector ? this.lanes : [0]) {
    const words = lanes.map(wordsOf);
    for (let i = 0; i < lanes.length; i++) this.setWords(value, lanes[i], words[i]);
  }
}
