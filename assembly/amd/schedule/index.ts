// Hides the latency of loads by putting independent work between each and its first use, and gathers loads of one
// resource into clauses. That spends registers, down to a target occupancy. The more waves there are to switch to,
// the less is moved. The limits are those of ACO's scheduler in Mesa 22.3.

import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { analyseLiveness } from '../machine/liveness';
import { inWholeWorkgroups, minWaves, physicalVgprs, plannedWaves, sgprBudget, vgprBudget } from '../machine/occupancy';
import { program } from '../machine/program';
import { ExportTarget, Format, Modifier, Opcode } from '../shared/opcodes';
import { isBufferRead, isWall, Outcome, Run, setBudget, tryToMove } from './moves';

/** Left free, so that allocation has room to move values about. */
const SPARE_VGPRS: i32 = 2;
/** The most live VGPRs for which the target is 7 waves, and 6. Beyond them it is 5. */
const FEW_VGPRS: i32 = 24;
const SOME_VGPRS: i32 = 28;
const EXPORT_WINDOW: i32 = 512;

let list = changetype<Vec<Instruction>>(0);
/** The target, in waves for each 256 VGPRs of a SIMD. */
let waves = 0;
/** What is crossed on the way past a load, and on the way to the front of its clause. */
let pastLoad = changetype<Run>(0);
let upToClause = changetype<Run>(0);
/** Where the last scalar load is first used, and how many more instructions it would need before then. */
let scalarUse = 0;
let scalarStall = 0;
/** For the load in hand, the instructions that have been put in its shadow. */
let hidden = 0;

/** The occupancy down to which registers are spent. */
function targetWaves(): i32 {
  const scale = physicalVgprs() >> 8;
  const vgprs = program.vgprs;
  const wanted = (vgprs > SOME_VGPRS ? 5 : vgprs > FEW_VGPRS ? 6 : 7) * scale;
  return max(inWholeWorkgroups(min(max(wanted, minWaves()), plannedWaves())) / scale, 1) * scale;
}

/** How many fewer live VGPRs would raise the target; 0 if it is at its highest. */
export function vgprsAboveNextTarget(): i32 {
  return max(program.vgprs - (program.vgprs > SOME_VGPRS ? SOME_VGPRS : FEW_VGPRS), 0);
}

export function schedule(): void {
  const target = targetWaves();
  waves = target / (physicalVgprs() >> 8);
  setBudget(vgprBudget(target) - SPARE_VGPRS, sgprBudget(target));
  pastLoad = Run.create();
  upToClause = Run.create();
  for (let b = 0; b < program.blocks.length; b++) {
    list = program.blocks[b].instructions;
    scalarUse = 0;
    for (let at = 0; at < list.length; at++) {
      const instruction = list[at];
      hidden = 0;
      if (instruction.format === Format.Smem) scheduleScalarLoad(at);
      else if (instruction.isVectorMemory && instruction.definitionCount > i32(instruction.has(Modifier.Exact)))
        scheduleVectorLoad(at);
      else if (instruction.opcode === Opcode.exp && instruction.immediate >> 2 === ExportTarget.Position0 >> 2)
        raisePosition(at);
    }
  }
  analyseLiveness();
}

/** Whether moving this down would take work out of the shadow of the last scalar load, which has too little. */
function wouldStall(load: i32, candidate: i32): bool {
  return load <= scalarUse && candidate < scalarUse && scalarStall >= 0;
}

function noteMovedDown(candidate: i32): void {
  if (candidate < scalarUse) scalarStall++;
}

function scheduleScalarLoad(at: i32): void {
  const load = list[at];
  const window = 350 - 35 * waves;
  const enough = 64 - 4 * waves;
  const readsBuffer = isBufferRead(load);
  pastLoad.clear().add(load);
  for (let i = at - 1, place = at; i > at - window && i >= 0 && hidden < enough; i--) {
    const candidate = list[i];
    if (isWall(candidate) || wouldStall(at, i)) break;
    // Only a descriptor goes above a vector load, which may then join a clause; and nothing goes above a descriptor.
    if (candidate.isVectorMemory && (readsBuffer || place + 1 - i > 4 * waves)) break;
    if (candidate.format === Format.Smem && readsBuffer) break;
    const outcome = candidate.format === Format.Ds ? Outcome.Depends : tryToMove(list, i, place, pastLoad, true);
    if (outcome === Outcome.OverBudget) break;
    if (outcome !== Outcome.Moved) pastLoad.add(candidate);
    else {
      place--;
      hidden++;
      noteMovedDown(i);
    }
  }
  scalarUse = fillShadow(load, at, window, enough);
  scalarStall = 10 - waves - hidden;
}

