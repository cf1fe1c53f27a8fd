// The words of a module, and a cursor over its instructions that checks each word before it is used.

import { MAX_ID_BOUND, MAX_SOURCE_LENGTH } from '../../../assembly/shared/limits';
import { MAGIC_NUMBER, Spv } from '../../../assembly/shared/spirv-grammar';
import { ShaderError, type Span } from '../../text/diagnostic';

export type Id = number;
export type SpirvSource = ArrayBufferView | ArrayBuffer;
type Code = 'malformed' | 'unsupported' | 'type-mismatch' | 'limit' | 'invalid-override' | 'unknown-entry-point';

export const HEADER_WORDS = 5;
const VERSION_WORD = 1;
const BOUND_WORD = 3;
const LONGEST_NAME = 256;

export class Binary {
  readonly words: Uint32Array;
  private readonly bytes: Uint8Array;
  readonly minorVersion: number;
  /** Every ID is below it. */
  readonly bound: number;
  /** The word offset, length and opcode of the instruction in hand. */
  at = 0;
  length = 1;
  op = Spv.Nop;
  private lineOffsets: Int32Array | undefined = undefined;

  constructor(source: SpirvSource) {
    const bytes = ArrayBuffer.isView(source)
      ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
      : new Uint8Array(source);
    const count = bytes.length >>> 2;
    this.words = new Uint32Array(count > MAX_SOURCE_LENGTH ? 0 : count);
    this.bytes = new Uint8Array(this.words.buffer);
    if (count > MAX_SOURCE_LENGTH) this.fail('limit', `the module has more than ${MAX_SOURCE_LENGTH} words`);
    this.bytes.set(bytes.subarray(0, 4 * count));
    // Reversing the bytes, and then the words, gives each word the other byte order.
    if (this.words[0] !== MAGIC_NUMBER) {
      this.bytes.reverse();
      this.words.reverse();
    }
    this.demand(this.words[0] === MAGIC_NUMBER, "this is not SPIR-V: it lacks SPIR-V's magic number");
    this.at = count;
    this.demand(count >= HEADER_WORDS && bytes.length % 4 === 0, 'the module is cut short');
    this.at = VERSION_WORD;
    const version = this.words[VERSION_WORD] >>> 8;
    if (version < 0x100 || version > 0x106) this.unsupported(`SPIR-V ${version >> 8}.${version & 255}`);
    this.minorVersion = version & 255;
    this.at = BOUND_WORD;
    this.bound = this.words[BOUND_WORD];
    if (this.bound > MAX_ID_BOUND) this.fail('limit', `the bound on IDs is above ${MAX_ID_BOUND}`);
  }

  /** An array that grows by leaps turns into a hash table, so one that most IDs pass through starts at its full size. */
  tableById<Fact>(): Fact[] {
    return new Array(Math.min(this.bound, this.words.length));
  }

  /** Takes the instruction at a word offset in hand, and gives the offset of the next. */
  seek(at: number): number {
    const head = this.words[at];
    this.at = at;
    this.op = head & 0xffff;
    this.length = head >>> 16;
    this.demand(this.length > 0, 'an instruction has no words');
    this.demand(at + this.length <= this.words.length, 'the module is cut short');
    return at + this.length;
  }

  /** Word 0 is the opcode's. */
  word(index: number): number {
    this.demand(index < this.length, 'an instruction has too few operands');
    return this.words[this.at + index];
  }

  id(index: number): Id {
    const id = this.word(index);
    if (id === 0 || id >= this.bound) this.fail('malformed', `%${id} is outside the module's range of IDs`);
    return id;
  }

  /** The words from `first` on. */
  literals(first: number): number[] {
    const literals: number[] = [];
    for (let i = first; i < this.length; i++) literals.push(this.words[this.at + i]);
    return literals;
  }

  ids(first: number): Id[] {
    const ids: Id[] = [];
    for (let i = first; i < this.length; i++) ids.push(this.id(i));
    return ids;
  }

  /** With the index of the word after it. */
  string(first: number): [text: string, next: number] {
    const { bytes } = this;
    const start = 4 * (this.at + first);
    const limit = 4 * (this.at + this.length);
    let end = start;
    let isAscii = true;
    for (; end < limit && bytes[end] !== 0; end++) isAscii &&= bytes[end] < 128;
    this.demand(end < limit, 'an instruction has too few operands');
    const next = first + ((end - start) >> 2) + 1;
    // A decoder is slow to call, and a call takes only so many arguments.
    if (!isAscii || end - start > LONGEST_NAME) return [new TextDecoder().decode(bytes.subarray(start, end)), next];
    const codes = new Array<number>(end - start);
    for (let i = 0; i < codes.length; i++) codes[i] = bytes[start + i];
    return [String.fromCharCode(...codes), next];
  }

  demand(holds: unknown, message: string): asserts holds {
    if (!holds) this.fail('malformed', message);
  }

  unsupported(what: string, help?: string): never {
    return this.fail('unsupported', `${what} is not supported`, help);
  }

  fail(code: Code, message: string, help?: string): never {
    const span = this.span(this.at, this.at + Math.max(this.length, 1));
    throw new ShaderError([{ severity: 'error', code, message, span, ...(help && { help }) }]);
  }

  /** Offsets count words. The line and column are those of the `OpLine` in force, or else 0. */
  span(start: number, end: number): Span {
    this.lineOffsets ??= this.findLines();
    const at = this.lineOffsets[start];
    return { start, end, line: at ? this.words[at + 2] : 0, column: at ? this.words[at + 3] : 0 };
  }

  private findLines(): Int32Array {
    const { words } = this;
    const offsets = new Int32Array(words.length);
    for (let at = HEADER_WORDS, line = 0; words[at] >>> 16 > 0; at += words[at] >>> 16) {
      const op = words[at] & 0xffff;
      if (op === Spv.Line && at + 3 < words.length) line = at;
      offsets[at] = line;
      if (op === Spv.NoLine || op === Spv.FunctionEnd || endsBlock(op)) line = 0;
    }
    return offsets;
  }
}

export const endsBlock = (op: Spv): boolean =>
  (op >= Spv.Branch && op <= Spv.Unreachable) || op === Spv.TerminateInvocation;
