// Puts independent work between each load and its first use, and gathers the accesses of one resource into clauses.
// The more waves there are to switch to, the less is moved. The limits are those of ACO's scheduler in Mesa 25.0.

import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { Instruction } from '../machine/instructions';
import { chipHas, program } from '../machine/program';
import { ExportTarget, Format, Modifier, Opcode } from '../shared/opcodes';
import { isBufferRead, isWall, Mover, Outcome, Run } from './moves';

const EXPORT_WINDOW: i32 = 512;
const LDS_WINDOW: i32 = 64;
/** How much work is enough behind a read of LDS, and behind that of an attribute. */
const LDS_SHADOW: i32 = 32;
const PARAMETER_SHADOW: i32 = 10;

@unmanaged
export class Scheduler {
  private mover!: Mover;
  private list!: Vec<Instruction>;
  /** The target, in waves for each 256 VGPRs of a SIMD. */
  private pace!: i32;
  /** What is crossed on the way past a load, and on the way to the front of its clause. */
  private pastLoad!: Run;
  private upToClause!: Run;
  /** Where the last scalar load is first used, and how many more instructions it would need before then. */
  private scalarUse!: i32;
  private scalarStall!: i32;
  /** For the load in hand, the instructions that have been put in its shadow. */
  private hidden!: i32;

  static create(): Scheduler {
    const scheduler = make<Scheduler>();
    scheduler.mover = make<Mover>();
    scheduler.pastLoad = Run.create();
    scheduler.upToClause = Run.create();
    return scheduler;
  }

  run(pace: i32, vgprs: i32, sgprs: i32): void {
    this.pace = pace;
    this.mover.vgprLimit = vgprs;
    this.mover.sgprLimit = sgprs;
    for (let b = 0; b < program.blocks.length; b++) this.scheduleBlock(program.blocks[b].instructions);
  }

  private scheduleBlock(list: Vec<Instruction>): void {
    this.list = this.mover.list = list;
    this.scalarUse = 0;
    for (let at = 0; at < list.length; at++) {
      const instruction = list[at];
      const format = instruction.format;
      this.hidden = 0;
      if (format === Format.Smem) this.scheduleScalarLoad(at);
      else if (format === Format.Export) this.raisePosition(at);
      else if (!hasResult(instruction)) continue;
      else if (instruction.isVectorMemory) this.scheduleVectorLoad(at);
      else if (format === Format.Ds || format === Format.Parameter) this.scheduleLdsRead(at);
    }
    for (let at = list.length - 1; at >= 0 && chipHas(Feature.StoreClauses); at--)
      if (list[at].isVectorMemory && !hasResult(list[at])) at = this.gatherStores(at);
  }

  /** Whether moving this down would take work out of the shadow of the last scalar load, which has too little. */
  private wouldStall(load: i32, candidate: i32): bool {
    return load <= this.scalarUse && candidate < this.scalarUse && this.scalarStall >= 0;
  }

  private noteMovedDown(candidate: i32): void {
    if (candidate < this.scalarUse) this.scalarStall++;
  }

  private scheduleScalarLoad(at: i32): void {
    const load = this.list[at];
    const window = 350 - 35 * this.pace;
    const enough = 64 - 4 * this.pace;
    const readsBuffer = isBufferRead(load);
    const crossed = this.pastLoad.clear();
    crossed.add(load);
    for (let i = at - 1, place = at; i > at - window && i >= 0 && this.hidden < enough; i--) {
      const candidate = this.list[i];
      if (isWall(candidate) || this.wouldStall(at, i)) break;
      // Only a descriptor goes above a vector load, which may then join a clause; and nothing goes above a descriptor.
      if (candidate.isVectorMemory && (readsBuffer || place + 1 - i > 4 * this.pace)) break;
      if (candidate.format === Format.Smem && readsBuffer) break;
      const outcome = candidate.format === Format.Ds ? Outcome.Depends : this.mover.tryToMove(i, place, crossed, true);
      if (outcome >= Outcome.Aliases) break;
      if (outcome !== Outcome.Moved) crossed.add(candidate);
      else {
        place--;
        this.hidden++;
        this.noteMovedDown(i);
      }
    }
    this.scalarUse = this.fillShadow(load, at, window, enough);
    this.scalarStall = 10 - this.pace - this.hidden;
  }

  private scheduleVectorLoad(at: i32): void {
    const load = this.list[at];
    const window = 1024 - 64 * this.pace;
    const enough = 256 - 16 * this.pace;
    let isTight = false;
    this.pastLoad.clear().add(load);
    this.upToClause.clear().keepAbove(load);
    // The clause runs from `first` to `last`, which is the load.
    for (let i = at - 1, first = at, last = at; i > at - window && i >= 0 && this.hidden < enough; i--) {
      const candidate = this.list[i];
      if (isWall(candidate) || this.wouldStall(at, i)) break;
      // Joining a clause brings a load nearer to its use, so it does not come from far.
      if (first - i < 2 * this.pace + this.hidden && joinsClause(load, candidate)) {
        if (isTight && this.clauseEndingAt(i) > last - first + 2) break;
        if (this.mover.tryToMove(i, first - 1, this.upToClause, false) !== Outcome.Moved) break;
        this.pastLoad.add(candidate);
        this.upToClause.keepAbove(candidate);
        first--;
        this.noteMovedDown(i);
        continue;
      }
      const stays = isTight || (candidate.isVectorMemory && hasResult(candidate));
      if (this.pastLoad.conflictWith(candidate) === Outcome.Aliases) break;
      const outcome = stays ? Outcome.Depends : this.mover.tryToMove(i, last, this.pastLoad, false);
      if (outcome === Outcome.Moved) {
        first--;
        last--;
        this.hidden++;
        this.noteMovedDown(i);
      } else {
        if (outcome === Outcome.OverBudget) isTight = true;
        this.pastLoad.add(candidate);
        this.upToClause.add(candidate);
      }
    }
    this.fillShadow(load, at, window, enough);
  }

