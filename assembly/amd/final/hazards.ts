// Waits out the dependences that the hardware misses, as Mesa and LLVM know them. gfx10.3 misses none.
// A forward analysis over the linear graph, of the recent events that a later instruction may run into.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { roleOf, timingOf } from '../machine/traits';
import { Value } from '../machine/values';
import { isWait } from '../shared/counters';
import { Register } from '../shared/machine';
import { Format, Message, Opcode, ParameterWait } from '../shared/opcodes';
import { Role, Timing } from '../shared/traits';
import { changesExec, covers, isScalarAlu, isTranscendental, readsRange, writesRange } from './effects';
import { Habit, hasHabit } from './generations';
import { Rewriter } from './rewriter';
import { Stall, stallForVectorWrite, stallsOf } from './stalls';
import { counterOf, countOf } from './waits';
import { Worklist } from './worklist';

const enum Kind {
  /** A VGPR, in a wave of 64. Two that were written on either side of a change of `exec` cannot be read together. */
  Result,
  /** A VGPR that cannot be read yet. */
  Transcendental,
  /** VGPRs that the next matrix product cannot multiply. */
  Matrix,
  /** A `v_cmpx`, which no `v_permlane` may follow. */
  ExecComparison,
  /** VGPRs of a memory instruction, into which no parameter may be loaded yet. */
  MemoryUse,
  // An SGPR that the vector ALU has read, and one of the ALUs then written.
  ScalarWrite,
  VectorWrite,
}

// How many vector instructions it takes for an event to be past.
const TRANSCENDENTAL_REACH: i32 = 6;
const SECOND_RESULT_REACH: i32 = 5;
const BETWEEN_RESULTS_REACH: i32 = 3;
const PARAMETER_REACH: i32 = 15;
/** In scalar instructions. A scalar reader needs one fewer. */
const SCALAR_WRITE_REACH: i32 = 11;

@unmanaged
class Event {
  kind!: Kind;
  first!: Register;
  size!: i32;
  /** The vector instructions since, or for a `ScalarWrite` the scalar ones. */
  age!: i32;
  /** The changes of `exec` since a `Result`, the others since a `Transcendental`, or the counter of a `MemoryUse`. */
  detail!: i32;

  equals(other: Event): bool {
    const isAlike = this.kind === other.kind && this.first === other.first && this.size === other.size;
    return isAlike && this.age === other.age && this.detail === other.detail;
  }
}

@unmanaged
class History {
  events!: Vec<Event>;
  /** A bit for each pair of SGPRs whose next write is an event. */
  readPairs!: u64;

  static create(): History {
    const history = make<History>();
    history.events = make<Vec<Event>>();
    return history;
  }

  note(kind: Kind, first: Register, size: i32, age: i32 = 0, detail: i32 = 0): bool {
    const event = make<Event>();
    event.kind = kind;
    event.first = first;
    event.size = size;
    event.age = age;
    event.detail = detail;
    for (let i = 0; i < this.events.length; i++) if (this.events[i].equals(event)) return false;
    this.events.push(event);
    return true;
  }

  /** Gives whether that added anything. */
  include(other: History): bool {
    let changed = (other.readPairs & ~this.readPairs) !== 0;
    this.readPairs |= other.readPairs;
    for (let i = 0; i < other.events.length; i++) {
      const event = other.events[i];
      if (this.note(event.kind, event.first, event.size, event.age, event.detail)) changed = true;
    }
    return changed;
  }
}

function isSgpr(value: Value): bool {
  return value.register >= 0 && value.register < Register.M0;
}

function pairsOf(value: Value): u64 {
  return isSgpr(value) ? (<u64>1) << (value.register >> 1) : 0;
}

function isPermutation(opcode: Opcode): bool {
  return (
    opcode === Opcode.v_permlane16_b32 || opcode === Opcode.v_permlanex16_b32 || opcode === Opcode.v_permlane64_b32
  );
}

