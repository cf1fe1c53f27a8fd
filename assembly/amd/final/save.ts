// Describes the final code to the host: its statistics, its words and their spans. src/amd/code.ts reads these words.
// As in the driver, what the assembler adds to align loops and to relay branches counts only towards the size.
import { List } from '../../support/list';
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { roundUp, vgprGranule } from '../machine/occupancy';
import { program } from '../machine/program';
import { isWait } from '../shared/counters';
import { Format, isBranch } from '../shared/opcodes';
import { finalCode } from './code';
import { Cycles } from './cycles';
import { staysWith } from './effects';

/** From GFX10 on, every wave gets this many. */
const ALLOCATED_SGPRS: i32 = 128;

export function saveCode(out: List): void {
  const cycles = Cycles.estimate();
  out.push(program.chip.encoding);
  out.push(roundUp(max(program.vgprs, 1), vgprGranule()));
  out.push(ALLOCATED_SGPRS);
  out.push(program.spilledVgprs);
  out.push(program.spilledSgprs);
  out.push(finalCode.copies);
  saveCounts(out);
  saveAccesses(out, true);
  saveAccesses(out, false);
  out.push(<i32>min<f64>(cycles.latency + 0.5, i32.MAX_VALUE));
  out.push(<i32>min<f64>(cycles.inverseThroughput + 0.5, i32.MAX_VALUE));
  saveList(out, finalCode.vectorDistances);
  saveList(out, finalCode.scalarDistances);
  saveList(out, finalCode.words);
  saveList(out, finalCode.spans);
}

function saveCounts(out: List): void {
  let all = 0;
  let branches = 0;
  let vector = 0;
  let scalar = 0;
  let dual = 0;
  for (let b = 0; b < program.blocks.length; b++) {
    const code = program.blocks[b].instructions;
    for (let at = 0; at < code.length; at++, all++) {
      const format = code[at].format;
      branches += i32(isBranch(code[at].opcode));
      vector += i32(format >= Format.Vop1 && format <= Format.Vintrp);
      scalar += i32(format < Format.Sopp && !isWait(code[at].opcode));
      dual += i32(format === Format.Dual);
    }
  }
  out.push(all);
  out.push(branches);
  out.push(vector);
  out.push(scalar);
  out.push(dual);
}

function isOfKind(instruction: Instruction, isVector: bool): bool {
  return isVector ? instruction.isVectorMemory : instruction.format === Format.Smem;
}

/** The accesses of one kind, and their clauses: in a run of them, one starts with each that has no neighbour yet. */
function saveAccesses(out: List, isVector: bool): void {
  let accesses = 0;
  let clauses = 0;
  for (let b = 0; b < program.blocks.length; b++) {
    const code = program.blocks[b].instructions;
    for (let at = 0; at < code.length; at++) {
      if (!isOfKind(code[at], isVector)) continue;
      let other = at - 1;
      while (other >= 0 && isOfKind(code[other], isVector) && !staysWith(code[at], code[other])) other--;
      accesses++;
      if (other < 0 || !isOfKind(code[other], isVector)) clauses++;
    }
  }
  out.push(accesses);
  out.push(clauses);
}

function saveList(out: List, list: Vec<i32>): void {
  out.push(list.length);
  for (let i = 0; i < list.length; i++) out.push(list[i]);
}
