// One sweep over a module, which finds its parts and what is said of each ID.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { MAX_ENTRY_POINTS } from '../../shared/limits';
import { AddressingModel, Decoration, MemoryModel, Spv } from '../../shared/spirv-grammar';
import { endsBlock, HEADER_WORDS } from '../../shared/spirv-tables';
import { List } from '../../support/list';
import { Name, nameFrom, nameStartsWith } from '../../support/names';
import {
  at,
  demand,
  demandIds,
  idAt,
  length,
  opcode,
  optionalWord,
  reject,
  seek,
  skipString,
  stringAt,
  warnHere,
  word,
  wordCount,
} from './binary';
import { Block, decorate, Entity, entityAt, InstructionSet, memberOf, peekAt, Routine } from './entities';
import { DECORATIONS, HARMLESS_DECORATIONS } from './support';

/** The host looks for capabilities only where they belong, at the top. */
let capabilitiesEnd = 0;
/** Word offsets: of the entry points, and of the types, constants and variables. */
export const entryPoints = new List();
export const declarations = new List();
export let hasInvariant = false;

export function outlineModule(): void {
  capabilitiesEnd = HEADER_WORDS;
  entryPoints.clear();
  declarations.clear();
  hasInvariant = false;
  for (let next = HEADER_WORDS; next < wordCount; ) {
    next = seek(next);
    if (opcode === Spv.Function) next = noteRoutine(next);
    else noteInstruction();
  }
}

function noteInstruction(): void {
  switch (opcode) {
    case Spv.Decorate:
    case Spv.DecorateString:
      noteDecoration(entityAt(1), 2);
      break;
    case Spv.MemberDecorate:
    case Spv.MemberDecorateString:
      noteDecoration(memberOf(entityAt(1), word(2)), 3);
      break;
    case Spv.Name:
      noteName(entityAt(1), 2);
      break;
    case Spv.MemberName:
      noteName(memberOf(entityAt(1), word(2)), 3);
      break;
    case Spv.Capability:
      // It only allows things, each of which is refused where it stands.
      demand(at === capabilitiesEnd && length === 2, Message.MisplacedCapability);
      capabilitiesEnd += 2;
      break;
    case Spv.MemoryModel:
      demand(word(1) === AddressingModel.Logical && <u32>word(2) <= <u32>MemoryModel.GLSL450, Message.MemoryModel);
      break;
    case Spv.ExtInstImport:
      skipString(2);
      entityAt(1).instructionSet = instructionSetNamed(stringAt(at + 2));
      break;
    case Spv.EntryPoint:
      skipString(3);
      idAt(2);
      demandIds(skipString(3));
      entryPoints.push(at);
      demand(entryPoints.length <= MAX_ENTRY_POINTS, Message.TooManyEntryPoints, MAX_ENTRY_POINTS);
      break;
    case Spv.ExecutionMode:
    case Spv.ExecutionModeId:
      modesOf(entityAt(1)).push(at);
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
      if (opcode === Spv.Constant) peekAt(2).memberBits = 1 << optionalWord(3);
      declarations.push(at);
  }
}

export function modesOf(fn: Entity): i32[] {
  if (fn.modes === null) fn.modes = [];
  return fn.modes as i32[];
}

function noteName(entity: Entity, index: i32): void {
  skipString(index);
  entity.debugName = at + index;
}

function noteDecoration(entity: Entity, index: i32): void {
  const decoration = word(index);
  if (DECORATIONS.includes(decoration)) decorate(entity, decoration, optionalWord(index + 1));
  else demand(HARMLESS_DECORATIONS.includes(decoration), Message.Decoration, decoration);
  if (decoration === Decoration.Invariant) hasInvariant = true;
}

function instructionSetNamed(name: Name): InstructionSet {
  if (name === nameFrom('GLSL.std.450')) return InstructionSet.Std450;
  if (name === nameFrom('NonSemantic.DebugPrintf')) warnHere(Message.Printing);
  return nameStartsWith(name, 'NonSemantic.') ? InstructionSet.NonSemantic : InstructionSet.Unsupported;
}

/** Of the `OpExtInst` in hand, which is otherwise one of `GLSL.std.450`. */
export function isNonSemantic(): bool {
  const set = entityAt(3).instructionSet;
  demand(set !== InstructionSet.Unsupported, Message.InstructionSet);
  return set === InstructionSet.NonSemantic;
}

// Each of these starts at `next`, and gives the offset after the end of its function or block.

function noteRoutine(next: i32): i32 {
  const fn = entityAt(2);
  demand(fn.routine === null, Message.DefinedTwice, fn.id);
  const routine = new Routine(at);
  fn.routine = routine;
  while (true) {
    next = seek(next);
    if (opcode === Spv.Label) next = noteBlock(routine, next);
    else if (opcode === Spv.FunctionParameter && routine.firstLabel === 0) routine.params.push(at);
    else if (opcode !== Spv.Line && opcode !== Spv.NoLine && opcode !== Spv.ExtInst) break;
  }
  demand(opcode === Spv.FunctionEnd && routine.firstLabel !== 0, Message.OutsideBlock);
  routine.end = at;
  return next;
}

function noteBlock(routine: Routine, next: i32): i32 {
  const label = entityAt(1);
  demand(label.block === null, Message.DefinedTwice, label.id);
  const block = new Block(routine, next);
  label.block = block;
  if (routine.firstLabel === 0) routine.firstLabel = label.id;
  do {
    next = seek(next);
    if (isAccessChain()) peekAt(3).memberBits |= peekAt(4).memberBits;
    else if (opcode === Spv.FunctionCall) routine.callees.push(idAt(3));
    else if (opcode === Spv.Phi) routine.phis.push(at);
    else if (opcode === Spv.LoopMerge || opcode === Spv.SelectionMerge) block.merge = at;
    else if (opcode === Spv.Label || opcode === Spv.FunctionEnd) reject(Message.NoTerminator);
  } while (!endsBlock(opcode));
  block.terminator = at;
  return next;
}

export function isAccessChain(): bool {
  return opcode === Spv.AccessChain || opcode === Spv.InBoundsAccessChain;
}
