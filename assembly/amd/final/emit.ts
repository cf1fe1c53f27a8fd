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

export function emitBlank(opcode: Opcode, definitions: i32, operands: i32): Instruction {
  const made = Instruction.create(opcode, definitions, operands);
  made.span = span;
  output.push(made);
  return made;
}

export function emit(
  opcode: Opcode,
  definition: Value | null = null,
  a: Value | null = null,
  b: Value | null = null,
  c: Value | null = null,
): Instruction {
  const made = emitBlank(opcode, definition ? 1 : 0, c ? 3 : b ? 2 : a ? 1 : 0);
  if (definition) made.setDefinition(0, definition);
  if (a) made.setOperand(0, a);
  if (b) made.setOperand(1, b);
  if (c) made.setOperand(2, c);
  return made;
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
