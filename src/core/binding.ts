// The only code that touches wasm memory.

import type { Builtin, Stage } from '../../assembly/shared/attributes';
import { type Fault, Report } from '../../assembly/shared/faults';
import { FindingField, FindingSort } from '../../assembly/shared/findings';
import type { Op, Trait } from '../../assembly/shared/ops';
import { DeclaredField, Query } from '../../assembly/shared/reading';
import type { Given, Setting } from '../../assembly/shared/settings';
import type { Space } from '../../assembly/shared/types';
import { ABANDON, type Answerer, type CoreExports, type Engine, type Instance, STOP } from './engine';

/** A module as it crosses: see assembly/shared/stream.ts. */
export interface Stream {
  words: Int32Array;
  names: readonly string[];
}

/** See assembly/shared/findings.ts. */
export interface Finding {
  code: number;
  stage: number;
  span: number;
  values: number[];
}

/** The first node that breaks a rule of the IR. */
export interface Breach {
  fault: Fault;
  op: Op;
  name: string;
  functionName: string;
}

/** A declaration at module level. What it lacks is -1. */
export interface Declaration {
  name: string;
  span: number;
  stage: Stage;
  builtin: Builtin;
  space: Space;
}

/** What a module holds. */
export interface Holdings {
  holdsOp(op: Op): boolean;
  /** Any of these. */
  holdsTrait(traits: Trait): boolean;
  /** A global variable in this space. */
  holdsSpace(space: Space): boolean;
  /** A global texture or sampler. */
  holdsHandles(): boolean;
}

/** Thrown when the core finds what the target cannot express. */
export class Refused {
  constructor(readonly finding: Finding) {}
}

const ENCODER = /* @__PURE__ */ new TextEncoder();
const DECODER = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true });

/** The most that one UTF-16 unit takes in UTF-8. */
const MAX_BYTES_PER_UNIT = 3;

/** One compile inside the core. Only `release` hands the instance on, so one that has trapped is never used again. */
export class Core<Exports extends CoreExports = CoreExports> implements Holdings {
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
   * reader has to get past an error: see assembly/support/reporter.ts. Gives `false` if the thread's stack ran out.
   */
  read(run: () => void, answer?: Answerer): boolean {
    this.instance.answer = (query, a, b, c) =>
      query === Query.Decimal ? Number(this.textAt(a, b)) : (answer as Answerer)(query, a, b, c);
    try {
      this.unwinds(run, false) && this.unwinds(run, true);
    } catch (thrown) {
      // Firefox says "too much recursion".
      if (!(thrown instanceof Error && /call stack|recursion/.test(thrown.message))) throw thrown;
      this.isSound = false;
    }
    this.instance.answer = undefined;
    return this.isSound;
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

  /** Adds a module, after any that is there. */
  load({ words, names }: Stream): void {
    const textLength = this.sendText(`${names.join('\0')}\0`);
    this.sendWords(words);
    this.wasm.load(textLength);
  }

  save(): Stream {
    return { words: this.wordsOf(this.wasm.save()).slice(), names: this.names() };
  }

  /** The module's attribute sets and types, without its nodes. */
  tables(): Stream {
    return { words: this.wordsOf(this.wasm.tables()).slice(), names: this.names() };
  }

  declared(op: Op): Declaration[] {
    const words = this.wordsOf(this.wasm.listDeclared(op));
    return Array.from({ length: words.length / DeclaredField.Size }, (_, row) => {
      const [name, span, stage, builtin, space] = words.subarray(row * DeclaredField.Size);
      return { name: this.spelling(name), span, stage, builtin, space };
    });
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

  configure(setting: Setting, value: number | boolean | undefined): void {
    if (value) this.wasm.configure(setting, Number(value));
  }

  give(option: Given, name: string, value: number | undefined): void {
    if (value !== undefined) this.wasm.give(option, this.nameFrom(name), value);
  }

  holdsOp(op: Op): boolean {
    return this.wasm.holdsOp(op) !== 0;
  }

  holdsTrait(traits: Trait): boolean {
    return this.wasm.holdsTrait(traits) !== 0;
  }

  holdsSpace(space: Space): boolean {
    return this.wasm.holdsSpace(space) !== 0;
  }

  holdsHandles(): boolean {
    return this.wasm.holdsHandles() !== 0;
  }

  /** Returns whether the pass changed the module. */
  run(pass: number): boolean {
    return this.wasm.runPass(pass) !== 0;
  }

  /** Runs the legaliser that is exported under this name, and returns whether it changed the module. */
  legalize(name: string): boolean {
    const changed = this.call(name) !== 0;
    if (changed) this.forgetAnalyses();
    return changed;
  }

  /** Follows any change to the module but a pass's. */
  forgetAnalyses(): void {
    this.wasm.forgetAnalyses();
  }

  /** Calls an export by its name. Throws `Refused` if it refuses the shader. */
  call(name: string, ...args: number[]): number {
    try {
      return (this.wasm as unknown as Record<string, (...args: number[]) => number>)[name](...args);
    } catch (error) {
      const [refusal] = this.findings(FindingSort.Refusal);
      throw refusal ? new Refused(refusal) : error;
    }
  }

  findings(sort: FindingSort): Finding[] {
    const words = this.wordsOf(this.wasm.found());
    const found: Finding[] = [];
    for (let at = 0; at < words.length; at += FindingField.Size) {
      if (words[at + FindingField.Sort] !== sort) continue;
      found.push({
        code: words[at + FindingField.Code],
        stage: words[at + FindingField.Stage],
        span: words[at + FindingField.Span],
        values: Array.from(words.subarray(at + FindingField.Arguments, at + FindingField.Size)),
      });
    }
    return found;
  }

  verify(): Breach | undefined {
    const report = this.wordsOf(this.wasm.verify());
    if (!report[Report.Fault]) return undefined;
    const [name, functionName] = [report[Report.Name], report[Report.FunctionName]].map((id) => this.spelling(id));
    return { fault: report[Report.Fault], op: report[Report.Op], name, functionName };
  }

  release(): void {
    if (this.isSound) this.engine.keep(this.instance);
  }

  /** The entries of the `List` at an address. Valid until the next call into the core, which may grow its memory. */
  wordsOf(list: number): Int32Array {
    const [length, data] = new Uint32Array(this.wasm.memory.buffer, list >>> 0, 2);
    return new Int32Array(this.wasm.memory.buffer, data, length);
  }

  /** The text in the `Bytes` at an address. */
  textOf(bytes: number): string {
    const [length, data] = new Uint32Array(this.wasm.memory.buffer, bytes >>> 0, 2);
    return this.textAt(data, length);
  }

  textAt(address: number, length: number): string {
    return DECODER.decode(this.bytesAt(address, length));
  }

  private bytesAt(address: number, length: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, address >>> 0, length);
  }

  /** Puts text in the core's buffer, and returns its length in bytes. */
  private sendText(text: string): number {
    const room = MAX_BYTES_PER_UNIT * text.length;
    return ENCODER.encodeInto(text, this.bytesAt(this.wasm.reserveText(room), room)).written;
  }
}
