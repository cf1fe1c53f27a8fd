// Inserts the waits that memory accesses and exports need. The hardware counts those in flight, and does no more.
// A forward analysis, which visits a block again when more may be in flight as it starts.
import { Stage } from '../../shared/attributes';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { fixed } from '../machine/values';
import { Counter, countAwaited, isWait, NO_WAIT, SINGLE_WAITS, topOf } from '../shared/counters';
import { entryOf, Field, Layout, packField } from '../shared/fields';
import { Register } from '../shared/machine';
import { ExportTarget, Fence, Format, Message, Modifier, Opcode } from '../shared/opcodes';
import { finalCode } from './code';
import { reads, readsRange, staysWith, usesSampler, writesRange } from './effects';
import { Habit, hasHabit } from './generations';
import { Rewriter } from './rewriter';
import { Worklist } from './worklist';

/** Accesses of one kind end in order, but for scalar loads. */
const enum Access {
  None,
  Load,
  Ray,
  Sample,
  ScalarLoad,
  Lds,
  Store,
  Parameter,
  // These read their registers late.
  ColourExport,
  PositionExport,
  OtherExport,
}

/** Among the registers, these stand for the memory that a barrier orders, and for scratch memory. */
const SHARED_MEMORY: i32 = 512;
const SCRATCH_MEMORY: i32 = 513;

/** Registers that an access in flight has yet to write or, for an export, to read. */
@unmanaged
class Pending {
  first!: Register;
  size!: i32;
  access!: Access;
  counter!: Counter;
  /** The least number of accesses that have followed it in order. A wait for that many ends it. */
  followers!: i32;
  /** How many instructions into the block it was issued. */
  issued!: i32;

  /** Whether it concerns only the lanes that issued it, and so follows the logical graph. */
  get isLanewise(): bool {
    const isOrdinary =
      this.first >= Register.Vgpr0 && this.first < Register.Vgpr0 + program.vgprs - program.wholeWaveVgprs;
    return isOrdinary && hasHabit(Habit.LanewiseLoads);
  }
}

function accessOf(instruction: Instruction): Access {
  const format = instruction.format;
  if (format < Format.Parameter) return format === Format.Smem ? Access.ScalarLoad : Access.None;
  if (format <= Format.Ds) return format === Format.Ds ? Access.Lds : Access.Parameter;
  if (instruction.opcode === Opcode.image_bvh64_intersect_ray) return Access.Ray;
  if (format !== Format.Export)
    return instruction.definitionCount === 0 ? Access.Store : usesSampler(instruction) ? Access.Sample : Access.Load;
  if (instruction.immediate <= ExportTarget.Null) return Access.ColourExport;
  return instruction.immediate < ExportTarget.Primitive ? Access.PositionExport : Access.OtherExport;
}

function counterFor(access: Access): Counter {
  if (access >= Access.Parameter) return Counter.Exports;
  if (access === Access.Store) return Counter.Stores;
  if (access === Access.Ray && hasHabit(Habit.SplitCounters)) return Counter.Rays;
  if (access === Access.Sample && hasHabit(Habit.SplitCounters)) return Counter.Samples;
  if (access === Access.ScalarLoad && hasHabit(Habit.SplitCounters)) return Counter.ScalarLoads;
  return access === Access.None ? Counter.Count : access <= Access.Sample ? Counter.Loads : Counter.Lds;
}

/** It is `Counter.Count` for what is no access. */
export function counterOf(instruction: Instruction): Counter {
  return counterFor(accessOf(instruction));
}

export function countOf(instruction: Instruction, counter: Counter): i32 {
  return countAwaited(program.chip.encoding, instruction.opcode, instruction.immediate, counter);
}

/** A wave's own accesses to one kind of memory take effect in order. */
export function isOneWave(): bool {
  return program.stage === Stage.Compute && program.workgroupSize <= program.waveSize;
}

export function emitStoreWait(out: Rewriter, count: i32): void {
  if (hasHabit(Habit.SplitCounters)) out.emitControl(Opcode.s_wait_storecnt, count);
  else out.emit(Opcode.s_waitcnt_vscnt, null, fixed(Register.Null)).immediate = count;
}

export function insertWaits(): void {
  const waiting = Waiting.run();
  finalCode.vectorDistances = make<Vec<i32>>();
  finalCode.scalarDistances = make<Vec<i32>>();
  for (let b = 0; b < program.blocks.length; b++) {
    const ended = waiting.ended[b];
    for (let i = 0; i < ended.length; i++)
      (ended[i].access === Access.ScalarLoad ? finalCode.scalarDistances : finalCode.vectorDistances).push(
        -ended[i].issued,
      );
  }
}

/** Whether a second run would add any. */
export function lacksWaits(): bool {
  return Waiting.run().hasAdded;
}

