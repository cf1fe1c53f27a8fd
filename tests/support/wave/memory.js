// Scalar loads, LDS, buffers and scratch. `memoryOperation(name)` gives a function of a wave and an instruction.
import { Modifier, Part } from '../../../assembly/amd/shared/opcodes';
import { long, pair, partAt, signedField } from './bits.js';
import { laneFunction } from './vector.js';
import { isUndefined, range } from './wave.js';

const WIDTHS = { 1: 'Uint8', 2: 'Uint16', 4: 'Int32' };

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
    return this.view[`get${WIDTHS[bytes]}`](address, true);
  }

  poke(address, bytes, word) {
    if (this.#holds(address, bytes)) this.view[`set${WIDTHS[bytes]}`](address, word, true);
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
  // The last takes its operands the other way round.
  cmpswap: (old, value, expected) => (old === expected ? value : old),
  cmpstore: (old, value, expected) => (old === expected ? value : old),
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
    return [wave.world.bufferOf(wave.words(descriptor)), (row + column + orZero(wave, offset) + immediate) >>> 0, 3];
  },
  global: (wave, { operands: [address, base], immediate }, lane) => {
    const start = isUndefined(base)
      ? long(wave.words(address, lane))
      : long(wave.words(base)) + BigInt(orZero(wave, address, lane));
    return [...wave.world.tableAt(pair(start + BigInt(immediate))), 2];
  },
  scratch: (wave, { operands, immediate }, lane) => [
    wave.scratchOf(lane),
    (orZero(wave, operands[0], lane) | 0) + immediate,
    1,
  ],
};

/** Reads within each half of the wave, or the whole of it on raven, and gives 0 from a lane that is not active. */
function permute(wave, { definitions, operands, immediate }) {
  const reach = wave.program?.gpu === 'raven' ? 63 : 31;
  wave.setLanes(definitions[0], (lane) => {
    const source = (lane & ~reach) | (((wave.read(operands[0], lane) + immediate) >> 2) & reach);
    return [wave.bit(wave.exec, source) ? wave.read(operands[1], source) : 0];
  });
}

/** With bit 15, the pattern is that of a quad. Otherwise it has masks to and, or and xor the number of a lane with. */
function swizzle(wave, { definitions, operands, immediate }) {
  wave.setLanes(definitions[0], (lane) => {
    const masked = (((lane & immediate) | (immediate >> 5)) ^ (immediate >> 10)) & 31;
    const source = immediate >> 15 ? (lane & ~3) | ((immediate >> (2 * (lane & 3))) & 3) : (lane & 32) | masked;
    return [wave.bit(wave.exec, source) ? wave.read(operands[0], source) : 0];
  });
}

/** What an atomic makes of the old word and its data. Other instructions have none. */
export function atomicOf(name) {
  const [, stem] = /^(?:ds|[a-z]+_atomic)_([a-z]+)/.exec(name) ?? [];
  if (/(fmin|fmax|f32)$/.test(name)) {
    const combine = laneFunction(`v_${stem.slice(-3)}_f32`);
    return (a, b) => combine([a, b]);
  }
  return ATOMICS[stem] ?? ATOMICS[`${name.endsWith('i32') ? 's' : 'u'}${stem}`];
}

export function memoryOperation(name) {
  if (name === 'ds_bpermute_b32') return permute;
  if (name === 'ds_swizzle_b32') return swizzle;
  const placeOf = PLACES[/^(s_)?[a-z]+/.exec(name)[0]];
  const atomic = atomicOf(name);
  const bytes = /_[biu]16|short/.test(name) ? 2 : /_[biu]8|byte/.test(name) ? 1 : 4;
  const extend = /_(i8|i16|sbyte|sshort)$/.test(name) ? (word) => signedField(word, 0, 8 * bytes) : Number;
  const isPair = /(read|write)2/.test(name);
  const elementWords = name.endsWith('b64') ? 2 : 1;
  const stride = 4 * elementWords * (name.includes('st64') ? 64 : 1);
  const isLoad = /load|read/.test(name);
  return (wave, instruction) => {
    const { definitions, operands, immediate } = instruction;
    const access = (lane) => {
      const [memory, address, firstData] = placeOf(wave, isPair ? { operands, immediate: 0 } : instruction, lane);
      const inPair = (i) => stride * ((immediate >> (i < elementWords ? 0 : 8)) & 255) + 4 * (i % elementWords);
      const at = (i) => address + (isPair ? inPair(i) : 4 * i);
      if (isLoad) return range(definitions[0].size, (i) => extend(memory.load(wave, at(i), bytes)));
      const data = operands.slice(firstData).flatMap((operand) => wave.words(operand, lane));
      if (name.endsWith('d16_hi') || partAt(instruction, firstData) === Part.High) data[0] >>>= 16;
      const old = memory.peek(address, bytes);
      if (atomic) memory.poke(address, 4, atomic(old, ...data));
      else for (const [i, word] of data.entries()) memory.store(wave, at(i), bytes, word);
      return [old];
    };
    if (definitions.length > 0) wave.setLanes(definitions[0], access);
    else wave.lanes.forEach(access);
  };
}
