// What the host reports of a program: its demand, its occupancy, and the places in the source that cause them.

import { List } from '../support/list';
import { Vec } from './machine/arena';
import { Instruction } from './machine/instructions';
import { liveOut } from './machine/liveness';
import {
  ldsGranule,
  MAX_WORKGROUP_LDS,
  maxWaves,
  roundUp,
  sgprBudget,
  wavesFor,
  wavesForPlan,
  wavesForVgprs,
} from './machine/occupancy';
import { Block, program } from './machine/program';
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

/** The demand at each place in the source, and then the first place with the most VGPRs and what is live there. */
export function savePressure(out: List): void {
  let peakBlock = program.blocks[0];
  let peakIndex = 0;
  let peak = peakBlock.instructions[0];
  out.push(0);
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    for (let i = 0; i < block.instructions.length; i++) {
      const instruction = block.instructions[i];
      // The arguments have no place, so a place with as many is a better answer.
      if (instruction.vgprs > peak.vgprs || (instruction.vgprs === peak.vgprs && peak.span === 0)) {
        peak = instruction;
        peakBlock = block;
        peakIndex = i;
      }
      if (instruction.span === 0) continue;
      out[0] += 1;
      saveDemand(out, instruction);
    }
  }
  saveDemand(out, peak);
  saveLiveValues(out, peakBlock, peakIndex);
}

function saveDemand(out: List, instruction: Instruction): void {
  out.push(instruction.span);
  out.push(instruction.vgprs);
  out.push(instruction.sgprs);
}

/** Those that the demand of one instruction counts. */
function saveLiveValues(out: List, block: Block, index: i32): void {
  const isLive = Vec.zeros<i32>(program.temporaries.length);
  const leaving = liveOut(block);
  for (let i = 0; i < leaving.length; i++) isLive[leaving[i].id] = 1;
  for (let at = block.instructions.length - 1; at >= index && !block.instructions[at].isPhi; at--) {
    const instruction = block.instructions[at];
    for (let i = 0; i < instruction.definitionCount; i++) isLive[instruction.definition(i).id] = i32(at === index);
    for (let i = 0; i < instruction.operandCount && (at > index || instruction.clobbersEarly); i++)
      isLive[instruction.operand(i).id] = 1;
  }
  const countAt = out.length;
  out.push(0);
  for (let id = 1; id < isLive.length; id++) {
    if (!isLive[id]) continue;
    const value = program.temporaries[id];
    out[countAt] += 1;
    out.push(value.name);
    out.push(value.span);
    out.push(value.isVector ? value.size : 0);
    out.push(value.isVector ? 0 : value.size);
  }
}
