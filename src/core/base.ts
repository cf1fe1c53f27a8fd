// The binding to what every build exports, which is enough to check and reflect a shader: assembly/entries/base.ts.

import { Query } from '../../assembly/shared/reading';
import { ABANDON, type Answerer, type CoreExports, type Engine, type Instance, STOP } from './engine';

/** A module as it crosses: see assembly/shared/stream.ts. */
export interface Stream {
  words: Int32Array;
  names: readonly string[];
}

const ENCODER = /* @__PURE__ */ new TextEncoder();
const DECODER = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

/** The most that one UTF-16 unit takes in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

/** One compile inside the core. Only `release` hands the instance on, so one that has trapped is never used again. */
export class BaseCore<Exports extends CoreExports = CoreExports> {
  protected readonly wasm: Exports;
  private readonly instance: Instance<Exports>;
  private isSound = true;

  constructor(readonly engine: Engine<Exports>) {
    this.instance = engine.take();
    this.wasm = this.instance.exports;
    this.restart();
  }

  /** Forgets the module, the settings and the findings. */
  restart(): void {
    this.wasm.begin(false);
  }

  /**
   * Runs a reader from a fresh start. `run` hands over the input and calls the reader's export, and is run again if the
   * reader has to get past an error: see assembly/support/reporter.ts. With `isCareful`, the first run gets past
   * errors. Gives `false` if the thread's stack ran out.
   */
  read(run: () => void, answer?: Answerer, isCareful?: boolean): boolean {
    this.instance.answer = this.answering(answer);
    try {
      (isCareful || this.unwinds(run, false)) && this.unwinds(run, true);
    } catch (thrown) {
      // Firefox says "too much recursion".
      if (!(thrown instanceof Error && /call stack|recursion/.test(thrown.message))) throw thrown;
      this.isSound = false;
    }
    this.instance.answer = undefined;
    return this.isSound;
  }

  /** V8 makes a function that is written as a property's value in its old space, where it would keep the source. */
  private answering(answer?: Answerer): Answerer {
    return (query, a, b, c) =>
      query === Query.Decimal ? Number(this.textAt(a, b)) : (answer as Answerer)(query, a, b, c);
  }

  /** Whether the reader abandoned a construct with nothing there to catch it. */
  private unwinds(run: () => void, isCareful: boolean): boolean {
    this.wasm.begin(isCareful);
    try {
      run();
      return false;
    } catch (thrown) {
      if (thrown !== ABANDON && thrown !== STOP) throw thrown;
      return thrown === ABANDON;
    }
  }

  /** Adds a file to the text that a reader sees, and gives the offset at which it starts. */
  addSource(text: string): number {
    const write = (room: number) => ENCODER.encodeInto(text, this.bytesAt(this.wasm.reserveSource(room), room));
    const ascii = write(text.length);
    const { written } = ascii.read === text.length ? ascii : write(MAX_BYTES_PER_UNIT * text.length);
    return this.wasm.addSource(written, text.length);
  }

  /** Puts words in the core's buffer. */
  sendWords(words: ArrayLike<number>): void {
    const address = this.wasm.reserveWords(words.length);
    new Int32Array(this.wasm.memory.buffer, address >>> 0).set(words);
  }

  /** The rows of the last reader's report. See `ReportField`. */
  reports(): Int32Array {
    return this.wordsOf(this.wasm.reported()).slice();
  }

  /** The module's attribute sets and types, without its nodes. */
  tables(): Stream {
    return { words: this.wordsOf(this.wasm.tables()).slice(), names: this.names() };
  }

  /** Every name, by its ID. */
  names(): string[] {
    return this.textOf(this.wasm.names()).slice(0, -1).split('\0');
  }

  nameFrom(text: string): number {
    return this.wasm.intern(this.sendText(text));
  }

  spelling(name: number): string {
    return this.textAt(this.wasm.addressOfName(name), this.wasm.lengthOfName(name));
  }

  /** Calls an export by its name. */
  call(name: string, ...args: number[]): number {
    return (this.wasm as unknown as Record<string, (...args: number[]) => number>)[name](...args);
  }

  release(): void {
    if (this.isSound) this.engine.keep(this.instance);
  }

  /** The entries of the `List` at an address. Valid until the next call into the core, which may grow its memory. */
  wordsOf(list: number): Int32Array {
    const head = this.headOf(list);
    return new Int32Array(head.buffer, head[1], head[0]);
  }

  /** The text in the `Bytes` at an address. */
  textOf(bytes: number): string {
    const head = this.headOf(bytes);
    return this.textAt(head[1], head[0]);
  }

  /** Of a `List` or `Bytes`: its length, and then the address of its data. */
  private headOf(address: number): Uint32Array {
    return new Uint32Array(this.wasm.memory.buffer, address >>> 0, 2);
  }

  textAt(address: number, length: number): string {
    return DECODER.decode(this.bytesAt(address, length));
  }

  private bytesAt(address: number, length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, address >>> 0, length);
  }

  /** Puts text in the core's buffer, and returns its length in bytes. */
  protected sendText(text: string): number {
    const room = MAX_BYTES_PER_UNIT * text.length;
    return ENCODER.encodeInto(text, this.bytesAt(this.wasm.reserveText(room), room)).written;
  }
}