  private clauseEndingAt(last: i32): i32 {
    let first = last;
    while (first > 0 && joinsClause(this.list[last], this.list[first - 1])) first--;
    return last - first + 1;
  }

  /** Brings later instructions up to before the load's first use. `at` is where the load was. Returns where that use is, or 0. */
  private fillShadow(load: Instruction, at: i32, window: i32, enough: i32): i32 {
    const list = this.list;
    const isScalar = load.format === Format.Smem;
    const isLds = !isScalar && !load.isVectorMemory;
    const crossed = this.pastLoad.clear();
    crossed.addResults(load);
    let use = 0;
    for (let i = at + 1; i < at + window && this.hidden < enough && !isWall(list[i]); i++) {
      const candidate = list[i];
      const depends = crossed.feeds(candidate);
      if (isLds ? leavesTheUnit(candidate) : isScalar && depends && candidate.isVectorMemory) break;
      if (use === 0 && depends) {
        use = i;
        crossed.add(candidate);
        continue;
      }
      // What another vector load gives is as far off as what this one does.
      if (!isScalar && candidate.isVectorMemory) crossed.addResults(candidate);
      if (use === 0) {
        this.hidden += i32(!isLds);
        continue;
      }
      const outcome = this.mover.tryToMove(i, use, crossed, isScalar);
      if (!isLds && (outcome === Outcome.OverBudget || (isScalar && outcome === Outcome.Aliases))) break;
      if (outcome !== Outcome.Moved) crossed.add(candidate);
      else {
        this.hidden++;
        use++;
      }
    }
    return use;
  }

  private scheduleLdsRead(at: i32): void {
    const load = this.list[at];
    const enough = load.format === Format.Ds ? LDS_SHADOW : PARAMETER_SHADOW;
    const crossed = this.pastLoad.clear();
    crossed.add(load);
    for (let i = at - 1, place = at; i >= max(at - LDS_WINDOW, 0) && this.hidden < enough; i--) {
      const candidate = this.list[i];
      if (isWall(candidate) || leavesTheUnit(candidate)) break;
      if (candidate.format === Format.Ds || candidate.format === Format.Parameter) crossed.add(candidate);
      else if (this.mover.tryToMove(i, place--, crossed, false) !== Outcome.Moved) break;
      else this.hidden++;
    }
    this.fillShadow(load, at, LDS_WINDOW + 1, enough);
  }

  /** Brings earlier stores down to this one. Gives where the first of them then is. */
  private gatherStores(at: i32): i32 {
    const store = this.list[at];
    const crossed = this.upToClause.clear();
    crossed.keepAbove(store);
    let first = at;
    for (let i = at - 1, distance = 0; i >= 0 && distance < 4 * this.pace && !isWall(this.list[i]); i--) {
      const candidate = this.list[i];
      if (!joinsClause(store, candidate)) {
        crossed.add(candidate);
        distance += likelyCost(candidate);
      } else if (this.mover.tryToMove(i, first - 1, crossed, false) === Outcome.Moved) first--;
      else break;
    }
    return first;
  }

  /** The sooner a position is out, the sooner its primitive can be set up; but not that of a primitive shader. */
  private raisePosition(at: i32): void {
    if (this.list[at].immediate >> 2 !== ExportTarget.Position0 >> 2 || chipHas(Feature.PrimitiveShaders)) return;
    const crossed = this.pastLoad.clear();
    crossed.add(this.list[at]);
    for (let i = at - 1, place = at; i > at - EXPORT_WINDOW && i >= 0; i--) {
      const candidate = this.list[i];
      if (isWall(candidate) || leavesTheUnit(candidate)) break;
      const outcome = this.mover.tryToMove(i, place, crossed, false);
      if (outcome === Outcome.OverBudget) break;
      if (outcome === Outcome.Moved) place--;
      else crossed.add(candidate);
    }
  }
}

function hasResult(access: Instruction): bool {
  return access.definitionCount > i32(access.has(Modifier.Exact));
}

function leavesTheUnit(instruction: Instruction): bool {
  return instruction.isVectorMemory || instruction.format === Format.Smem;
}

function joinsClause(access: Instruction, other: Instruction): bool {
  return access.isNear(other) && hasResult(access) === hasResult(other);
}

/** In instructions. Allocation makes nothing of the part of a vector that is not needed where it was. */
function likelyCost(instruction: Instruction): i32 {
  if (instruction.opcode === Opcode.p_split_vector) return instruction.isKilled(0) ? 0 : instruction.definitionCount;
  return instruction.opcode === Opcode.p_create_vector ? instruction.operandCount - popcnt(instruction.kills) : 1;
}
