// What the waves of one dispatch or draw share: descriptor tables, and the buffers and images behind them.

import { Address, ResourceKind } from '../../../assembly/amd/shared/machine';
import { ExportTarget } from '../../../assembly/amd/shared/opcodes';
import { Random } from '../random.js';
import { long } from './bits.js';
import { Memory } from './memory.js';

const MAX_STEPS = 5_000_000;
const TABLE_BYTES = 1 << 16;
const SLOT_BYTES = 64;
/** Comes after the tables of the bind groups. */
export const VERTEX_TABLE = 32;
export const PUSH_CONSTANT_TABLE = 33;
const RING_TABLE = 34;
/** The address of the table that describes the driver's rings. */
export const RINGS = [0xffffff00, 7];
const ATTRIBUTE_RING = { offset: 160, varyingBytes: 16, maxVaryings: 32 };
/** The high word of the address of the first buffer that is reached by one. */
const FIRST_GLOBAL = 0x100;
/** Such a buffer starts just below a multiple of 2^32, so that an address in it soon carries. */
export const GLOBAL_START = -16;
/** The address of one of the `globals`, as two words. */
export const globalAddress = (index) => [GLOBAL_START >>> 0, FIRST_GLOBAL + 2 * index];

/** Acceleration structures are in the upper half of memory. Here an address in them, and a node's name, soon carry. */
export const STRUCTURES = 0xffff9007fffff800n;

export const tableAddress = (table) => (table + 1) * TABLE_BYTES;

/** GFX10's fields, which a shader reads for sizes. */
function imageFields({ size: [width, height = 1, depth = 1] = [1], levels = 1 }) {
  return [(width - 1) << 30, ((width - 1) >> 2) | ((height - 1) << 14), (levels - 1) << 16, depth - 1, 0, 0, 0];
}

export class World {
  random = new Random(1);
  #tables = [];
  #described = new Map();
  #globals;
  #structures;
  #ring;
  #steps = 0;

  /**
   * `bindings` go by group, then by binding. One is a typed array, `{ sampler }`, or an image with `read` or `store`,
   * or else an array of those. An image of texels in a buffer says `isBuffer`.
   * `globals` are the typed arrays at each `globalAddress`.
   * `structures` is the one at `STRUCTURES`, and the binding of a structure in it is `{ address }`.
   * `attribute(index, channel)` gives a value at the origin, and its changes along the two barycentrics.
   */
  constructor(program, { bindings = [], globals = [], structures, immediates, vertices, attribute }) {
    this.#globals = globals.map((array) => new Memory(array));
    this.#structures = structures && new Memory(structures);
    const pushed = new Uint8Array(TABLE_BYTES);
    if (immediates) pushed.set(new Uint8Array(immediates.buffer, immediates.byteOffset, immediates.byteLength));
    this.#tables[PUSH_CONSTANT_TABLE] = new Memory(pushed);
    this.pushConstant = (word) => new Int32Array(pushed.buffer)[word];
    this.attribute = attribute;
    for (const { kind, group, binding, table, offset } of program.resources) {
      const constants = kind === ResourceKind.Constants && Int32Array.from(program.constantData);
      const resource = constants || bindings[group]?.[binding];
      const elements = resource ? [resource].flat(Infinity) : [];
      for (const [i, element] of elements.entries()) this.#describe(table, offset + i * SLOT_BYTES, element);
    }
    if (vertices) this.#describe(VERTEX_TABLE, 0, vertices.data, vertices.stride);
  }

  #describe(table, offset, resource, stride = 0) {
    const isBuffer = ArrayBuffer.isView(resource);
    const rest = isBuffer
      ? [stride << 16, resource.byteLength]
      : (resource.read || resource.store) && !resource.isBuffer
        ? imageFields(resource)
        : [];
    const words = [...(resource.address ?? [this.noise()]), ...rest];
    while (words.length < 4) words.push(this.noise());
    this.#described.set(words.join(), isBuffer ? new Memory(resource) : resource);
    this.#tables[table] ??= new Memory(new Uint8Array(TABLE_BYTES));
    for (const [i, word] of words.entries()) this.#tables[table].poke(offset + 4 * i, 4, word);
    // A combined sampler follows its image.
    if (resource.read && resource.sampler)
      this.#describe(table, offset + 4 * words.length, { sampler: resource.sampler });
  }

  /** The shader gives the ring's descriptor the stride of its varyings. */
  #describeRing() {
    this.#ring = { data: new Int32Array(64 * 4 * ATTRIBUTE_RING.maxVaryings), first: this.noise() };
    this.#tables[RING_TABLE] = new Memory(new Uint8Array(TABLE_BYTES));
    for (const [i, word] of [this.#ring.first, 0, this.#ring.data.byteLength, 0].entries())
      this.#tables[RING_TABLE].poke(ATTRIBUTE_RING.offset + 4 * i, 4, word);
  }

  /** What a vertex has put in the attribute ring, by export target. */
  varyingsOf(vertex) {
    const { data, count = 0 } = this.#ring ?? {};
    const varying = (i) => [...data.subarray(4 * (vertex * count + i), 4 * (vertex * count + i + 1))];
    return Object.fromEntries(Array.from({ length: count }, (_, i) => [ExportTarget.Parameter0 + i, varying(i)]));
  }

  noise() {
    return this.random.word() | 0;
  }

  noiseMemory(bytes) {
    return new Memory(Int32Array.from({ length: Math.ceil(bytes / 4) }, () => this.noise()));
  }

  tableAt([low, high]) {
    if (high === RINGS[1]) {
      if (!this.#ring) this.#describeRing();
      return [this.#tables[RING_TABLE], (low - RINGS[0]) | 0];
    }
    const inStructures = Number(long([low, high]) - STRUCTURES);
    if (inStructures >= 0 && inStructures < this.#structures?.view.byteLength) return [this.#structures, inStructures];
    const global = this.#globals[(high - FIRST_GLOBAL) >> 1];
    if (global) return [global, (high & 1) * 2 ** 32 + (low >>> 0) - (GLOBAL_START >>> 0)];
    const table = this.#tables[Math.floor(low / TABLE_BYTES) - 1];
    if (!table || high !== Address.High) throw new Error('the address is in no table');
    return [table, low % TABLE_BYTES];
  }

  #lookUp(words, isRight) {
    const resource = this.#described.get(words.join());
    if (!resource || !isRight(resource)) throw new Error('the registers hold no such descriptor');
    return resource;
  }

  bufferOf(words) {
    if (words[0] === this.#ring?.first) {
      this.#ring.count = (words[1] >>> 16) / ATTRIBUTE_RING.varyingBytes;
      return new Memory(this.#ring.data);
    }
    return this.#lookUp(words, (resource) => resource instanceof Memory);
  }

  imageOf(words) {
    return this.#lookUp(words, ({ read, store }) => read || store);
  }

  samplerOf(words) {
    return this.#lookUp(words, ({ sampler }) => sampler).sampler;
  }

  /** `describe` says what is about to run, should it fail. */
  step(describe) {
    this.describeStep = describe;
    if (++this.#steps > MAX_STEPS) throw new Error('the program does not end');
  }
}