function entryFor(list: Vec<Pending>, first: Register, size: i32, access: Access): Pending {
  for (let i = 0; i < list.length; i++) {
    if (list[i].first === first && list[i].size === size && list[i].access === access) return list[i];
  }
  const made = make<Pending>();
  made.first = first;
  made.size = size;
  made.access = access;
  made.counter = counterFor(access);
  made.followers = NO_WAIT;
  made.issued = i32.MIN_VALUE;
  list.push(made);
  return made;
}

/** Gives whether more has to be waited for. */
function merge(into: Vec<Pending>, pending: Pending, elapsed: i32): bool {
  const same = entryFor(into, pending.first, pending.size, pending.access);
  const isSooner = pending.followers < same.followers;
  same.issued = max(same.issued, pending.issued - elapsed);
  if (isSooner) same.followers = pending.followers;
  return isSooner;
}

function conflicts(instruction: Instruction, pending: Pending): bool {
  const immediate = instruction.immediate;
  if (pending.first === SCRATCH_MEMORY)
    return instruction.opcode === Opcode.s_sendmsg && immediate === Message.ReleaseVgprs;
  if (pending.first === SHARED_MEMORY) {
    if (instruction.opcode !== Opcode.p_barrier) return false;
    if (pending.access === Access.Lds) return (immediate & Fence.Lds) !== 0 && !isOneWave();
    return (immediate & Fence.Memory) !== 0 && (!isOneWave() || (immediate & Fence.Device) !== 0);
  }
  if (pending.access < Access.ColourExport && readsRange(instruction, pending.first, pending.size)) return true;
  if (!writesRange(instruction, pending.first, pending.size)) return false;
  const writesInOrder =
    pending.access === Access.Lds || (pending.access <= Access.Sample && hasHabit(Habit.OrderedLoads));
  return !writesInOrder || accessOf(instruction) !== pending.access;
}

@unmanaged
class Waiting extends Rewriter {
  /** By block, the loads that its waits end. Their times of issue count from those waits. */
  ended!: Vec<Vec<Pending>>;
  hasAdded!: bool;
  private block!: Block;
  private pending!: Vec<Pending>;
  /** By counter: what the next instruction waits for. */
  private needed!: Vec<i32>;
  /** The instructions of the block so far, waits aside. */
  private elapsed!: i32;

  static run(): Waiting {
    const blocks = program.blocks;
    const waiting = make<Waiting>();
    const originals = Vec.zeros<Vec<Instruction>>(blocks.length);
    const entries = Vec.zeros<Vec<Pending>>(blocks.length);
    const worklist = Worklist.ofAllBlocks();
    waiting.ended = Vec.zeros<Vec<Pending>>(blocks.length);
    waiting.needed = Vec.zeros<i32>(Counter.Count);
    for (let counter = 0; counter < Counter.Count; counter++) waiting.needed[counter] = NO_WAIT;
    for (let b = 0; b < blocks.length; b++) {
      originals[b] = blocks[b].instructions;
      entries[b] = make<Vec<Pending>>();
    }
    for (let block = worklist.take(); block; block = worklist.take()) {
      waiting.visit(block, originals[block.id], entries[block.id]);
      for (let i = 0; i < waiting.pending.length; i++) {
        const pending = waiting.pending[i];
        const successors = pending.isLanewise ? block.logicalSuccessors : block.linearSuccessors;
        for (let j = 0; j < successors.length; j++)
          if (merge(entries[successors[j].id], pending, waiting.elapsed)) worklist.add(successors[j]);
      }
    }
    for (let b = 0; b < blocks.length; b++)
      if (blocks[b].instructions.length > originals[b].length) waiting.hasAdded = true;
    return waiting;
  }

  private visit(block: Block, code: Vec<Instruction>, entry: Vec<Pending>): void {
    this.block = block;
    this.pending = make<Vec<Pending>>();
    this.ended[block.id] = make<Vec<Pending>>();
    this.elapsed = 0;
    for (let i = 0; i < entry.length; i++) merge(this.pending, entry[i], 0);
    this.rewrite(block);
    for (let at = 0, clauseEnd = 0; at < code.length; at++) {
      const instruction = code[at];
      this.span = instruction.span;
      if (isWait(instruction.opcode)) {
        for (let counter = 0; counter < Counter.Count; counter++) this.finish(counter, countOf(instruction, counter));
        this.output.push(instruction);
        continue;
      }
      if (this.require(instruction) || at >= clauseEnd) clauseEnd = this.requireForClause(code, at);
      // What a barrier needs joins the wait of the next instruction.
      if (instruction.opcode === Opcode.p_barrier) continue;
      if (instruction.format === Format.Vinterp) {
        instruction.immediate = min(instruction.immediate, this.needed[Counter.Exports]);
        this.needed[Counter.Exports] = NO_WAIT;
      }
      this.emitWaits();
      this.output.push(instruction);
      this.start(instruction);
      this.elapsed++;
    }
    this.emitWaits();
  }

