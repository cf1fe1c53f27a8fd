// Estimates the cycles of final code as the driver does, from its figures for latencies and for how often blocks run.
import { Stage } from '../../shared/attributes';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { inWholeWorkgroups, roundUp, wavesForVgprs } from '../machine/occupancy';
import { Block, program } from '../machine/program';
import { BlockKind } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { isBranch } from './branches';
import { REGISTER_COUNT } from './register-file';
import { isSelect, maySetScc } from './tests';
import { Counter, countAwaited, counterOf, NO_WAIT } from './waits';

const enum Unit {
  None,
  Scalar,
  Branch,
  Vector,
  /** Transcendentals, and what else runs at less than the full rate. */
  Complex,
  Lds,
  Export,
  Memory,
  Count,
}

// What has a time at which it is ready: the registers, SCC, the units, and for each counter its last accesses.
const SCC: i32 = 253;
const UNITS: i32 = REGISTER_COUNT;
const QUEUES: i32 = UNITS + Unit.Count;
const QUEUE_LENGTH: i32 = 64;
const CLOCKS: i32 = QUEUES + Counter.Count * QUEUE_LENGTH;

/** In cycles from the start of the block. In a queue, the latest access is first. */
let readyAt = changetype<Vec<i32>>(0);
let now = 0;
/** By unit, in the present block. */
let busyCycles = changetype<Vec<i32>>(0);

/** The cycles that one wave takes alone, and the cycles for each 64 invocations with the SIMD full. */
export let latency: f64 = 0;
export let inverseThroughput: f64 = 0;

export function estimateCycles(): void {
  const blocks = program.blocks;
  // By block: pairs of a clock and how long after the block's end it is ready.
  const leftovers = Vec.zeros<Vec<i32>>(blocks.length);
  const usage = Vec.zeros<f32>(Unit.Count);
  readyAt = Vec.zeros<i32>(CLOCKS);
  busyCycles = Vec.zeros<i32>(Unit.Count);
  latency = 0;
  for (let b = 0; b < blocks.length; b++) {
    const block = blocks[b];
    for (let i = 0; i < block.linearPredecessors.length; i++) {
      if (block.linearPredecessors[i].id < b) inherit(leftovers[block.linearPredecessors[i].id]);
    }
    now = 0;
    for (let at = 0; at < block.instructions.length; at++) issue(block.instructions[at]);
    leftovers[b] = takeLeftovers();
    const runs = runsOf(block);
    latency += runs * now;
    for (let unit = Unit.Scalar; unit < Unit.Count; unit++) {
      usage[unit] += <f32>(runs * busyCycles[unit]);
      busyCycles[unit] = 0;
    }
  }
  // Other waves hide the latency, until some unit is always busy.
  let cycles = latency / inWholeWorkgroups(wavesForVgprs(program.vgprs));
  for (let unit = Unit.Scalar; unit < Unit.Count; unit++) cycles = max<f64>(cycles, usage[unit]);
  inverseThroughput = (cycles * (64 / program.waveSize) * roundUp(invocations(), program.waveSize)) / invocations();
}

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
  return isBypass && block.linearPredecessors[0].is(BlockKind.Branch | BlockKind.Invert) ? runs / 4 : runs;
}

function inherit(leftover: Vec<i32>): void {
  for (let i = 0; i < leftover.length; i += 2) readyAt[leftover[i]] = max(readyAt[leftover[i]], leftover[i + 1]);
}

function takeLeftovers(): Vec<i32> {
  const leftover = make<Vec<i32>>();
  for (let clock = 0; clock < CLOCKS; clock++) {
    if (readyAt[clock] > now) {
      leftover.push(clock);
      leftover.push(readyAt[clock] - now);
    }
    readyAt[clock] = 0;
  }
  return leftover;
}

function awaitClocks(first: i32, end: i32): void {
  for (let clock = first; clock < end; clock++) now = max(now, readyAt[clock]);
}

