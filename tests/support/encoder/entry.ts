// The AMD encoder alone, in a wasm build of its own, so that tests can give it instructions that no shader selects.
import { Encoder } from '../../../assembly/amd/final/encode';
import { Instruction } from '../../../assembly/amd/machine/instructions';
import { startProgram } from '../../../assembly/amd/machine/program';
import { makeValue } from '../../../assembly/amd/machine/values';

export function start(gpu: i32, waveSize: i32): Encoder {
  startProgram(gpu, waveSize);
  return Encoder.create();
}

export function create(
  opcode: i32,
  definitions: i32,
  operands: i32,
  immediate: i32,
  modifiers: i32,
  parts: i32,
): Instruction {
  const made = Instruction.create(opcode, definitions, operands);
  made.immediate = immediate;
  made.modifiers = modifiers;
  made.parts = parts;
  return made;
}

/** The operands follow the definitions. */
export function setValue(
  made: Instruction,
  index: i32,
  kind: i32,
  bank: i32,
  size: i32,
  bits: i32,
  register: i32,
): void {
  const value = makeValue(kind, bank, size);
  value.bits = bits;
  value.register = register;
  made.setDefinition(index, value);
}

/** Gives how many words there are now. */
export function encode(encoder: Encoder, instruction: Instruction): i32 {
  encoder.encode(instruction);
  return encoder.words.length;
}

export function wordAt(encoder: Encoder, index: i32): i32 {
  return encoder.words[index];
}
