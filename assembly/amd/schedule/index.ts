// Scheduling spends registers to hide the latency of loads, down to a target occupancy. So what a shader gains by having
// fewer live registers can only be told by scheduling it as if it had.

import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { measureDemand } from '../machine/liveness';
import {
  inWholeWorkgroups,
  minWaves,
  physicalVgprs,
  plannedWaves,
  sgprBudget,
  vgprBudget,
  wavesForPlan,
} from '../machine/occupancy';
import { program } from '../machine/program';
import { Scheduler } from './scheduler';

/** Left free, so that allocation has room to move values about. */
const SPARE_VGPRS: i32 = 2;
/** The most live VGPRs for which the target is 7 waves for each 256 VGPRs of a SIMD, and 6. Beyond them it is 5. */
const FEW_VGPRS: i32 = 24;
const SOME_VGPRS: i32 = 28;

type Order = Vec<Vec<Instruction>>;

export function schedule(): void {
  const scheduler = Scheduler.create();
  const selected = currentOrder();
  const waves = scheduleSaving(scheduler, 0);
  if (program.spilledVgprs > 0 || !gainsByRegisters(waves)) return;
  const scheduled = currentOrder();
  program.vgprsToSave = fewestToSave(scheduler, selected, waves);
  restore(scheduled);
}

/** Spilling hides how many registers are live, so a program that will spill is asked before it does. */
export function findSavingBeforeSpills(): void {
  const waves = wavesForPlan(vgprBudget(minWaves()), program.sgprs);
  if (gainsByRegisters(waves)) program.vgprsToSave = fewestToSave(Scheduler.create(), currentOrder(), waves);
}

function gainsByRegisters(waves: i32): bool {
  return waves < wavesForPlan(0, 0);
}

/** Gives the waves that the program would have with so many fewer VGPRs live throughout. */
function scheduleSaving(scheduler: Scheduler, saved: i32): i32 {
  const scale = physicalVgprs() >> 8;
  const vgprs = program.vgprs - saved;
  const wanted = (vgprs > SOME_VGPRS ? 5 : vgprs > FEW_VGPRS ? 6 : 7) * scale;
  const pace = max(inWholeWorkgroups(min(max(wanted, minWaves()), plannedWaves(vgprs, program.sgprs))) / scale, 1);
  const target = max(pace * scale, minWaves());
  scheduler.run(pace, vgprBudget(target) - SPARE_VGPRS + saved, sgprBudget(target));
  measureDemand();
  return wavesForPlan(program.vgprs - saved, program.sgprs);
}

/** 0 if no number would do. */
function fewestToSave(scheduler: Scheduler, selected: Order, waves: i32): i32 {
  restore(selected);
  const most = program.vgprs - 1;
  let tooFew = 0;
  let enough = most + 1;
  // Most often it is just what stands above the budget of one more wave, so the search starts there.
  let guess = min(max(program.vgprs - vgprBudget(waves + 1), 1), most);
  for (let isFirst = true; enough - tooFew > 1; isFirst = false) {
    const gains = scheduleSaving(scheduler, guess) > waves;
    restore(selected);
    if (gains) enough = guess;
    else tooFew = guess;
    guess = isFirst && gains ? enough - 1 : (tooFew + enough) >> 1;
  }
  return enough > most ? 0 : enough;
}

function currentOrder(): Order {
  const order = make<Order>();
  for (let b = 0; b < program.blocks.length; b++) order.push(program.blocks[b].instructions.copy());
  return order;
}

function restore(order: Order): void {
  for (let b = 0; b < order.length; b++) program.blocks[b].instructions = order[b].copy();
  measureDemand();
}
