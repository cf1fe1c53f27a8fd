// Estimates the cycles of final code as the driver does, from its figures for latencies and for how often blocks run.
import { Stage } from '../../shared/attributes';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { inWholeWorkgroups, roundUp, wavesForVgprs } from '../machine/occupancy';
import { Block, program } from '../machine/program';
import { hasTrait, roleOf, timingOf } from '../machine/traits';
import { Counter, isWait, NO_WAIT, topOf } from '../shared/counters';
import { BlockKind } from '../shared/machine';
import { Format, Modifier, Opcode, Part } from '../shared/opcodes';
import { Role, Timing, Trait } from '../shared/traits';
import { Habit, hasHabit } from './generations';
import { REGISTER_COUNT } from './register-file';
import { complexCyclesOf, latencyOf, Unit, unitCyclesOf, unitOf } from './timing';
import { counterOf, countOf } from './waits';

// What has a time at which it is ready: the registers, the units, and for each counter its last accesses.
const UNITS: i32 = REGISTER_COUNT;
const QUEUES: i32 = UNITS + Unit.Count;
const QUEUE_LENGTH: i32 = 64;
const CLOCKS: i32 = QUEUES + Counter.Count * QUEUE_LENGTH;

function invocations(): i32 {
  return program.stage === Stage.Compute ? program.workgroupSize : program.waveSize;
}

/** Loops run 8 times, 4 times within those, and then twice. A wave takes half of uniform arms, and 3 in 4 of others. */
function runsOf(block: Block): f64 {
  let runs = 1.0;
  for (let i = 0; i < block.loopDepth; i++) runs *= max(8 >> min(i, 2), 2);
  for (let i = 0; i < block.uniformDepth; i++) runs *= 0.5;
  for (let i = 0; i < block.divergentDepth; i++) runs *= 0.75;
  const isBypass = !block.isLogical && block.linearPredecessors.length === 1 && block.linearSuccessors.length === 1;
  return isBypass && block.is(BlockKind.Helper) && block.linearPredecessors[0].is(BlockKind.Branch | BlockKind.Invert)
    ? runs / 4
    : runs;
}

/** A mixed product runs on both ALUs if it adds to what is as wide as its result, and reads at most two VGPRs. */
function isDoubleRate(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (!hasHabit(Habit.DualIssue) || instruction.has(Modifier.Dpp)) return false;
  if (instruction.format === Format.Vinterp) return hasHabit(Habit.DualInterpolation);
  if (roleOf(opcode, 0) !== Role.Mixed) return hasTrait(opcode, Trait.DoubleRate);
  if ((instruction.part(2) === Part.Whole) !== (opcode === Opcode.v_fma_mix_f32)) return false;
  for (let i = 0; i < 3; i++) {
    const value = instruction.operand(i);
    if (!value.isVector || value.register === instruction.operand((i + 1) % 3).register) return true;
  }
  return false;
}

@unmanaged
export class Cycles {
  /** What one wave takes alone. */
  latency!: f64;
  /** For each 64 invocations, with the SIMD full. */
  inverseThroughput!: f64;
  /** By clock, in cycles from the start of the block. In a queue, the latest access is first. */
  private readyAt!: Vec<i32>;
  /** The registers whose clocks are not 0. */
  private written!: Vec<i32>;
  /** By counter, how many places of its queue have been filled. */
  private queued!: Vec<i32>;
  private now!: i32;
  /** By unit, in the present block. */
  private busy!: Vec<i32>;

  static estimate(): Cycles {
    const cycles = make<Cycles>();
    cycles.readyAt = Vec.zeros<i32>(CLOCKS);
    cycles.written = make<Vec<i32>>();
    cycles.queued = Vec.zeros<i32>(Counter.Count);
    cycles.busy = Vec.zeros<i32>(Unit.Count);
    cycles.run();
    return cycles;
  }

  private run(): void {
    const blocks = program.blocks;
    // By block: pairs of a clock and how long after the block's end it is ready.
    const leftovers = Vec.zeros<Vec<i32>>(blocks.length);
    const usage = Vec.zeros<f32>(Unit.Count);
    for (let b = 0; b < blocks.length; b++) {
      const block = blocks[b];
      if (block.instructions.length === 0 && block.linearSuccessors.length === 0) continue;
      for (let i = 0; i < block.linearPredecessors.length; i++) {
        if (block.linearPredecessors[i].id < b) this.inherit(leftovers[block.linearPredecessors[i].id]);
      }
      this.now = 0;
      for (let at = 0; at < block.instructions.length; at++) this.issue(block.instructions[at]);
      leftovers[b] = this.takeLeftovers();
      const runs = runsOf(block);
      this.latency += runs * this.now;
      for (let unit = Unit.None; unit < Unit.Count; unit++) {
        usage[unit] += <f32>(runs * this.busy[unit]);
        this.busy[unit] = 0;
      }
    }
    // Other waves hide the latency, until some unit is always busy.
    let cycles = this.latency / inWholeWorkgroups(wavesForVgprs(program.vgprs));
    for (let unit = Unit.None; unit < Unit.Count; unit++) cycles = max<f64>(cycles, usage[unit]);
    this.inverseThroughput =
      (cycles * (64 / program.waveSize) * roundUp(invocations(), program.waveSize)) / invocations();
  }

