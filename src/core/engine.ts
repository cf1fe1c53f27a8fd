import type { Op, Trait } from '../../assembly/shared/ops';
import type { Given, Setting } from '../../assembly/shared/settings';
import type { Space } from '../../assembly/shared/types';
import { bytesOf } from './bytes';

/** What assembly/entries/base.ts and module.ts export. Readers, legalisers and writers are called by name. */
export interface CoreExports {
  memory: WebAssembly.Memory;
  seedNames(random: number): void;
  begin(isCareful: boolean): void;
  invoke(action: number, state: number): number;
  reserveSource(count: number): number;
  addSource(bytes: number, units: number): number;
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
  holdsAttachments(): number;
  holdsOtherWidths(): number;
  listDeclared(op: Op): number;
  runPass(pass: number): number;
  forgetAnalyses(): void;
  verify(): number;
  save(): number;
  tables(): number;
  names(): number;
  found(): number;
  reported(): number;
}

/** Answers a reader's `Query`. */
export type Answerer = (query: number, a: number, b: number, c: number) => number;

export interface Instance<Exports extends CoreExports> {
  exports: Exports;
  answer?: Answerer;
}

/** Thrown through the core when a reader gives up on a construct, or on the whole source. */
export const ABANDON = Symbol();
export const STOP = Symbol();

/** Wasm memory never shrinks, so an instance that a huge shader has grown past this is only held weakly. */
const MAX_KEPT_BYTES = 64 << 20;

/** A wasm build of the core, compiled when it is first needed, and the instance of it that is idle. */
export class Engine<Exports extends CoreExports = CoreExports> {
  private compiled: WebAssembly.Module | undefined;
  private idle: Pick<WeakRef<Instance<Exports>>, 'deref'> | undefined;

  /** The build puts the text at the end of the bundle, so it is not there yet. */
  constructor(private readonly spelled: () => string) {}

  take(): Instance<Exports> {
    const idle = this.idle?.deref();
    this.idle = undefined;
    this.compiled ??= compile(this.spelled());
    return idle ?? instantiate(this.compiled);
  }

  keep(instance: Instance<Exports>): void {
    const isSmall = instance.exports.memory.buffer.byteLength <= MAX_KEPT_BYTES;
    this.idle = isSmall ? { deref: () => instance } : new WeakRef(instance);
  }
}

function compile(spelled: string): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytesOf(spelled));
  } catch (cause) {
    const help = "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src.";
    throw new Error(`Sinter could not compile its WebAssembly. ${help}`, { cause });
  }
}

/** The build of `sinter/check` imports `Math.sin` and its like, under those names. */
const MATH = /* @__PURE__ */ new Proxy({}, { get: (_, name: string) => Math[name.split('.')[1] as 'sin'] });

/** assembly/support/host.ts declares the imports. */
function instantiate<Exports extends CoreExports>(module: WebAssembly.Module): Instance<Exports> {
  const host: WebAssembly.ModuleImports = {
    unwind(isFinal: number): never {
      throw isFinal ? STOP : ABANDON;
    },
    guarded(action: number, state: number): number {
      try {
        return exports.invoke(action, state);
      } catch (thrown) {
        if (thrown !== ABANDON) throw thrown;
        return -1;
      }
    },
    ask: (...query: Parameters<Answerer>) => instance.answer?.(...query),
  };
  const exports = new WebAssembly.Instance(module, { host, env: MATH }).exports as unknown as Exports;
  const instance: Instance<Exports> = { exports };
  exports.seedNames(Math.random() * 2 ** 32);
  return instance;
}
