// Inserts the waits that memory accesses and exports need. The hardware counts those in flight, and does no more.
// A forward analysis over the linear graph, which visits a block again when more may be in flight as it starts.
import { Stage } from '../../shared/attributes';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { constant, fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Fence, Format, Modifier, Opcode } from '../shared/opcodes';
import { blame, emit, output, rewrite } from './emit';
import { savesExec } from './tests';

export const enum Counter {
  /** Vector loads, which end in order. */
  Vm,
  /** Vector stores. */
  Vs,
  /** LDS, which is in order, and scalar loads, which are not. */
  Lgkm,
  Exp,
  Count,
}

export const NO_WAIT: i32 = 63;
/** Stands for what a barrier waits for, among the registers. */
const FENCED: i32 = 512;

/** Registers that an access in flight has yet to write or, for an export, to read. */
@unmanaged
class Pending {
  first!: Register;
  size!: i32;
  counter!: Counter;
  isOrdered!: bool;
  /** The least number of ordered accesses that have followed it. A wait for that many ends it. */
  followers!: i32;
}

let pending = changetype<Vec<Pending>>(0);
/** By counter: what the next instruction waits for. */
let needed = changetype<Vec<i32>>(0);

export function counterOf(instruction: Instruction): Counter {
  if (instruction.isVectorMemory) return instruction.definitionCount > 0 ? Counter.Vm : Counter.Vs;
  if (instruction.format === Format.Smem || instruction.format === Format.Ds) return Counter.Lgkm;
  return instruction.format === Format.Export ? Counter.Exp : Counter.Count;
}

/** The count that an instruction waits for, or `NO_WAIT`. */
export function countAwaited(instruction: Instruction, counter: Counter): i32 {
  const bits = instruction.immediate;
  if (instruction.opcode === Opcode.s_waitcnt_vscnt)
    return counter === Counter.Vs ? instruction.operand(1).bits : NO_WAIT;
  if (instruction.opcode !== Opcode.s_waitcnt || counter === Counter.Vs) return NO_WAIT;
  if (counter === Counter.Exp) return (bits & 0x70) === 0x70 ? NO_WAIT : (bits >> 4) & 7;
  return counter === Counter.Vm ? (bits & 15) | ((bits >> 14) << 4) : (bits >> 8) & 63;
}

/** Gives whether any instruction lacked its wait, so a second run checks the first. */
export function insertWaits(): bool {
  const blocks = program.blocks;
  const originals = Vec.zeros<Vec<Instruction>>(blocks.length);
  const entries = Vec.zeros<Vec<Pending>>(blocks.length);
  const isStale = Vec.zeros<i32>(blocks.length);
  needed = Vec.zeros<i32>(Counter.Count);
  for (let b = 0; b < blocks.length; b++) {
    originals[b] = blocks[b].instructions;
    entries[b] = make<Vec<Pending>>();
    isStale[b] = 1;
  }
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (let b = 0; b < blocks.length; b++) {
      if (!isStale[b]) continue;
      isStale[b] = 0;
      visit(blocks[b], originals[b], entries[b]);
      for (let i = 0; i < blocks[b].linearSuccessors.length; i++) {
        const successor = blocks[b].linearSuccessors[i].id;
        if (!merge(entries[successor], pending)) continue;
        isStale[successor] = 1;
        if (successor <= b) isSettled = false;
      }
    }
  }
  for (let b = 0; b < blocks.length; b++) if (blocks[b].instructions.length > originals[b].length) return true;
  return false;
}

function visit(block: Block, instructions: Vec<Instruction>, entry: Vec<Pending>): void {
  pending = make<Vec<Pending>>();
  merge(pending, entry);
  rewrite(block);
  for (let at = 0; at < instructions.length; at++) {
    const instruction = instructions[at];
    blame(instruction);
    if (pending.length > 0) waitFor(instruction);
    if (instruction.opcode !== Opcode.p_barrier) output.push(instruction);
    else if (instruction.immediate & Fence.Execution && !isOneWave()) emit(Opcode.s_barrier);
    start(instruction);
  }
}

/** A wave's own accesses to one kind of memory take effect in order. */
function isOneWave(): bool {
  return program.stage === Stage.Compute && program.workgroupSize <= program.waveSize;
}