function awaitInputs(instruction: Instruction): void {
  const opcode = instruction.opcode;
  if (opcode === Opcode.s_endpgm) awaitClocks(0, CLOCKS);
  if (isSelect(opcode) || opcode === Opcode.s_cbranch_scc0 || opcode === Opcode.s_cbranch_scc1)
    awaitClocks(SCC, SCC + 1);
  for (let i = 0; i < instruction.operandCount; i++) {
    const operand = instruction.operand(i);
    if (operand.register >= 0) awaitClocks(operand.register, operand.register + operand.size);
  }
  const own = counterOf(instruction);
  for (let counter = 0; counter < Counter.Count; counter++) {
    // A full counter stalls the next access.
    const count = counter !== own ? countAwaited(instruction, counter) : own === Counter.Exp ? 6 : NO_WAIT - 1;
    const queue = QUEUES + counter * QUEUE_LENGTH;
    if (count !== NO_WAIT) awaitClocks(queue + count, queue + QUEUE_LENGTH);
  }
}

function unitOf(instruction: Instruction): Unit {
  const format = instruction.format;
  if (format === Format.Sopp)
    return isBranch(instruction) || instruction.opcode === Opcode.s_sendmsg ? Unit.Branch : Unit.None;
  if (format <= Format.Smem) return instruction.opcode === Opcode.s_waitcnt_vscnt ? Unit.None : Unit.Scalar;
  if (format <= Format.Vintrp) return Unit.Vector;
  return format === Format.Ds ? Unit.Lds : format === Format.Export ? Unit.Export : Unit.Memory;
}

function isTranscendental(opcode: Opcode): bool {
  if (opcode >= Opcode.v_exp_f32 && opcode <= Opcode.v_cos_f32) return true;
  return (
    (opcode >= Opcode.v_rcp_f16 && opcode <= Opcode.v_exp_f16) ||
    opcode === Opcode.v_sin_f16 ||
    opcode === Opcode.v_cos_f16
  );
}

/** The cycles that an instruction keeps its unit. */
function intervalOf(opcode: Opcode): i32 {
  return opcode >= Opcode.v_mul_lo_u32 && opcode <= Opcode.v_mul_hi_i32 ? 4 : opcode === Opcode.v_lshrrev_b64 ? 2 : 1;
}

function latencyOf(instruction: Instruction, unit: Unit): i32 {
  if (instruction.format === Format.Smem) {
    // Descriptors and fixed addresses are taken to be in the cache.
    return instruction.operand(0).size === 2 || instruction.operandCount < 2 || instruction.operand(1).isUndefined
      ? 30
      : 200;
  }
  if (unit === Unit.Vector) return isTranscendental(instruction.opcode) ? 10 : 4 + intervalOf(instruction.opcode);
  return unit === Unit.Memory ? 320 : unit === Unit.Lds ? 20 : unit === Unit.Export ? 16 : 2;
}

function occupy(unit: Unit, cycles: i32): void {
  readyAt[UNITS + unit] = now + cycles;
  busyCycles[unit] += cycles;
}

function issue(instruction: Instruction): void {
  awaitInputs(instruction);
  const unit = unitOf(instruction);
  const interval = intervalOf(instruction.opcode);
  const complexInterval = isTranscendental(instruction.opcode) ? 4 : interval > 1 ? interval : 0;
  // A wave of 64 issues a vector instruction once for each half.
  for (
    let halves = unit >= Unit.Vector && program.waveSize === 64 && invocations() > 32 ? 2 : 1;
    halves > 0;
    halves--
  ) {
    now = max(now, max(readyAt[UNITS + unit], complexInterval > 0 ? readyAt[UNITS + Unit.Complex] : 0));
    occupy(unit, interval);
    if (complexInterval > 0) occupy(Unit.Complex, complexInterval);
    now++;
  }
  const done = now - 1 + latencyOf(instruction, unit);
  if (maySetScc(instruction.opcode)) readyAt[SCC] = done;
  for (let i = 0; i < instruction.definitionCount; i++) {
    const value = instruction.definition(i);
    for (let word = 0; word < value.size; word++) readyAt[value.register + word] = done;
  }
  if (counterOf(instruction) === Counter.Count) return;
  const queue = QUEUES + counterOf(instruction) * QUEUE_LENGTH;
  readyAt.move(queue + QUEUE_LENGTH - 1, queue);
  readyAt[queue] = done + 1;
}
