// How long instructions take, by the driver's figures (aco_statistics.cpp). Those for memory are its guesses.
import { Instruction } from '../machine/instructions';
import { timingOf } from '../machine/traits';
import { Format } from '../shared/opcodes';

export const enum Unit {
  None,
  Scalar,
  Branch,
  Vector,
  /** Transcendentals, and what else runs at less than the full rate. They take the vector unit too. */
  Complex,
  Lds,
  Export,
  Memory,
  Count,
}

const enum Column {
  Latency,
  Unit,
  Cycles,
  ComplexCycles,
  Count,
}

// biome-ignore format: a row for each `Timing`
const COSTS = memory.data<u8>([
  0, <u8>Unit.None, 0, 0, // None
  2, <u8>Unit.Scalar, 1, 0, // Scalar
  4, <u8>Unit.Scalar, 1, 0, // ScalarFloat
  0, <u8>Unit.Scalar, 1, 0, // ScalarLoad
  0, <u8>Unit.Branch, 3, 0, // Branch
  32, <u8>Unit.Vector, 32, 0, // Matrix
  7, <u8>Unit.Vector, 1, 1, // ScalarTranscendental
  10, <u8>Unit.Vector, 1, 4, // Transcendental
  24, <u8>Unit.Vector, 16, 16, // DoubleTranscendental
  5, <u8>Unit.Vector, 1, 0, // Vector
  6, <u8>Unit.Vector, 2, 2, // Wide
  8, <u8>Unit.Vector, 4, 4, // Quarter
  22, <u8>Unit.Vector, 16, 16, // Double
  0, <u8>Unit.Lds, 1, 0, // Lds
  0, <u8>Unit.Export, 1, 0, // Export
  0, <u8>Unit.Memory, 1, 0, // Memory
]);

function costOf(instruction: Instruction, column: Column): i32 {
  return load<u8>(COSTS + Column.Count * timingOf(instruction.opcode) + column);
}

export function unitOf(instruction: Instruction): Unit {
  return costOf(instruction, Column.Unit);
}

/** For which it keeps that unit. */
export function unitCyclesOf(instruction: Instruction): i32 {
  return costOf(instruction, Column.Cycles);
}

export function complexCyclesOf(instruction: Instruction): i32 {
  return costOf(instruction, Column.ComplexCycles);
}

/** Until another of its kind can start. */
export function issueCyclesOf(instruction: Instruction): i32 {
  return max(unitCyclesOf(instruction), complexCyclesOf(instruction));
}

/** Until its result is there, or an access has ended. */
export function latencyOf(instruction: Instruction): i32 {
  const format = instruction.format;
  if (format === Format.Smem) {
    // Descriptors and fixed addresses are taken to be in the cache.
    return instruction.operand(0).size === 2 || instruction.operandCount < 2 || instruction.operand(1).register < 0
      ? 30
      : 200;
  }
  if (format < Format.Parameter) return costOf(instruction, Column.Latency);
  return format === Format.Parameter ? 13 : format === Format.Ds ? 20 : format === Format.Export ? 16 : 320;
}
