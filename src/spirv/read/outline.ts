// One sweep over a module, which finds its parts and what is said of each ID.

import { MAX_ENTRY_POINTS } from '../../../assembly/shared/limits';
import { AddressingModel, type Capability, Decoration, MemoryModel, Spv } from '../../../assembly/shared/spirv-grammar';
import { type Binary, endsBlock, HEADER_WORDS, type Id } from './binary';
import { CAPABILITIES, CAPABILITY_NAMES, DECORATION_NAMES, DECORATIONS, HARMLESS_DECORATIONS } from './support';

/** The operand of each decoration, or 0 for one that has none. */
export type Decorations = Partial<Record<Decoration, number>>;

/** Places are word offsets. */
export interface Block {
  owner: Routine;
  start: number;
  /** Its merge instruction, or 0. */
  merge: number;
  terminator: number;
}

export interface Routine {
  id: Id;
  at: number;
  params: number[];
  entry: Id;
  callees: Id[];
  phis: number[];
}

export interface EntryPoint {
  at: number;
  model: number;
  fn: Id;
  name: string;
  variables: Id[];
}

export class Outline {
  readonly capabilities: Capability[] = [];
  readonly entryPoints: EntryPoint[] = [];
  /** The types, constants and variables, in order. */
  readonly declarations: number[] = [];
  readonly accessChains: number[] = [];
  // Each of these is indexed by ID.
  readonly modes: number[][] = [];
  /** As the module has them, and as identifiers. */
  readonly debugNames: string[];
  readonly names: string[];
  readonly memberNames: string[][] = [];
  readonly decorations: Decorations[];
  readonly memberDecorations: Decorations[][] = [];
  readonly instructionSets: string[] = [];
  readonly routines: Routine[] = [];
  readonly blocks: Block[];
  hasInvariant = false;

  constructor(private readonly binary: Binary) {
    this.debugNames = binary.tableById();
    this.names = binary.tableById();
    this.decorations = binary.tableById();
    this.blocks = binary.tableById();
    for (let at = HEADER_WORDS; at < binary.words.length; ) {
      at = binary.seek(at);
      if (binary.op === Spv.Function) at = this.noteRoutine(at);
      else this.noteInstruction();
    }
  }

  private noteInstruction(): void {
    const b: Binary = this.binary;
    switch (b.op) {
      case Spv.Capability: {
        const capability: Capability = b.word(1);
        if (!CAPABILITIES.includes(capability))
          b.unsupported(`capability ${CAPABILITY_NAMES[capability] ?? capability}`);
        this.capabilities.push(capability);
        break;
      }
      case Spv.MemoryModel:
        if (b.word(1) !== AddressingModel.Logical || b.word(2) > MemoryModel.GLSL450)
          b.unsupported('this addressing or memory model');
        break;
      case Spv.ExtInstImport:
        [this.instructionSets[b.id(1)]] = b.string(2);
        break;
      case Spv.EntryPoint: {
        const [name, next] = b.string(3);
        const entryPoint = { at: b.at, model: b.word(1), fn: b.id(2), name, variables: b.ids(next) };
        if (this.entryPoints.push(entryPoint) > MAX_ENTRY_POINTS)
          b.fail('limit', `there are more than ${MAX_ENTRY_POINTS} entry points`);
        break;
      }
      case Spv.ExecutionMode:
      case Spv.ExecutionModeId:
        rowOf(this.modes, b.id(1)).push(b.at);
        break;
      case Spv.Name:
        this.debugNames[b.id(1)] = b.string(2)[0];
        this.names[b.id(1)] = identifierOf(this.debugNames[b.id(1)]);
        break;
      case Spv.MemberName:
        rowOf(this.memberNames, b.id(1))[b.word(2)] = identifierOf(b.string(3)[0]);
        break;
      case Spv.Decorate:
      case Spv.DecorateString:
        this.decorate(this.decorations, b.id(1), 2);
        break;
      case Spv.MemberDecorate:
      case Spv.MemberDecorateString:
        this.decorate(rowOf(this.memberDecorations, b.id(1)), b.word(2), 3);
        break;
      case Spv.Nop:
      case Spv.Extension:
      case Spv.Source:
      case Spv.SourceContinued:
      case Spv.SourceExtension:
      case Spv.String:
      case Spv.Line:
      case Spv.NoLine:
      case Spv.ModuleProcessed:
        break;
      default:
        this.declarations.push(b.at);
    }
  }

  private decorate(table: Decorations[], index: number, word: number): void {
    const b = this.binary;
    const decoration: Decoration = b.word(word);
    if (HARMLESS_DECORATIONS.includes(decoration)) return;
    if (!DECORATIONS.includes(decoration)) b.unsupported(`decoration ${DECORATION_NAMES[decoration] ?? decoration}`);
    this.hasInvariant ||= decoration === Decoration.Invariant;
    table[index] ??= {};
    table[index][decoration] = b.length > word + 1 ? b.word(word + 1) : 0;
  }

  /** Gives the offset after the function's end. */
  private noteRoutine(first: number): number {
    const b: Binary = this.binary;
    const routine: Routine = { id: b.id(2), at: b.at, params: [], entry: 0, callees: [], phis: [] };
    b.demand(!this.routines[routine.id], 'an ID is defined twice');
    this.routines[routine.id] = routine;
    let block: Block | undefined;
    for (let next = first; ; ) {
      b.demand(next < b.words.length, 'the module is cut short');
      next = b.seek(next);
      const { op, at } = b;
      if (op === Spv.Line || op === Spv.NoLine) continue;
      if (block) {
        if (op === Spv.FunctionCall) routine.callees.push(b.id(3));
        else if (op === Spv.Phi) routine.phis.push(at);
        else if (op === Spv.AccessChain || op === Spv.InBoundsAccessChain) this.accessChains.push(at);
        else if (op === Spv.LoopMerge || op === Spv.SelectionMerge) block.merge = at;
        b.demand(op !== Spv.Label && op !== Spv.FunctionEnd, 'a block has no terminator');
        block.terminator = at;
        if (endsBlock(op)) block = undefined;
      } else if (op === Spv.Label) {
        b.demand(!this.blocks[b.id(1)], 'an ID is defined twice');
        block = { owner: routine, start: next, merge: 0, terminator: 0 };
        this.blocks[b.id(1)] = block;
        routine.entry ||= b.id(1);
      } else if (op === Spv.FunctionParameter && !routine.entry) routine.params.push(at);
      else if (op !== Spv.ExtInst) {
        b.demand(op === Spv.FunctionEnd && routine.entry, 'an instruction stands outside any block');
        return next;
      }
    }
  }
}

export function rowOf<Item>(table: Item[][], index: number): Item[] {
  table[index] ??= [];
  return table[index];
}

/** A debug name may be any text. glslang ends a function's with its signature. */
function identifierOf(name: string): string {
  if (/^[a-z]\w*$/i.test(name)) return name;
  return name
    .replace(/\(.*/s, '')
    .replace(/\W+/g, '_')
    .replace(/^[\d_]+/, '');
}
