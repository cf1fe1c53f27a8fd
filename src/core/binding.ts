// The only code that touches wasm memory.
import spelledCore from 'core.wasm';
import { Fault, Report } from '../../assembly/shared/faults';
import type { Pass, Setting } from '../../assembly/shared/passes';
import { OP_NAMES } from '../ir/enum-names';
import type { Module } from '../ir/module';
import { decodeModule, encodeTables } from '../ir/stream';
import { bytesOf } from './bytes';
import { FAULT_MESSAGES } from './faults';

interface Exports {
  memory: WebAssembly.Memory;
  reserve(words: number): number;
  load(): void;
  configure(setting: Setting, value: number): void;
  runPass(pass: Pass): number;
  verify(): number;
  save(): number;
  savedWords(): number;
}

/** Wasm memory never shrinks, so an instance that a huge shader has grown past this is only held weakly. */
const MAX_KEPT_BYTES = 64 << 20;

let compiled: WebAssembly.Module | undefined;
let idle: Pick<WeakRef<Exports>, 'deref'> | undefined;

function instantiate(): Exports {
  compiled ??= new WebAssembly.Module(bytesOf(spelledCore));
  return new WebAssembly.Instance(compiled).exports as unknown as Exports;
}

/** One module inside the core. Only `release` hands the instance on, so one that has trapped is never used again. */
export class Core {
  private readonly wasm = idle?.deref() ?? instantiate();
  private readonly strings: string[];

  constructor(module: Module) {
    idle = undefined;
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
  run(pass: Pass): boolean {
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
    const { wasm } = this;
    idle = wasm.memory.buffer.byteLength <= MAX_KEPT_BYTES ? { deref: () => wasm } : new WeakRef(wasm);
  }

  /** Valid until the next call into the core, which may grow its memory. */
  private view(address: number, length: number): Int32Array {
    return new Int32Array(this.wasm.memory.buffer, address >>> 0, length);
  }
}
