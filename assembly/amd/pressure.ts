// The places in the source that cause a program's demand for registers. src/amd/pressure.ts reads these words.

import { List } from '../support/list';
import { Vec } from './machine/arena';
import { Instruction } from './machine/instructions';
import { liveOut } from './machine/liveness';
import { Block, program } from './machine/program';

/** The demand at each site, and then the first site with the most VGPRs and what is live there. */
export function savePressure(out: List): void {
  let peakBlock = program.blocks[0];
  let peakIndex = 0;
  let peak = peakBlock.instructions[0];
  let peakSite = 0;
  let site = 0;
  out.push(0);
  for (let b = 0; b < program.blocks.length; b++) {
    const block = program.blocks[b];
    for (let i = 0; i < block.instructions.length; i++) {
      const instruction = block.instructions[i];
      const hasSite = instruction.span !== 0;
      if (hasSite) site = instruction.span;
      // Arguments and phis have no site, so an instruction with as many is a better answer. Else the nearest will do.
      if (instruction.vgprs > peak.vgprs || (instruction.vgprs === peak.vgprs && peak.span === 0 && hasSite)) {
        peak = instruction;
        peakBlock = block;
        peakIndex = i;
        peakSite = site;
      }
      if (peakSite === 0) peakSite = site;
      if (!hasSite) continue;
      out[0] += 1;
      saveDemand(out, site, instruction);
    }
  }
  saveDemand(out, peakSite, peak);
  saveLiveValues(out, peakBlock, peakIndex);
}

function saveDemand(out: List, site: i32, instruction: Instruction): void {
  out.push(site);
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