/** Ages an event by an instruction, and gives whether it still matters. */
function outlasts(event: Event, instruction: Instruction, stalls: Stall): bool {
  const isVectorWork = instruction.isVectorAlu;
  const isDrained = (stalls & Stall.VectorResults) !== 0;
  switch (event.kind) {
    case Kind.Result:
      if (isScalarAlu(instruction) && changesExec(instruction))
        event.detail = min(event.detail + 1, SECOND_RESULT_REACH);
      if (isVectorWork && writesRange(instruction, event.first, event.size)) return false;
      event.age += i32(isVectorWork);
      return !isDrained && event.age < SECOND_RESULT_REACH + BETWEEN_RESULTS_REACH;
    case Kind.Transcendental:
      event.age += i32(isVectorWork);
      event.detail += i32(isTranscendental(instruction));
      return !isDrained && event.age < TRANSCENDENTAL_REACH && event.detail < 2;
    case Kind.MemoryUse:
      if (isWait(instruction.opcode) && countOf(instruction, event.detail) === 0) return false;
      return !isVectorWork && instruction.format !== Format.Export && !(stalls & Stall.MemorySources);
    case Kind.ScalarWrite:
      if (hasHabit(Habit.SgprHazards) && instruction.format < Format.Sopp) event.age++;
      // The stall that some instructions have anyway is not enough.
      if (instruction.opcode === Opcode.s_waitcnt_depctr && stalls & Stall.ScalarResults) return false;
      return event.age < SCALAR_WRITE_REACH;
    case Kind.VectorWrite:
      return !(stalls & stallForVectorWrite(event.first)) && !(isDrained && hasHabit(Habit.ForwardingHazards));
    default:
      return !isVectorWork;
  }
}

export function avoidHazards(): void {
  if (!hasHabit(Habit.ForwardingHazards | Habit.SgprHazards)) return;
  const avoidance = make<Avoidance>();
  const entries = Vec.zeros<History>(program.blocks.length);
  const worklist = Worklist.ofAllBlocks();
  for (let b = 0; b < entries.length; b++) entries[b] = History.create();
  for (let block = worklist.take(); block; block = worklist.take()) {
    const exit = avoidance.visit(block, entries[block.id]);
    for (let i = 0; i < block.linearSuccessors.length; i++)
      if (entries[block.linearSuccessors[i].id].include(exit)) worklist.add(block.linearSuccessors[i]);
  }
}

/** What an earlier visit has put into a block stays there. */
@unmanaged
class Avoidance extends Rewriter {
  private history!: History;

  visit(block: Block, entry: History): History {
    this.history = History.create();
    this.history.include(entry);
    const code = this.rewrite(block);
    for (let at = 0; at < code.length; at++) {
      const instruction = code[at];
      this.span = instruction.span;
      const releases = instruction.opcode === Opcode.s_sendmsg && instruction.immediate === Message.ReleaseVgprs;
      if (releases && (at === 0 || code[at - 1].opcode !== Opcode.s_nop)) this.emit(Opcode.s_nop);
      if (instruction.format === Format.Parameter) this.protectParameter(instruction, block);
      else if (instruction.isVectorAlu || isScalarAlu(instruction)) this.protect(instruction);
      this.output.push(instruction);
      this.pass(instruction);
      this.record(instruction);
    }
    return this.history;
  }

  private stall(stalls: Stall): void {
    if (stalls !== Stall.None) this.pass(this.emitControl(Opcode.s_waitcnt_depctr, stalls ^ Stall.Fields));
  }

  private protect(instruction: Instruction): void {
    const events = this.history.events;
    const isVectorWork = instruction.isVectorAlu;
    let needsGap: bool = false;
    let stalls = Stall.None;
    for (let i = 0; i < events.length; i++) {
      const event = events[i];
      if (event.kind === Kind.ExecComparison) needsGap = needsGap || isPermutation(instruction.opcode);
      else if (event.kind === Kind.Matrix) needsGap = needsGap || multiplies(instruction, event);
      else if (event.kind === Kind.Result) {
        if (event.detail > 0 && this.isForwardedInPart(instruction, event)) stalls |= Stall.VectorResults;
      } else if (!readsRange(instruction, event.first, event.size)) continue;
      else if (event.kind === Kind.Transcendental) stalls |= Stall.VectorResults;
      else if (event.kind === Kind.ScalarWrite) {
        if (isVectorWork || event.age < SCALAR_WRITE_REACH - 1) stalls |= Stall.ScalarResults;
      } else if (event.kind === Kind.VectorWrite && (isVectorWork || hasHabit(Habit.ForwardingHazards)))
        stalls |= stallForVectorWrite(event.first);
    }
    this.stall(stalls & Stall.VectorResults);
    this.stall(stalls & ~Stall.VectorResults);
    if (needsGap) this.pass(this.emit(Opcode.v_nop));
  }

  /** Whether the instruction reads both a result from before a change of `exec`, and one from soon after. */
  private isForwardedInPart(instruction: Instruction, before: Event): bool {
    if (!readsRange(instruction, before.first, before.size)) return false;
    const events = this.history.events;
    for (let i = 0; i < events.length; i++) {
      const after = events[i];
      if (after.kind !== Kind.Result || after.detail >= before.detail || after.age >= SECOND_RESULT_REACH) continue;
      if (after.first === before.first) continue;
      if (before.age - after.age <= BETWEEN_RESULTS_REACH && readsRange(instruction, after.first, after.size))
        return true;
    }
    return false;
  }

