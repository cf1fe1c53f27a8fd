// Describes the final code to the host: its statistics, its words and their spans. src/amd/code.ts reads these words.
import { List } from '../../support/list';
import { Vec } from '../machine/arena';
import { roundUp, vgprGranule } from '../machine/occupancy';
import { program } from '../machine/program';
import { Format } from '../shared/opcodes';
import { branchCount, spans, words } from './assemble';
import { estimateCycles, inverseThroughput, latency } from './cycles';
import { copyCount } from './lower';

/** From GFX10 on, every wave gets this many. */
const ALLOCATED_SGPRS: i32 = 128;

export function saveCode(out: List): void {
  estimateCycles();
  out.push(roundUp(max(program.vgprs, 1), vgprGranule()));
  out.push(ALLOCATED_SGPRS);
  out.push(program.spilledVgprs);
  out.push(program.spilledSgprs);
  out.push(copyCount);
  out.push(branchCount);
  saveAccesses(out, true);
  saveAccesses(out, false);
  out.push(<i32>min<f64>(latency + 0.5, i32.MAX_VALUE));
  out.push(<i32>min<f64>(inverseThroughput + 0.5, i32.MAX_VALUE));
  saveList(out, words);
  saveList(out, spans);
}

/** The accesses of one kind, and their clauses: in a run of them, one starts with each that has no neighbour yet. */
function saveAccesses(out: List, isVector: bool): void {
  let accesses = 0;
  let clauses = 0;
  for (let b = 0; b < program.blocks.length; b++) {
    const instructions = program.blocks[b].instructions;
    for (let at = 0, runStart = 0; at < instructions.length; at++) {
      if (isVector ? !instructions[at].isVectorMemory : instructions[at].format !== Format.Smem) {
        runStart = at + 1;
        continue;
      }
      let other = at - 1;
      while (other >= runStart && !instructions[at].isNear(instructions[other])) other--;
      accesses++;
      if (other < runStart) clauses++;
    }
  }
  out.push(accesses);
  out.push(clauses);
}

function saveList(out: List, list: Vec<i32>): void {
  out.push(list.length);
  for (let i = 0; i < list.length; i++) out.push(list[i]);
}