/** Gives whether `into` has changed. */
function merge(into: Vec<Pending>, from: Vec<Pending>): bool {
  let changed = false;
  for (let i = 0; i < from.length; i++) {
    const access = from[i];
    const same = entryFor(into, access.first, access.size, access.counter, access.isOrdered);
    if (same.followers <= access.followers) continue;
    same.followers = access.followers;
    changed = true;
  }
  return changed;
}

function entryFor(list: Vec<Pending>, first: Register, size: i32, counter: Counter, isOrdered: bool): Pending {
  for (let i = 0; i < list.length; i++) {
    const old = list[i];
    if (old.first === first && old.size === size && old.counter === counter && old.isOrdered === isOrdered) return old;
  }
  const made = make<Pending>();
  made.first = first;
  made.size = size;
  made.counter = counter;
  made.isOrdered = isOrdered;
  made.followers = NO_WAIT;
  list.push(made);
  return made;
}

function touches(value: Value, access: Pending): bool {
  return (
    value.register >= 0 && value.register < access.first + access.size && access.first < value.register + value.size
  );
}

function conflicts(instruction: Instruction, access: Pending): bool {
  if (access.first === FENCED) {
    const fence = access.counter === Counter.Lgkm ? Fence.Lds : Fence.Memory;
    return instruction.opcode === Opcode.p_barrier && (instruction.immediate & fence) !== 0 && !isOneWave();
  }
  for (let i = 0; i < instruction.definitionCount; i++) if (touches(instruction.definition(i), access)) return true;
  if (access.counter === Counter.Exp) return access.first === Register.Exec && savesExec(instruction.opcode);
  for (let i = 0; i < instruction.operandCount; i++) if (touches(instruction.operand(i), access)) return true;
  return false;
}

function waitFor(instruction: Instruction): void {
  if (instruction.opcode === Opcode.s_waitcnt || instruction.opcode === Opcode.s_waitcnt_vscnt) {
    finishAwaited(instruction);
    return;
  }
  for (let counter = 0; counter < Counter.Count; counter++) needed[counter] = NO_WAIT;
  for (let i = 0; i < pending.length; i++) {
    const access = pending[i];
    if (conflicts(instruction, access)) needed[access.counter] = min(needed[access.counter], access.followers);
  }
  if (needed[Counter.Vs] !== NO_WAIT) {
    finishAwaited(emit(Opcode.s_waitcnt_vscnt, null, fixed(Register.Null), constant(needed[Counter.Vs])));
  }
  const vm = needed[Counter.Vm];
  if ((vm & needed[Counter.Lgkm] & needed[Counter.Exp]) === NO_WAIT) return;
  const wait = emit(Opcode.s_waitcnt);
  wait.immediate = (vm & 15) | ((needed[Counter.Exp] & 7) << 4) | (needed[Counter.Lgkm] << 8) | ((vm >> 4) << 14);
  finishAwaited(wait);
}

function finishAwaited(wait: Instruction): void {
  let kept = 0;
  for (let i = 0; i < pending.length; i++) {
    if (pending[i].followers < countAwaited(wait, pending[i].counter)) pending[kept++] = pending[i];
  }
  pending.length = kept;
}

function start(instruction: Instruction): void {
  const counter = counterOf(instruction);
  if (counter === Counter.Count) return;
  const isOrdered = instruction.format !== Format.Smem && counter !== Counter.Exp;
  for (let i = 0; i < pending.length && isOrdered; i++) {
    const access = pending[i];
    if (access.counter === counter && access.isOrdered && access.followers < NO_WAIT - 1) access.followers++;
  }
  const isShared = isOrdered && instruction.format !== Format.Scratch && !instruction.has(Modifier.ReadOnly);
  if (isShared) entryFor(pending, FENCED, 1, counter, true).followers = 0;
  if (counter === Counter.Exp) entryFor(pending, Register.Exec, 2, counter, false).followers = 0;
  for (let i = 0; i < (counter === Counter.Exp ? instruction.operandCount : instruction.definitionCount); i++) {
    const value = counter === Counter.Exp ? instruction.operand(i) : instruction.definition(i);
    if (value.register >= 0) entryFor(pending, value.register, value.size, counter, isOrdered).followers = 0;
  }
}
