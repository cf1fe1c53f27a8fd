// What an instruction waits for in the ALUs before it issues, on the GPUs that leave some dependences to the compiler.
import { Instruction } from '../machine/instructions';
import { timingOf } from '../machine/traits';
import { Register } from '../shared/machine';
import { Format, Opcode, ParameterWait } from '../shared/opcodes';
import { Timing } from '../shared/traits';
import { isScalarAlu } from './effects';

/** Within 16 bits, these are the fields that `s_waitcnt_depctr` sets to zero to wait. */
export const enum Stall {
  None = 0,
  /** The scalar ALU's writes of SGPRs, VCC and SCC. */
  ScalarResults = 1,
  VectorVcc = 1 << 1,
  /** Memory instructions that have yet to read their VGPRs. */
  MemorySources = 7 << 2,
  VectorSgprs = 7 << 9,
  /** All that the vector ALU is working on. */
  VectorResults = 15 << 12,
  Fields = 0xffff,
  ScalarExec = 1 << 16,
  VectorExec = 1 << 17,
}

const SGPR_WRITES: Stall = Stall.ScalarResults | Stall.VectorSgprs | Stall.VectorVcc;
const EXEC_WRITES: Stall = Stall.ScalarExec | Stall.VectorExec;

/** What lets the vector ALU finish writing a scalar register. */
export function stallForVectorWrite(register: Register): Stall {
  if (register < 0 || register > Register.Exec + 1 || register >> 1 === Register.M0 >> 1) return Stall.None;
  return register < Register.Vcc ? Stall.VectorSgprs : register < Register.Exec ? Stall.VectorVcc : Stall.VectorExec;
}

export function stallsOf(instruction: Instruction): Stall {
  const opcode = instruction.opcode;
  const format = instruction.format;
  if (instruction.isVectorAlu) {
    if (instruction.definitionCount === 0 || instruction.definition(instruction.definitionCount - 1).isVector)
      return Stall.ScalarExec;
    return Stall.ScalarResults | (opcode === Opcode.v_readfirstlane_b32 ? EXEC_WRITES : Stall.ScalarExec);
  }
  if (format === Format.Smem) return SGPR_WRITES;
  if (format === Format.Parameter) {
    const waitsForAll = ((instruction.immediate >> ParameterWait.VectorResultsShift) & 15) === 0;
    const sources = instruction.immediate & ParameterWait.MemorySources ? Stall.MemorySources : Stall.None;
    return EXEC_WRITES | sources | (waitsForAll ? Stall.VectorResults : Stall.None);
  }
  if (!isScalarAlu(instruction))
    return Stall.VectorResults | EXEC_WRITES | (instruction.isVectorMemory ? SGPR_WRITES : Stall.None);
  if (opcode === Opcode.s_waitcnt_depctr) return instruction.immediate ^ Stall.Fields;
  if (timingOf(opcode) === Timing.Branch) {
    if ((opcode | 1) === Opcode.s_cbranch_vccnz) return EXEC_WRITES | Stall.ScalarResults | Stall.VectorVcc;
    return EXEC_WRITES | ((opcode | 1) === Opcode.s_cbranch_scc1 ? Stall.ScalarResults : Stall.None);
  }
  let stalls = Stall.None;
  // The operands follow the definitions.
  for (let i = 0; i < instruction.definitionCount + instruction.operandCount; i++)
    stalls |= stallForVectorWrite(instruction.definition(i).register);
  return stalls;
}
