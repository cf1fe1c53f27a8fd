import type { Op, Trait } from '../../assembly/shared/ops';
import type { Given, Setting } from '../../assembly/shared/settings';
import type { Space } from '../../assembly/shared/types';
import { bytesOf } from './bytes';

/** What assembly/entries/base.ts exports. Legalisers and writers are called by name. */
export interface CoreExports {
  memory: WebAssembly.Memory;
  begin(): void;
  reserveWords(count: number): number;
  reserveText(count: number): number;
  load(textLength: number): void;
  intern(textLength: number): number;
  addressOfName(name: number): number;
  lengthOfName(name: number): number;
  configure(setting: Setting, value: number): void;
  give(option: Given, name: number, value: number): void;
  holdsOp(op: Op): number;
  holdsTrait(traits: Trait): number;
  holdsSpace(space: Space): number;
  holdsHandles(): number;
  runPass(pass: number): number;
  forgetAnalyses(): void;
  verify(): number;
  save(): number;
  names(): number;
  reported(): number;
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
