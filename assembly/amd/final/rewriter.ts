// Rewrites blocks, one instruction after another.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, exec, program } from '../machine/program';
import { Value } from '../machine/values';
import { Opcode } from '../shared/opcodes';

/** A phase's context extends it. */
@unmanaged
export class Rewriter {
  output!: Vec<Instruction>;
  /** What new instructions are blamed on. */
  span!: i32;

  /** Empties the block, which then receives what is emitted, and gives what it held. */
  rewrite(block: Block): Vec<Instruction> {
    const old = block.instructions;
    this.output = block.instructions = make<Vec<Instruction>>();
    this.output.reserve(old.length + (old.length >> 2) + 4);
    return old;
  }

  blame(instruction: Instruction): void {
    this.span = instruction.span;
  }

  add(instruction: Instruction): Instruction {
    instruction.span = this.span;
    this.output.push(instruction);
    return instruction;
  }

  emit(
    opcode: Opcode,
    definition: Value | null = null,
    a: Value | null = null,
    b: Value | null = null,
    c: Value | null = null,
  ): Instruction {
    return this.add(Instruction.of(opcode, definition, a, b, c));
  }

  /** An instruction with nothing but its immediate. */
  emitControl(opcode: Opcode, immediate: i32 = 0): Instruction {
    const made = this.emit(opcode);
    made.immediate = immediate;
    return made;
  }

  setExec(mask: Value): void {
    this.emit(program.forMasks(Opcode.s_mov_b32), exec(), mask);
  }
}
