import type { Setting } from '../../assembly/shared/passes';
import { bytesOf } from './bytes';

export interface CoreExports {
  memory: WebAssembly.Memory;
  reserve(words: number): number;
  load(): void;
  configure(setting: Setting, value: number): void;
  runPass(pass: number): number;
  verify(): number;
  save(): number;
  savedWords(): number;
}

/** Wasm memory never shrinks, so an instance that a huge shader has grown past this is only held weakly. */
const MAX_KEPT_BYTES = 64 << 20;

/** A wasm build of the core, compiled when it is first needed, and the instance of it that is idle. */
export class Engine<Exports extends CoreExports = CoreExports> {
  private compiled: WebAssembly.Module | undefined;
  private idle: Pick<WeakRef<Exports>, 'deref'> | undefined;

  /** The build puts the text at the end of the bundle, so it is not there yet. */
  constructor(private readonly spelled: () => string) {}

  take(): Exports {
    const idle = this.idle?.deref();
    this.idle = undefined;
    this.compiled ??= new WebAssembly.Module(bytesOf(this.spelled()));
    return idle ?? (new WebAssembly.Instance(this.compiled).exports as unknown as Exports);
  }

  keep(wasm: Exports): void {
    this.idle = wasm.memory.buffer.byteLength <= MAX_KEPT_BYTES ? { deref: () => wasm } : new WeakRef(wasm);
  }
}
