// What the host reports of a program: its demand and its occupancy.

import { List } from '../support/list';
import { Instruction } from './machine/instructions';
import {
  ldsGranule,
  MAX_WORKGROUP_LDS,
  maxWaves,
  roundUp,
  sgprBudget,
  vgprBudget,
  wavesFor,
  wavesForPlan,
  wavesForVgprs,
} from './machine/occupancy';
import { program } from './machine/program';
import { Opcode } from './shared/opcodes';
import { Bottleneck } from './shared/phases';

/** The hardware is told a workgroup's LDS in these. */
const LDS_SIZE_UNIT: i32 = 512;

export function saveSummary(out: List): void {
  let instructions = 0;
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    for (let i = 0; i < block.instructions.length; i++) instructions += i32(isReal(block.instructions[i]));
  }
  out.push(program.waveSize);
  out.push(program.workgroupSize);
  out.push(program.vgprs);
  out.push(program.sgprs);
  out.push(roundUp(program.ldsBytes, LDS_SIZE_UNIT));
  out.push(program.scratchBytes);
  out.push(instructions);
  const waves = wavesFor(program.vgprs, program.sgprs);
  out.push(program.excessVgprs);
  out.push(program.vgprs - vgprBudget(waves + 1));
  out.push(waves);
  out.push(maxWaves());
  saveBottleneck(out, waves);
}

/** Leaves out what allocation usually makes nothing of. */
function isReal(instruction: Instruction): bool {
  const opcode = instruction.opcode;
  if (opcode === Opcode.p_start || opcode === Opcode.p_branch || instruction.isPhi) return false;
  return opcode !== Opcode.p_create_vector && opcode !== Opcode.p_split_vector;
}

/** With how much of it to save for more waves, or 0. That holds once the program is scheduled. */
function saveBottleneck(out: List, waves: i32): void {
  let bottleneck = Bottleneck.None;
  let excess = 0;
  if (waves < maxWaves() && wavesForPlan(0, 0) <= waves && program.ldsBytes > 0) {
    bottleneck = Bottleneck.Lds;
    excess = ldsToSave(waves);
  } else if (waves < maxWaves()) {
    const isVector = wavesForVgprs(program.vgprs) === waves;
    bottleneck = isVector ? Bottleneck.Vgprs : Bottleneck.Sgprs;
    excess = isVector ? program.vgprsToSave : program.sgprs - sgprBudget(waves + 1);
  }
  out.push(bottleneck);
  out.push(excess);
}

/** Until it is no longer LDS that keeps a program to so many waves. */
function ldsToSave(waves: i32): i32 {
  const bytes = program.ldsBytes;
  program.ldsBytes = roundUp(min(bytes, MAX_WORKGROUP_LDS + 1), ldsGranule());
  while (program.ldsBytes > 0 && wavesForPlan(0, 0) <= waves) program.ldsBytes -= ldsGranule();
  const excess = bytes - program.ldsBytes;
  program.ldsBytes = bytes;
  return excess;
}
