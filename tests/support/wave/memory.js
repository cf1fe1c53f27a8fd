// Scalar loads, LDS, buffers and scratch. `memoryOperation(name)` gives a function of a wave and an instruction.
import { Modifier } from '../../../assembly/amd/shared/opcodes';
import { isUndefined, range } from './wave.js';

/** Bytes that several waves may use. Out of range, a load gives 0 and a store is dropped. */
export class Memory {
  /** The last store to each address. */
  #stores = new Map();

  constructor({ buffer, byteOffset, byteLength }) {
    this.view = new DataView(buffer, byteOffset, byteLength);
  }

  #holds(address, bytes) {
    if (address % bytes !== 0) throw new Error(`an access of ${bytes} bytes at ${address} is not aligned`);
    return address >= 0 && address + bytes <= this.view.byteLength;
  }

  peek(address, bytes = 4) {
    if (!this.#holds(address, bytes)) return 0;
    return bytes === 4 ? this.view.getInt32(address, true) : this.view.getUint16(address, true);
  }

  poke(address, bytes, word) {
    if (this.#holds(address, bytes)) this.view[bytes === 4 ? 'setInt32' : 'setUint16'](address, word, true);
  }

  load(wave, address, bytes) {
    const store = this.#stores.get(address);
    if (store?.isInFlight && store.wave !== wave) throw new Error('a load overtakes a store that was not waited for');
    return this.peek(address, bytes);
  }

  store(wave, address, bytes, word) {
    this.#stores.set(address, wave.access);
    this.poke(address, bytes, word);
  }
}

const ATOMICS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  smin: Math.min,
  smax: Math.max,
  umin: (a, b) => Math.min(a >>> 0, b >>> 0),
  umax: (a, b) => Math.max(a >>> 0, b >>> 0),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  swap: (_, b) => b,
  wrxchg: (_, b) => b,
  // The two take their operands in opposite orders.
  cmpswap: (old, value, expected) => (old === expected ? value : old),
  cmpst: (old, expected, value) => (old === expected ? value : old),
};

const orZero = (wave, value, lane, word) => (isUndefined(value) ? 0 : wave.read(value, lane, word) >>> 0);

/** For each kind of instruction, a lane's memory and address, and the first operand that is data. */
const PLACES = {
  s_load: (wave, { operands, immediate }) => {
    const [memory, address] = wave.world.tableAt(wave.words(operands[0]));
    return [memory, address + orZero(wave, operands[1]) + immediate];
  },
  s_buffer: (wave, { operands, immediate }) => [
    wave.world.bufferOf(wave.words(operands[0])),
    (orZero(wave, operands[1]) + immediate) & ~3,
  ],
  ds: (wave, { operands, immediate }, lane) => [wave.lds, (wave.read(operands[0], lane) + immediate) >>> 0, 1],
  buffer: (wave, { operands: [descriptor, address, offset], immediate, modifiers }, lane) => {
    const isIndexed = modifiers & Modifier.IndexInVgpr ? 1 : 0;
    const row = isIndexed && orZero(wave, address, lane) * ((wave.read(descriptor, 0, 1) >> 16) & 0x3fff);
    const column = modifiers & Modifier.OffsetInVgpr && orZero(wave, address, lane, isIndexed);
    return [wave.world.bufferOf(wave.words(descriptor)), row + column + orZero(wave, offset) + immediate, 3];
  },
  scratch: (wave, { operands, immediate }, lane) => [
    wave.scratchOf(lane),
    (orZero(wave, operands[0], lane) | 0) + immediate,
    1,
  ],
};

/** Reads within each half of the wave, and gives 0 from a lane that is not active. */
function permute(wave, { definitions, operands, immediate }) {
  wave.setLanes(definitions[0], (lane) => {
    const source = (lane & 32) | (((wave.read(operands[0], lane) + immediate) >> 2) & 31);
    return [wave.bit(wave.exec, source) ? wave.read(operands[1], source) : 0];
  });
}

export function memoryOperation(name) {
  if (name === 'ds_bpermute_b32') return permute;
  const placeOf = PLACES[/^(s_)?[a-z]+/.exec(name)[0]];
  const [, stem] = /^(?:ds|buffer_atomic)_([a-z]+)/.exec(name) ?? [];
  const atomic = ATOMICS[stem] ?? ATOMICS[`${name.endsWith('i32') ? 's' : 'u'}${stem}`];
  const bytes = /16$|short$/.test(name) ? 2 : 4;
  const isPair = /(read|write)2/.test(name);
  const isLoad = /load|read/.test(name);
  return (wave, instruction) => {
    const { definitions, operands, immediate } = instruction;
    const access = (lane) => {
      const [memory, address, firstData] = placeOf(wave, isPair ? { operands, immediate: 0 } : instruction, lane);
      const at = (i) => address + 4 * (isPair ? (immediate >> (8 * i)) & 255 : i);
      if (isLoad) return range(definitions[0].size, (i) => memory.load(wave, at(i), bytes));
      const data = operands.slice(firstData).flatMap((operand) => wave.words(operand, lane));
      const old = memory.peek(address, bytes);
      if (atomic) memory.poke(address, 4, atomic(old, ...data));
      else for (const [i, word] of data.entries()) memory.store(wave, at(i), bytes, word);
      return [old];
    };
    if (definitions.length > 0) wave.setLanes(definitions[0], access);
    else wave.lanes.forEach(access);
  };
}
