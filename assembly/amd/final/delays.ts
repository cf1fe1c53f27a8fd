// Tells the hardware, with `s_delay_alu`, when an instruction needs the result of one that is still running, so that
// another wave gets the ALU meanwhile. These are hints: without them the code is slower, but right.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { isEncodable, timingOf } from '../machine/traits';
import { entryOf, Field, Layout, packField, unpackField } from '../shared/fields';
import { Register } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { Timing } from '../shared/traits';
import { covers, isScalarAlu, isTranscendental, SCC } from './effects';
import { Rewriter } from './rewriter';
import { Stall, stallForVectorWrite, stallsOf } from './stalls';
import { issueCyclesOf, latencyOf } from './timing';

/** A delay is one of these plus a count: of the instructions of that kind since, or for the scalar ALU of cycles. */
const enum Pipe {
  Vector = 0,
  Transcendental = 4,
  Scalar = 8,
}

/** The greatest counts. */
const VECTOR_REACH: i32 = 4;
const OTHER_REACH: i32 = 3;
/** How many instructions after the first delay of an `s_delay_alu` its second may apply. */
const SKIP_REACH: i32 = 5;

/** A result that is on its way. */
@unmanaged
class Running {
  first!: Register;
  size!: i32;
  pipe!: Pipe;
  /** The instructions in its pipe since, itself included. */
  count!: i32;
  doneAt!: i32;
  /** A lane mask reaches `v_cndmask` at once. */
  isMask!: bool;

  get stalls(): Stall {
    if (this.pipe !== Pipe.Scalar) return Stall.VectorResults | stallForVectorWrite(this.first);
    return this.first < Register.M0 || this.first === SCC
      ? Stall.ScalarResults
      : this.first >= Register.Exec
        ? Stall.ScalarExec
        : Stall.None;
  }
}

export function insertDelays(): void {
  if (!isEncodable(Opcode.s_delay_alu)) return;
  const delaying = make<Delaying>();
  delaying.running = make<Vec<Running>>();
  for (let b = 0; b < program.blocks.length; b++) delaying.visit(program.blocks[b]);
}

function delayField(field: Field, value: i32): i32 {
  return packField(entryOf(program.chip.encoding, Layout.Delays), field, value);
}

function needs(instruction: Instruction, result: Running): bool {
  const selects = instruction.opcode === Opcode.v_cndmask_b32;
  if (result.isMask && instruction.format === Format.Dual && result.first === Register.Vcc) return false;
  for (let i = 0; i < instruction.operandCount; i++)
    if (covers(instruction.operand(i), result.first, result.size) && !(result.isMask && selects && i === 2))
      return true;
  return false;
}

/** Blocks are taken in the order of the code, since a jump lasts longer than any result. */
@unmanaged
class Delaying extends Rewriter {
  running!: Vec<Running>;
  private now!: i32;

  visit(block: Block): void {
    const code = this.rewrite(block);
    for (let at = 0; at < code.length; at++) {
      const instruction = code[at];
      const isAlu = instruction.isVectorAlu || isScalarAlu(instruction);
      this.span = instruction.span;
      if (this.running.length > 0) this.stall(stallsOf(instruction));
      if (isAlu) this.delay(instruction);
      this.output.push(instruction);
      if (isAlu) this.start(instruction);
      this.now += issueCyclesOf(instruction);
      if (instruction.opcode === Opcode.s_branch || instruction.opcode === Opcode.s_endpgm) this.running.length = 0;
    }
  }

  /** Lets the time pass that the hardware waits by itself, and forgets what is done or out of reach. */
  private stall(stalls: Stall): void {
    const running = this.running;
    for (let i = 0; i < running.length; i++)
      if (running[i].stalls & stalls && isInReach(running[i])) this.now = max(this.now, running[i].doneAt);
    let kept = 0;
    for (let i = 0; i < running.length; i++)
      if (running[i].doneAt > this.now && isInReach(running[i])) running[kept++] = running[i];
    running.length = kept;
  }