  private inherit(leftover: Vec<i32>): void {
    for (let i = 0; i < leftover.length; i += 2) this.delay(leftover[i], leftover[i + 1]);
  }

  private delay(clock: i32, until: i32): void {
    if (until <= this.readyAt[clock]) return;
    if (clock >= QUEUES) {
      const counter = (clock - QUEUES) / QUEUE_LENGTH;
      this.queued[counter] = max(this.queued[counter], ((clock - QUEUES) % QUEUE_LENGTH) + 1);
    } else if (clock < UNITS && this.readyAt[clock] === 0) this.written.push(clock);
    this.readyAt[clock] = until;
  }

  private takeLeftovers(): Vec<i32> {
    const leftover = make<Vec<i32>>();
    while (this.written.length > 0) this.stop(this.written.pop(), leftover);
    for (let clock = UNITS; clock < QUEUES; clock++) this.stop(clock, leftover);
    for (let counter = 0; counter < Counter.Count; counter++) {
      for (let i = 0; i < this.queued[counter]; i++) this.stop(QUEUES + counter * QUEUE_LENGTH + i, leftover);
      this.queued[counter] = 0;
    }
    return leftover;
  }

  private stop(clock: i32, leftover: Vec<i32>): void {
    if (this.readyAt[clock] > this.now) {
      leftover.push(clock);
      leftover.push(this.readyAt[clock] - this.now);
    }
    this.readyAt[clock] = 0;
  }

  private awaitClocks(first: i32, end: i32): void {
    for (let clock = first; clock < end; clock++) this.now = max(this.now, this.readyAt[clock]);
  }

  private awaitCount(counter: Counter, count: i32): void {
    const queue = QUEUES + counter * QUEUE_LENGTH;
    if (count !== NO_WAIT) this.awaitClocks(queue + count, queue + this.queued[counter]);
  }

  private awaitInputs(instruction: Instruction): void {
    if (instruction.opcode === Opcode.s_endpgm) {
      for (let i = 0; i < this.written.length; i++) this.now = max(this.now, this.readyAt[this.written[i]]);
      for (let counter = 0; counter < Counter.Count; counter++) this.awaitCount(counter, 0);
    }
    for (let i = 0; i < instruction.operandCount; i++) {
      const operand = instruction.operand(i);
      if (operand.register >= 0) this.awaitClocks(operand.register, operand.register + operand.size);
    }
    if (!isWait(instruction.opcode) && instruction.format !== Format.Vinterp) return;
    for (let counter = 0; counter < Counter.Count; counter++) this.awaitCount(counter, countOf(instruction, counter));
  }

  private occupy(unit: Unit, cycles: i32): void {
    this.readyAt[UNITS + unit] = this.now + cycles;
    this.busy[unit] += cycles;
  }

  private issue(instruction: Instruction): void {
    const counter = counterOf(instruction);
    this.awaitInputs(instruction);
    // A full counter stalls the next access.
    if (counter !== Counter.Count) this.awaitCount(counter, topOf(counter) - 1);
    const unit = unitOf(instruction);
    const complexCycles = complexCyclesOf(instruction);
    const isWide =
      program.waveSize === 64 && invocations() > 32 && timingOf(instruction.opcode) >= Timing.Transcendental;
    for (let halves = isWide && !isDoubleRate(instruction) ? 2 : 1; halves > 0; halves--) {
      this.now = max(
        this.now,
        max(this.readyAt[UNITS + unit], complexCycles > 0 ? this.readyAt[UNITS + Unit.Complex] : 0),
      );
      this.occupy(unit, unitCyclesOf(instruction));
      if (complexCycles > 0) this.occupy(Unit.Complex, complexCycles);
      this.now++;
    }
    const done = this.now - 1 + latencyOf(instruction);
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      for (let clock = value.register; clock < value.register + value.size; clock++) this.delay(clock, done);
    }
    if (counter === Counter.Count) return;
    const queue = QUEUES + counter * QUEUE_LENGTH;
    this.queued[counter] = min(this.queued[counter] + 1, QUEUE_LENGTH);
    this.readyAt.move(queue + this.queued[counter] - 1, queue);
    this.readyAt[queue] = done + 1;
  }
}