  /** Gives whether the instruction has anything to wait for. */
  private require(instruction: Instruction): bool {
    let any = false;
    for (let i = 0; i < this.pending.length; i++) {
      const pending = this.pending[i];
      if (!conflicts(instruction, pending)) continue;
      this.needed[pending.counter] = min(this.needed[pending.counter], pending.followers);
      any = true;
    }
    for (let counter = 0; counter < Counter.Count && any; counter++) this.finish(counter, this.needed[counter]);
    return any;
  }

  /** The first access of a clause waits for what the others need too, so that no wait splits it. Gives its end. */
  private requireForClause(code: Vec<Instruction>, first: i32): i32 {
    let end = first + 1;
    for (; end < code.length && staysWith(code[first], code[end]); end++) {
      for (let at = first; at < end; at++)
        if (code[at].definitionCount > 0 && reads(code[end], code[at].definition(0))) return end;
      this.require(code[end]);
    }
    return end;
  }

  private finish(counter: Counter, count: i32): void {
    if (count === NO_WAIT) return;
    let kept = 0;
    for (let i = 0; i < this.pending.length; i++) {
      const pending = this.pending[i];
      if (pending.counter !== counter || pending.followers < count) this.pending[kept++] = pending;
      else if (pending.access <= Access.ScalarLoad && pending.first < SHARED_MEMORY) {
        pending.issued -= this.elapsed;
        this.ended[this.block.id].push(pending);
      }
    }
    this.pending.length = kept;
  }

  private take(counter: Counter): i32 {
    const count = this.needed[counter];
    this.needed[counter] = NO_WAIT;
    return count;
  }

  /** One instruction for LDS, a counter of vector memory and, if it has room for them, exports. */
  private emitJointWait(opcode: Opcode, memory: Counter): void {
    const waits = entryOf(program.chip.encoding, Layout.Waits);
    const count = this.take(memory);
    let bits = packField(waits, Field.Loads, count) | packField(waits, Field.MoreLoads, count);
    if (opcode === Opcode.s_waitcnt) bits |= packField(waits, Field.Exports, this.take(Counter.Exports));
    this.emitControl(opcode, bits | packField(waits, Field.Lds, this.take(Counter.Lds)));
  }

  private emitWaits(): void {
    const needed = this.needed;
    if (!hasHabit(Habit.SplitCounters)) {
      if (needed[Counter.Stores] !== NO_WAIT) emitStoreWait(this, this.take(Counter.Stores));
      if ((needed[Counter.Loads] & needed[Counter.Lds] & needed[Counter.Exports]) !== NO_WAIT)
        this.emitJointWait(Opcode.s_waitcnt, Counter.Loads);
      return;
    }
    if (max(needed[Counter.Lds], needed[Counter.Loads]) !== NO_WAIT)
      this.emitJointWait(Opcode.s_wait_loadcnt_dscnt, Counter.Loads);
    if (max(needed[Counter.Lds], needed[Counter.Stores]) !== NO_WAIT)
      this.emitJointWait(Opcode.s_wait_storecnt_dscnt, Counter.Stores);
    for (let counter = 0; counter < Counter.Count; counter++)
      if (needed[counter] !== NO_WAIT) this.emitControl(SINGLE_WAITS[counter], this.take(counter));
  }

  private start(instruction: Instruction): void {
    const access = accessOf(instruction);
    if (access === Access.None) return;
    const counter = counterFor(access);
    for (let i = 0; i < this.pending.length && access !== Access.ScalarLoad; i++) {
      const pending = this.pending[i];
      // Loads and samples that share a counter also share an order.
      const follows = pending.counter === counter && (pending.access === access || counter === Counter.Loads);
      if (follows) pending.followers = min(pending.followers + 1, topOf(counter) - 1);
    }
    if (instruction.format === Format.Scratch) this.note(SCRATCH_MEMORY, 1, access);
    else if ((access === Access.Lds || instruction.isVectorMemory) && !instruction.has(Modifier.ReadOnly))
      this.note(SHARED_MEMORY, 1, access);
    if (access >= Access.ColourExport) {
      this.note(Register.Exec, 2, access);
      for (let i = 0; i < instruction.operandCount; i++) this.note(instruction.operand(i).register, 1, access);
    } else if (instruction.definitionCount > 0)
      this.note(instruction.definition(0).register, instruction.definition(0).size, access);
  }

  private note(first: Register, size: i32, access: Access): void {
    if (first < 0) return;
    const pending = entryFor(this.pending, first, size, access);
    pending.followers = 0;
    pending.issued = this.elapsed;
  }
}