  private delay(instruction: Instruction): void {
    const running = this.running;
    const start = this.now;
    let vector = VECTOR_REACH + 1;
    let transcendental = OTHER_REACH + 1;
    let scalarCycles = 0;
    for (let i = 0; i < running.length; i++) {
      const result = running[i];
      if (!needs(instruction, result)) continue;
      this.now = max(this.now, result.doneAt);
      if (result.pipe === Pipe.Vector) vector = min(vector, result.count);
      else if (result.pipe === Pipe.Transcendental) transcendental = min(transcendental, result.count);
      else scalarCycles = max(scalarCycles, result.doneAt - start);
    }
    if (this.now === start) return;
    // Each pipe ends its work in order.
    for (let i = 0; i < running.length; i++) {
      const result = running[i];
      if (result.pipe !== Pipe.Scalar && result.count >= (result.pipe === Pipe.Vector ? vector : transcendental))
        result.doneAt = start;
    }
    const delay = this.emit(Opcode.s_delay_alu);
    if (transcendental <= OTHER_REACH) addDelay(delay, Pipe.Transcendental + transcendental);
    if (vector <= VECTOR_REACH) addDelay(delay, Pipe.Vector + vector);
    if (scalarCycles > 0) addDelay(delay, Pipe.Scalar + min(scalarCycles, OTHER_REACH));
  }

  private start(instruction: Instruction): void {
    const running = this.running;
    const opcode = instruction.opcode;
    const pipe = !instruction.isVectorAlu
      ? Pipe.Scalar
      : isTranscendental(instruction)
        ? Pipe.Transcendental
        : Pipe.Vector;
    const readsLane = opcode === Opcode.v_readlane_b32 || opcode === Opcode.v_readfirstlane_b32;
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      const result = make<Running>();
      result.first = value.register;
      result.size = value.size;
      result.pipe = pipe;
      result.doneAt = this.now + latencyOf(instruction);
      result.isMask = pipe === Pipe.Vector && !value.isVector && !readsLane;
      running.push(result);
    }
    for (let i = 0; i < running.length && pipe !== Pipe.Scalar; i++) {
      // A transcendental counts in both pipes, and a matrix product is as far as can be told in neither.
      if (
        running[i].pipe === Pipe.Vector
          ? timingOf(opcode) !== Timing.Matrix || running[i].count === 0
          : running[i].pipe === pipe
      )
        running[i].count++;
    }
  }
}

function isInReach(result: Running): bool {
  return result.count <= (result.pipe === Pipe.Vector ? VECTOR_REACH : OTHER_REACH);
}

function hasSecondDelay(delay: Instruction): bool {
  return unpackField(entryOf(program.chip.encoding, Layout.Delays), Field.Delay1, delay.immediate) !== 0;
}

/** A third has no room, and is left out. */
function addDelay(delay: Instruction, code: i32): void {
  if (!hasSecondDelay(delay)) delay.immediate |= delayField(delay.immediate === 0 ? Field.Delay0 : Field.Delay1, code);
}

/** An `s_delay_alu` with one delay takes on that of the next, if it is near. */
export function joinDelays(): void {
  for (let b = 0; b < program.blocks.length && isEncodable(Opcode.s_delay_alu); b++) {
    const code = program.blocks[b].instructions;
    let kept = 0;
    for (let at = 0, open = -1; at < code.length; at++) {
      const instruction = code[at];
      if (instruction.opcode === Opcode.s_delay_alu && !hasSecondDelay(instruction)) {
        const skip = kept - open - 1;
        if (open >= 0 && skip <= SKIP_REACH) {
          code[open].immediate |= delayField(Field.Skip, skip) | delayField(Field.Delay1, instruction.immediate);
          open = -1;
          continue;
        }
        open = kept;
      }
      code[kept++] = instruction;
    }
    code.length = kept;
  }
}
