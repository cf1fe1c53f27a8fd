// Rewrites a block, one instruction after another.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block } from '../machine/program';
import { Value } from '../machine/values';
import { Opcode } from '../shared/opcodes';

export let output = changetype<Vec<Instruction>>(0);
/** What new instructions are blamed on. */
let span = 0;

/** Empties the block, which then receives what is emitted, and gives what it held. */
export function rewrite(block: Block): Vec<Instruction> {
  const old = block.instructions;
  output = block.instructions = make<Vec<Instruction>>();
  return old;
}

export function appendTo(block: Block): void {
  output = block.instructions;
}

export function blame(instruction: Instruction): void {
  span = instruction.span;
}

function add(instruction: Instruction): Instruction {
  instruction.span = span;
  output.push(instruction);
  return instruction;
}

export function emitBlank(opcode: Opcode, definitions: i32, operands: i32): Instruction {
  return add(Instruction.create(opcode, definitions, operands));
}

export function emit(
  opcode: Opcode,
  definition: Value | null = null,
  a: Value | null = null,
  b: Value | null = null,
  c: Value | null = null,
): Instruction {
  return add(Instruction.of(opcode, definition, a, b, c));
}

/** `pairs` has each definition followed by its operand. */
export function emitParallelCopy(pairs: Vec<Value>): void {
  const count = pairs.length >> 1;
  if (count === 0) return;
  const copy = emitBlank(Opcode.p_copy, count, count);
  for (let i = 0; i < count; i++) {
    copy.setDefinition(i, pairs[2 * i]);
    copy.setOperand(i, pairs[2 * i + 1]);
  }
  pairs.length = 0;
}
