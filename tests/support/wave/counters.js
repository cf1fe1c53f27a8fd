// The accesses that a wave has in flight. Only a wait ends one, so touching its registers before that is a failure.
import { Register, ValueKind } from '../../../assembly/amd/shared/machine';
import { Format, formatOf } from '../../../assembly/amd/shared/opcodes';

const overlaps = (a, b) =>
  a.kind === ValueKind.Fixed && a.register < b.register + b.size && b.register < a.register + a.size;

function counterOf({ opcode, definitions }) {
  const format = formatOf(opcode);
  if (format === Format.Smem || format === Format.Ds) return 'lgkm';
  if (format === Format.Export) return 'exp';
  if (format >= Format.Mubuf) return definitions.length > 0 ? 'vm' : 'vs';
}

export class Counters {
  #queues = { vm: [], vs: [], lgkm: [], exp: [] };

  constructor(wave) {
    this.wave = wave;
  }

  /** Checks an instruction that is about to run, and counts it. `written` has `exec` if it writes that unlisted. */
  issue(instruction, written) {
    const { opcode, definitions, operands } = instruction;
    for (const access of [...this.#queues.vm, ...this.#queues.lgkm]) {
      const touches = (value) => access.definitions.some((pending) => overlaps(value, pending));
      if (operands.some(touches)) throw new Error('a register is read before its wait');
      if (written.some(touches)) throw new Error('a register is written while a load to it is in flight');
    }
    for (const access of this.#queues.exp) {
      const isNeeded = (value) =>
        value.register >> 1 === Register.Exec >> 1 || access.operands.some((read) => overlaps(read, value));
      if (written.some(isNeeded)) throw new Error('a register is written while an export still reads it');
    }
    const queue = this.#queues[counterOf(instruction)];
    // Scalar loads end in any order, and so do exports to different kinds of target.
    const isOrdered = formatOf(opcode) !== Format.Smem && formatOf(opcode) !== Format.Export;
    this.wave.access = queue && { wave: this.wave, definitions, operands, isOrdered, isInFlight: true };
    queue?.push(this.wave.access);
  }

  /** Ends what must have ended if no more than `count` accesses are left. */
  wait(counter, count) {
    const queue = this.#queues[counter];
    const ordered = queue.filter(({ isOrdered }) => isOrdered);
    for (const access of count === 0 ? queue : ordered.slice(0, -count)) access.isInFlight = false;
    this.#queues[counter] = queue.filter(({ isInFlight }) => isInFlight);
  }

  drain() {
    for (const counter of Object.keys(this.#queues)) this.wait(counter, 0);
  }
}
