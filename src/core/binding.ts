// The only code that touches wasm memory.
import { Fault, Report } from '../../assembly/shared/faults';
import type { Setting } from '../../assembly/shared/passes';
import { OP_NAMES } from '../ir/enum-names';
import type { Module } from '../ir/module';
import { decodeModule, encodeTables } from '../ir/stream';
import type { CoreExports, Engine } from './engine';
import { FAULT_MESSAGES } from './faults';

/** One module inside the core. Only `release` hands the instance on, so one that has trapped is never used again. */
export class Core<Exports extends CoreExports = CoreExports> {
  protected readonly wasm: Exports;
  private readonly strings: string[];

  constructor(
    private readonly engine: Engine<Exports>,
    module: Module,
  ) {
    this.wasm = engine.take();
    this.strings = module.strings;
    const tables = encodeTables(module);
    const length = tables.length + module.words.length;
    const words = this.view(this.wasm.reserve(length), length);
    words.set(tables);
    words.set(module.words, tables.length);
    this.wasm.load();
  }

  configure(setting: Setting, value: number): void {
    this.wasm.configure(setting, value);
  }

  /** Returns whether the pass changed the module. */
  run(pass: number): boolean {
    return this.wasm.runPass(pass) !== 0;
  }

  /** Throws if the module breaks a rule of the IR. */
  verify(): void {
    const report = this.view(this.wasm.verify(), Report.Size);
    const fault: Fault = report[Report.Fault];
    if (fault === Fault.None) return;
    const name = this.strings[report[Report.Name]];
    const fn = this.strings[report[Report.FunctionName]];
    throw new Error(
      `${OP_NAMES[report[Report.Op]]}${name && ` %${name}`}${fn && ` in @${fn}`} ${FAULT_MESSAGES[fault]}`,
    );
  }

  save(): Module {
    const address = this.wasm.save();
    return decodeModule(this.view(address, this.wasm.savedWords()).slice(), this.strings);
  }

  release(): void {
    this.engine.keep(this.wasm);
  }

  /** Valid until the next call into the core, which may grow its memory. */
  protected view(address: number, length: number): Int32Array {
    return new Int32Array(this.wasm.memory.buffer, address >>> 0, length);
  }
}
