// What instructions read and write, once they have registers.
import { Instruction } from '../machine/instructions';
import { exec } from '../machine/program';
import { hasTrait, timingOf } from '../machine/traits';
import { fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { Timing, Trait } from '../shared/traits';

/** As a register. */
export const SCC: i32 = 253;

export function covers(value: Value, first: i32, size: i32): bool {
  return value.register >= 0 && value.register < first + size && first < value.register + value.size;
}

export function overlaps(a: Value, b: Value): bool {
  return b.register >= 0 && covers(a, b.register, b.size);
}

export function readsRange(instruction: Instruction, first: i32, size: i32): bool {
  for (let i = 0; i < instruction.operandCount; i++) if (covers(instruction.operand(i), first, size)) return true;
  return false;
}

export function writesRange(instruction: Instruction, first: i32, size: i32): bool {
  for (let i = 0; i < instruction.definitionCount; i++) if (covers(instruction.definition(i), first, size)) return true;
  return false;
}

export function reads(instruction: Instruction, value: Value): bool {
  return value.register >= 0 && readsRange(instruction, value.register, value.size);
}

export function writes(instruction: Instruction, value: Value): bool {
  if (value.register >> 1 === Register.Exec >> 1 && hasTrait(instruction.opcode, Trait.SavesExec)) return true;
  return value.register >= 0 && writesRange(instruction, value.register, value.size);
}

/** Even for a while, as the pseudo-instructions that work across lanes do. */
export function changesExec(instruction: Instruction): bool {
  if (instruction.isCollective || hasTrait(instruction.opcode, Trait.SavesExec)) return true;
  return writesRange(instruction, Register.Exec, 2);
}

export function needsExec(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (instruction.format > Format.Smem) return opcode !== Opcode.v_readlane_b32 && opcode !== Opcode.v_writelane_b32;
  if (instruction.isCollective || hasTrait(opcode, Trait.SavesExec)) return true;
  for (let i = 0; i < instruction.definitionCount; i++) if (instruction.definition(i).isVector) return true;
  return readsRange(instruction, Register.Exec, 2);
}

export function setsScc(opcode: Opcode): bool {
  return hasTrait(opcode, Trait.SetsScc | Trait.TestsResult);
}

/** Branches and waits count too. */
export function isScalarAlu(instruction: Instruction): bool {
  return instruction.format >= Format.Sop1 && instruction.format <= Format.Sopp;
}

export function isTranscendental(instruction: Instruction): bool {
  const timing = timingOf(instruction.opcode);
  return timing >= Timing.ScalarTranscendental && timing <= Timing.DoubleTranscendental;
}

export function usesSampler(instruction: Instruction): bool {
  return instruction.format === Format.Mimg && !instruction.operand(1).isUndefined;
}

/** Whether two accesses in a row are best left so. */
export function staysWith(a: Instruction, b: Instruction): bool {
  if (a.format !== b.format || (a.definitionCount === 0) !== (b.definitionCount === 0)) return false;
  return a.isVectorMemory || a.format === Format.Smem ? a.isNear(b) : a.format >= Format.Parameter;
}

/** The same with other counts of definitions and operands. The caller sets those that are new. */
export function resized(instruction: Instruction, definitions: i32, operands: i32): Instruction {
  const made = Instruction.create(instruction.opcode, definitions, operands);
  made.immediate = instruction.immediate;
  made.modifiers = instruction.modifiers;
  made.parts = instruction.parts;
  made.span = instruction.span;
  for (let i = 0; i < min(definitions, instruction.definitionCount); i++)
    made.setDefinition(i, instruction.definition(i));
  for (let i = 0; i < min(operands, instruction.operandCount); i++) made.setOperand(i, instruction.operand(i));
  return made;
}

/** Lists SCC, `m0` and a saved `exec` after the others, so that later phases need only look at the lists. */
export function withImplicitRegisters(instruction: Instruction): Instruction {
  const opcode = instruction.opcode;
  const readsM0 = instruction.format === Format.Vintrp || instruction.format === Format.Parameter;
  const savesExec = hasTrait(opcode, Trait.SavesExec);
  const readsMore = readsM0 || savesExec || hasTrait(opcode, Trait.ReadsScc);
  if (!readsMore && !setsScc(opcode)) return instruction;
  const definitions = instruction.definitionCount;
  const operands = instruction.operandCount;
  const made = resized(instruction, definitions + i32(setsScc(opcode)) + i32(savesExec), operands + i32(readsMore));
  if (setsScc(opcode)) made.setDefinition(definitions, fixed(SCC));
  if (savesExec) made.setDefinition(definitions + 1, exec());
  if (readsMore) made.setOperand(operands, savesExec ? exec() : fixed(readsM0 ? Register.M0 : SCC));
  return made;
}