function scheduleVectorLoad(at: i32): void {
  const load = list[at];
  const window = 1024 - 64 * waves;
  const enough = 256 - 16 * waves;
  let isTight = false;
  pastLoad.clear().add(load);
  upToClause.clear();
  // The clause runs from `first` to `last`, which is the load.
  for (let i = at - 1, first = at, last = at; i > at - window && i >= 0 && hidden < enough; i--) {
    const candidate = list[i];
    if (isWall(candidate) || wouldStall(at, i)) break;
    // Joining a clause brings a load nearer to its use, so it does not come from far.
    if (first - i < 2 * waves + hidden && load.isNear(candidate)) {
      if (isTight && clauseEndingAt(i) > last - first + 2) break;
      if (tryToMove(list, i, first - 1, upToClause, false) !== Outcome.Moved) break;
      pastLoad.add(candidate);
      first--;
      noteMovedDown(i);
      continue;
    }
    const stays = isTight || (candidate.isVectorMemory && candidate.definitionCount > 0);
    const outcome = stays ? Outcome.Depends : tryToMove(list, i, last, pastLoad, false);
    if (outcome === Outcome.Moved) {
      first--;
      last--;
      hidden++;
      noteMovedDown(i);
    } else if (outcome === Outcome.Conflicts && candidate.isVectorMemory) break;
    else {
      if (outcome === Outcome.OverBudget) isTight = true;
      pastLoad.add(candidate);
      upToClause.add(candidate);
    }
  }
  fillShadow(load, at, window, enough);
}

function clauseEndingAt(last: i32): i32 {
  let first = last;
  while (first > 0 && list[last].isNear(list[first - 1])) first--;
  return last - first + 1;
}

/** Brings later instructions up to before the load's first use. `at` is where the load was. Returns where that use is, or 0. */
function fillShadow(load: Instruction, at: i32, window: i32, enough: i32): i32 {
  const isScalar = load.format === Format.Smem;
  const crossed = pastLoad.clear();
  crossed.addResults(load);
  let use = 0;
  for (let i = at + 1; i < at + window && hidden < enough && !isWall(list[i]); i++) {
    const candidate = list[i];
    const depends = crossed.feeds(candidate);
    if (isScalar && depends && candidate.isVectorMemory) break;
    if (use === 0 && depends) {
      use = i;
      crossed.add(candidate);
      continue;
    }
    // What another vector load gives is as far off as what this one does.
    if (!isScalar && candidate.isVectorMemory) crossed.addResults(candidate);
    const outcome = use === 0 ? Outcome.Moved : tryToMove(list, i, use, crossed, isScalar);
    if (
      outcome === Outcome.OverBudget ||
      (isScalar && outcome === Outcome.Conflicts && candidate.format === Format.Smem)
    )
      break;
    if (outcome !== Outcome.Moved) crossed.add(candidate);
    else {
      hidden++;
      if (use !== 0) use++;
    }
  }
  return use;
}

/** The sooner a position is out, the sooner its primitive can be set up. */
function raisePosition(at: i32): void {
  pastLoad.clear().add(list[at]);
  for (let i = at - 1, place = at; i > at - EXPORT_WINDOW && i >= 0; i--) {
    const candidate = list[i];
    if (isWall(candidate) || candidate.isVectorMemory || candidate.format === Format.Smem) break;
    const outcome = tryToMove(list, i, place, pastLoad, false);
    if (outcome === Outcome.OverBudget) break;
    if (outcome === Outcome.Moved) place--;
    else pastLoad.add(candidate);
  }
}