  /** A parameter arrives by a way of its own, and must not overtake what still uses its register. */
  private protectParameter(load: Instruction, block: Block): void {
    const target = load.definition(0);
    load.immediate =
      (load.immediate & ~(15 << ParameterWait.VectorResultsShift)) |
      (this.vectorWorkSinceUse(target, block) << ParameterWait.VectorResultsShift);
    const events = this.history.events;
    for (let i = 0; i < events.length; i++) {
      if (events[i].kind !== Kind.MemoryUse || !covers(target, events[i].first, events[i].size)) continue;
      if (hasHabit(Habit.SgprHazards)) load.immediate |= ParameterWait.MemorySources;
      else this.stall(Stall.MemorySources);
      return;
    }
  }

  /** Transcendentals end out of order, so across one no count helps. An earlier block is taken to end with a use. */
  private vectorWorkSinceUse(target: Value, block: Block): i32 {
    let count = 0;
    let isCounted = true;
    for (let at = this.output.length - 1; at >= 0; at--) {
      const earlier = this.output[at];
      if (count === PARAMETER_REACH || stallsOf(earlier) & Stall.VectorResults) return PARAMETER_REACH;
      if (!earlier.isVectorAlu) continue;
      if (isTranscendental(earlier)) isCounted = false;
      if (readsRange(earlier, target.register, 1) || writesRange(earlier, target.register, 1))
        return isCounted ? count : 0;
      count++;
    }
    return block.linearPredecessors.length === 0 ? PARAMETER_REACH : isCounted ? count : 0;
  }

  private pass(instruction: Instruction): void {
    const events = this.history.events;
    if (events.length === 0) return;
    const stalls = stallsOf(instruction);
    let kept = 0;
    for (let i = 0; i < events.length; i++) if (outlasts(events[i], instruction, stalls)) events[kept++] = events[i];
    events.length = kept;
  }

  private record(instruction: Instruction): void {
    const history = this.history;
    if (instruction.isVectorAlu) this.recordVectorWork(instruction);
    else if (isScalarAlu(instruction)) {
      if (instruction.definitionCount > 0) this.recordSgprWrite(Kind.ScalarWrite, instruction.definition(0));
    } else if (program.attributeCount > 0 && (instruction.isVectorMemory || instruction.format === Format.Ds)) {
      // The operands follow the definitions.
      for (let i = 0; i < instruction.definitionCount + instruction.operandCount; i++) {
        const value = instruction.definition(i);
        if (value.register >= Register.Vgpr0)
          history.note(Kind.MemoryUse, value.register, value.size, 0, counterOf(instruction));
      }
    }
  }

  private recordSgprWrite(kind: Kind, value: Value): void {
    if ((pairsOf(value) & this.history.readPairs) !== 0) this.history.note(kind, value.register, value.size);
  }

  /** With `Habit.SgprHazards` every read of an SGPR counts for good. Otherwise only the last does, if of a wide mask. */
  private recordVectorWork(instruction: Instruction): void {
    const history = this.history;
    const forwards = hasHabit(Habit.ForwardingHazards);
    const isWide = program.waveSize === 64;
    for (let i = 0; i < instruction.operandCount; i++) {
      const pairs = pairsOf(instruction.operand(i));
      if (pairs !== 0) history.readPairs = forwards ? 0 : history.readPairs | pairs;
    }
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      if (value.register === Register.Exec) history.note(Kind.ExecComparison, value.register, value.size);
      else if (!value.isVector) this.recordSgprWrite(Kind.VectorWrite, value);
      else {
        if (timingOf(instruction.opcode) === Timing.Matrix) history.note(Kind.Matrix, value.register, value.size);
        if (forwards && isTranscendental(instruction)) history.note(Kind.Transcendental, value.register, value.size);
        if (forwards && isWide) history.note(Kind.Result, value.register, value.size);
      }
    }
    if (forwards && isWide && roleOf(instruction.opcode, 2) === Role.Mask)
      history.readPairs |= pairsOf(instruction.operand(2));
  }
}

function multiplies(instruction: Instruction, event: Event): bool {
  if (timingOf(instruction.opcode) !== Timing.Matrix) return false;
  return (
    covers(instruction.operand(0), event.first, event.size) || covers(instruction.operand(1), event.first, event.size)
  );
}
