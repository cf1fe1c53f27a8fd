// What a SPIR-V module's debug information tells besides lines: the text of its files and, in
// NonSemantic.Shader.DebugInfo.100, its functions, the calls that were inlined, and its variables.
import { Spv } from '../../assembly/shared/spirv-grammar';
import { endsBlock, HEADER_WORDS } from '../../assembly/shared/spirv-tables';
import { stringAt } from '../spirv/words';
import type { Frame } from './analysis';

const enum Debug {
  Function = 20,
  LexicalBlock = 21,
  Discriminator = 22,
  Scope = 23,
  NoScope = 24,
  InlinedAt = 25,
  LocalVariable = 26,
  Declare = 28,
  Value = 29,
  Source = 35,
  SourceContinued = 102,
}

interface Scope {
  name?: string;
  file?: string;
}

/** A chain of inlined calls, from the innermost. */
interface Inlining {
  scope?: Scope;
  line: number;
  outer?: Inlining;
}

/** Whether a module has an `OpString`, which any line refers to. They come before names, decorations and functions. */
export function namesFiles(words: Uint32Array): boolean {
  for (let at = HEADER_WORDS; words[at] >>> 16 > 0; at += words[at] >>> 16) {
    const opcode = words[at] & 0xffff;
    if (opcode === Spv.String) return true;
    if (opcode === Spv.Name || opcode === Spv.Decorate || opcode === Spv.Function) break;
  }
  return false;
}

/** It takes a module that has been read, but nobody has checked its debug information. Offsets count words. */
export class DebugInfo {
  // By ID.
  private readonly strings = new Map<number, string | undefined>();
  private readonly numbers = new Map<number, number>();
  private readonly scopes = new Map<number, Scope>();
  private readonly inlinings = new Map<number, Inlining>();
  private readonly variables = new Map<number, string | undefined>();

  private readonly texts = new Map<string | undefined, string>();
  private lastFile: string | undefined = undefined;
  /** The operands of the `DebugScope` that is in force, and of the one for each offset. */
  private scoping: Uint32Array | undefined = undefined;
  private readonly scopings = new Map<number, Uint32Array>();

  constructor(private readonly words: Uint32Array) {
    for (let at = HEADER_WORDS; words[at] >>> 16 > 0; at += words[at] >>> 16) {
      const [opcode, end] = [words[at] & 0xffff, at + (words[at] >>> 16)];
      if (opcode === Spv.String || opcode === Spv.ExtInstImport)
        this.strings.set(words[at + 1], stringAt(words, at + 2, end));
      else if (opcode === Spv.Constant) this.numbers.set(words[at + 2], words[at + 3]);
      else if (opcode === Spv.Source && end > at + 4) this.startText(words[at + 3], stringAt(words, at + 4, end));
      else if (opcode === Spv.SourceContinued) this.continueText(stringAt(words, at + 1, end));
      else if (opcode === Spv.ExtInst && this.strings.get(words[at + 3])?.startsWith('NonSemantic.Shader.DebugInfo.'))
        this.take(words[at + 4], words[at + 2], words.subarray(at + 5, end));
      if (this.scoping) this.scopings.set(at, this.scoping);
      if (endsBlock(opcode)) this.scoping = undefined;
    }
  }

  private take(instruction: Debug, id: number, operands: Uint32Array): void {
    const { strings, scopes, inlinings } = this;
    const [first, second, third, fourth] = operands;
    switch (instruction) {
      case Debug.Source:
        strings.set(id, strings.get(first));
        this.startText(first, strings.get(second));
        break;
      case Debug.SourceContinued:
        this.continueText(strings.get(first));
        break;
      case Debug.Function:
        scopes.set(id, { name: strings.get(first), file: strings.get(third) });
        break;
      case Debug.LexicalBlock:
      case Debug.Discriminator: {
        const parent = scopes.get(instruction === Debug.LexicalBlock ? fourth : third);
        scopes.set(id, { name: parent?.name, file: strings.get(first) });
        break;
      }
      case Debug.InlinedAt:
        inlinings.set(id, {
          line: this.numbers.get(first) ?? 0,
          scope: scopes.get(second),
          outer: inlinings.get(third),
        });
        break;
      case Debug.Scope:
      case Debug.NoScope:
        this.scoping = instruction === Debug.Scope ? operands : undefined;
        break;
      case Debug.LocalVariable:
        strings.set(id, strings.get(first));
        break;
      case Debug.Declare:
      case Debug.Value:
        if (!this.variables.has(second)) this.variables.set(second, strings.get(first));
    }
  }

  private startText(name: number, text: string | undefined): void {
    this.lastFile = this.strings.get(name);
    if (text) this.texts.set(this.lastFile, text);
  }

  private continueText(text = ''): void {
    this.texts.set(this.lastFile, (this.texts.get(this.lastFile) ?? '') + text);
  }

  /** Absent where `#line` parts the numbers from the text. glslang puts one after the notes that it writes first. */
  textOf(file: string): string | undefined {
    const text = this.texts.get(file)?.replace(/^(\/\/ OpModuleProcessed.*\n)+#line 1\n/, '');
    return text && !/^[ \t]*#[ \t]*line\b/m.test(text) ? text : undefined;
  }

  functionAt(offset: number): string | undefined {
    return this.scopes.get(this.scopings.get(offset)?.[0] ?? 0)?.name;
  }

  /** Innermost first. */
  callersAt(offset: number): Frame[] {
    const frames: Frame[] = [];
    for (let call = this.inlinings.get(this.scopings.get(offset)?.[1] ?? 0); call; call = call.outer) {
      const { name = '', file } = call.scope ?? {};
      frames.push({ function: name, ...(file && { file }), line: call.line });
    }
    return frames;
  }

  /** The variable that takes the result of the instruction there. */
  variableAt(offset: number): string | undefined {
    return this.variables.get(this.words[offset + 2]);
  }
}
