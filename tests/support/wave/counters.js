// The accesses that a wave has in flight. Only a wait ends one, so touching its registers before that is a failure.
import { Counter } from '../../../assembly/amd/shared/counters';
import { Bank, Encoding, ValueKind } from '../../../assembly/amd/shared/machine';
import { ExportTarget, Format, formatOf, Opcode } from '../../../assembly/amd/shared/opcodes';
import { isUndefined, range } from './wave.js';

const registersOf = ({ kind, register, size }) => (kind === ValueKind.Fixed ? range(size, (i) => register + i) : []);

/** Its counter; the `line` of accesses that it ends in order with; and the `port` of those that also write in order. */
function routeOf({ opcode, definitions, operands, immediate }, encoding) {
  const format = formatOf(opcode);
  const isSplit = encoding === Encoding.Gfx12;
  if (format === Format.Smem) return { counter: isSplit ? Counter.ScalarLoads : Counter.Lds };
  if (format < Format.Parameter) return undefined;
  if (format === Format.Parameter) return { counter: Counter.Exports, line: 'parameters' };
  if (format === Format.Ds) return { counter: Counter.Lds, line: 'lds', port: 'lds' };
  if (format === Format.Export) {
    const line =
      immediate <= ExportTarget.Null ? 'colours' : immediate < ExportTarget.Primitive ? 'positions' : 'others';
    return { counter: Counter.Exports, line, isExport: true };
  }
  if (definitions.length === 0) return { counter: Counter.Stores, line: 'stores' };
  if (opcode === Opcode.image_bvh64_intersect_ray)
    return isSplit ? { counter: Counter.Rays, line: 'loads' } : { counter: Counter.Loads, line: 'loads', port: 'rays' };
  const samples = format === Format.Mimg && !isUndefined(operands[1]);
  if (isSplit) return { counter: samples ? Counter.Samples : Counter.Loads, line: 'loads' };
  return { counter: Counter.Loads, line: 'loads', port: samples ? 'samples' : 'loads' };
}

export class Counters {
  /** By counter, the oldest first. */
  #queues = range(Counter.Count, () => []);
  /** By register, the accesses that have yet to write it or, if they are exports, to read it. */
  #holders = [];

  constructor(wave, encoding) {
    Object.assign(this, { wave, encoding });
  }

  /** On gfx10 an access to VGPRs concerns only its own lanes. */
  #holdersOf(value, lanes) {
    const holders = registersOf(value).flatMap((register) => this.#holders[register] ?? []);
    if (this.encoding !== Encoding.Gfx10 || value.bank !== Bank.Vector) return holders;
    return holders.filter((access) => lanes.some((lane) => access.lanes.includes(lane)));
  }

  /** Checks an instruction that is about to run in `lanes`, and counts it. `written` has `exec` if that is unlisted. */
  issue(instruction, written, lanes) {
    const { definitions, operands } = instruction;
    const route = routeOf(instruction, this.encoding);
    if (operands.some((value) => this.#holdersOf(value, lanes).some(({ isExport }) => !isExport)))
      throw new Error('a register is read before its wait');
    for (const { isExport, port } of written.flatMap((value) => this.#holdersOf(value, lanes))) {
      if (isExport) throw new Error('a register is written while an export still reads it');
      if (!port || port !== route?.port) throw new Error('a register is written while a load to it is in flight');
    }
    this.wave.access = route;
    if (!route) return;
    const held = (route.isExport ? [...operands, this.wave.exec] : definitions).flatMap(registersOf);
    Object.assign(route, { wave: this.wave, held, lanes, isInFlight: true });
    this.#queues[route.counter].push(route);
    for (const register of held) this.#holders[register] = [...(this.#holders[register] ?? []), route];
  }

  /** Ends what must have ended if no more than `count` accesses are left. */
  wait(counter, count) {
    const followers = {};
    for (const access of this.#queues[counter].toReversed()) {
      const later = followers[access.line] ?? 0;
      if (access.line) followers[access.line] = later + 1;
      if (later < count) continue;
      access.isInFlight = false;
      for (const register of access.held)
        this.#holders[register] = this.#holders[register].filter((each) => each !== access);
    }
    this.#queues[counter] = this.#queues[counter].filter(({ isInFlight }) => isInFlight);
  }

  drain() {
    for (const counter of range(Counter.Count)) this.wait(counter, 0);
  }
}
