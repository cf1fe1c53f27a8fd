// The accesses that a wave has in flight. Only a wait ends one, so touching its registers before that is a failure.
import { Counter } from '../../../assembly/amd/shared/counters';
import { Bank, Encoding, Register, ValueKind } from '../../../assembly/amd/shared/machine';
import { ExportTarget, Format, formatOf } from '../../../assembly/amd/shared/opcodes';
import { isUndefined, range } from './wave.js';

const overlaps = (a, b) =>
  a.kind === ValueKind.Fixed && a.register < b.register + b.size && b.register < a.register + a.size;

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
    return { counter: Counter.Exports, line, reads: operands };
  }
  if (definitions.length === 0) return { counter: Counter.Stores, line: 'stores' };
  const samples = format === Format.Mimg && !isUndefined(operands[1]);
  if (isSplit) return { counter: samples ? Counter.Samples : Counter.Loads, line: 'loads' };
  return { counter: Counter.Loads, line: 'loads', port: samples ? 'samples' : 'loads' };
}

export class Counters {
  #inFlight = [];

  constructor(wave, encoding) {
    Object.assign(this, { wave, encoding });
  }

  /**
   * Checks an instruction that is about to run, and counts it. `written` has `exec` if it writes that unlisted.
   * On gfx10 an access to VGPRs concerns only its own `lanes`.
   */
  issue(instruction, written, lanes) {
    const { definitions, operands } = instruction;
    const route = routeOf(instruction, this.encoding);
    for (const access of this.#inFlight) {
      const touches = (held) => (value) =>
        held.some((each) => overlaps(each, value)) &&
        (this.encoding !== Encoding.Gfx10 ||
          value.bank !== Bank.Vector ||
          lanes.some((lane) => access.lanes.includes(lane)));
      if (operands.some(touches(access.definitions))) throw new Error('a register is read before its wait');
      if (written.some(touches(access.definitions)) && !(access.port && access.port === route?.port))
        throw new Error('a register is written while a load to it is in flight');
      const writesExec = written.some(({ register }) => register >> 1 === Register.Exec >> 1);
      if (access.reads && (writesExec || written.some(touches(access.reads))))
        throw new Error('a register is written while an export still reads it');
    }
    this.wave.access = route && { ...route, wave: this.wave, definitions, lanes, isInFlight: true };
    if (route) this.#inFlight.push(this.wave.access);
  }

  /** Ends what must have ended if no more than `count` accesses are left. */
  wait(counter, count) {
    const counted = this.#inFlight.filter((access) => access.counter === counter);
    for (const [i, access] of counted.entries()) {
      const followers = counted.slice(i + 1).filter(({ line }) => line && line === access.line);
      if (followers.length >= count) access.isInFlight = false;
    }
    this.#inFlight = this.#inFlight.filter(({ isInFlight }) => isInFlight);
  }

  drain() {
    for (const counter of range(Counter.Count)) this.wait(counter, 0);
  }
}
