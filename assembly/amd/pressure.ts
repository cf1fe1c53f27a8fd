// The places in the source that cause a program's demand for registers. src/amd/pressure.ts reads these words.

import { List } from '../support/list';
import { siteCount, siteField } from './lower/sites';
import { make, Vec } from './machine/arena';
import { Instruction } from './machine/instructions';
import { liveOut } from './machine/liveness';
import { Block, program } from './machine/program';
import { SiteField } from './shared/sites';

/** The greatest demand at each of some sites. */
@unmanaged
class Demands {
  private sites!: Vec<i32>;
  /** By site, and one more than the demand, so that 0 is for a site that has none yet. */
  private vgprs!: Vec<i32>;
  private sgprs!: Vec<i32>;

  static create(): Demands {
    const demands = make<Demands>();
    demands.sites = make<Vec<i32>>();
    demands.vgprs = Vec.zeros<i32>(siteCount());
    demands.sgprs = Vec.zeros<i32>(siteCount());
    return demands;
  }

  /** Returns whether the site's demand grew. */
  raise(site: i32, instruction: Instruction): bool {
    if (this.vgprs[site] > instruction.vgprs && this.sgprs[site] > instruction.sgprs) return false;
    if (this.vgprs[site] === 0) this.sites.push(site);
    this.vgprs[site] = max(this.vgprs[site], instruction.vgprs + 1);
    this.sgprs[site] = max(this.sgprs[site], instruction.sgprs + 1);
    return true;
  }

  save(out: List): void {
    out.push(this.sites.length);
    for (let i = 0; i < this.sites.length; i++) {
      const site = this.sites[i];
      saveDemand(out, site, this.vgprs[site] - 1, this.sgprs[site] - 1);
    }
  }
}

function raiseAt(site: i32, instruction: Instruction, own: Demands, withCalls: Demands): void {
  if (site !== 0 && own.raise(site, instruction))
    while (site !== 0 && withCalls.raise(site, instruction)) site = siteField(site, SiteField.Caller);
}

/**
 * The demand at each site, first by itself and then with what its calls reach. Then the first site with the most VGPRs,
 * and what is live there.
 */
export function savePressure(out: List): void {
  let peakBlock = program.blocks[0];
  let peakIndex = 0;
  let peak = peakBlock.instructions[0];
  let peakSite = 0;
  let site = 0;
  const own = Demands.create();
  const withCalls = Demands.create();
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
      if (hasSite) raiseAt(site, instruction, own, withCalls);
    }
  }
  raiseAt(peakSite, peak, own, withCalls);
  own.save(out);
  withCalls.save(out);
  saveDemand(out, peakSite, peak.vgprs, peak.sgprs);
  saveLiveValues(out, peakBlock, peakIndex);
}

function saveDemand(out: List, site: i32, vgprs: i32, sgprs: i32): void {
  out.push(site);
  out.push(vgprs);
  out.push(sgprs);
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
    saveDemand(out, value.span, value.isVector ? value.size : 0, value.isVector ? 0 : value.size);
  }
}
