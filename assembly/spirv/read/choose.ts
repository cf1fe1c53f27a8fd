// Chooses the entry points that the options ask for, and finds the functions that they reach.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { shapeOf } from '../../ir/carried-shapes';
import { DepthMode, Stage } from '../../shared/attributes';
import { ExecutionMode } from '../../shared/spirv-grammar';
import { EXECUTION_MODELS } from '../../shared/spirv-tables';
import { List } from '../../support/list';
import { lengthOfName, Name } from '../../support/names';
import { addArgument, stop } from '../../support/reporter';
import { beginError, demand, length, opcode, seek, stringAt, word, wordAt, wordCount } from './binary';
import { Entity, entityAt, entityNamedBy, entityOf, Routine } from './entities';
import { isLiteral } from './literal-operands';
import { entryPoints, modesOf } from './outline';
import { takesEverything } from './support';
import { spend } from './values';

/** The operands of `OpEntryPoint`. The variables of its interface follow the name. */
export const enum EntryWord {
  Model = 1,
  Function,
  Name,
}

/** An error lists no more entry points than this. */
const MAX_NAMES_LISTED: i32 = 20;

/** The offsets of the chosen entry points. */
export const chosen = new List();
/** The promise that every fragment entry point among them makes of its depth, or -1 if they agree on none. */
export let depthMode = -1;
export let hasCarriedStage = false;

/** Either may be -1, for any. */
export function chooseEntryPoints(name: Name, stage: Stage): void {
  demand(entryPoints.length > 0, Message.NoEntryPoint);
  chosen.clear();
  hasCarriedStage = false;
  for (let i = 0; i < entryPoints.length; i++) {
    const entryPoint = entryPoints[i];
    if ((name >= 0 && name !== nameOfEntryPoint(entryPoint)) || (stage >= 0 && stage !== stageOfEntryPoint(entryPoint)))
      continue;
    const end = seek(entryPoint);
    const isCarried = stageOfEntryPoint(entryPoint) > Stage.Compute;
    demand(stageOfEntryPoint(entryPoint) >= 0 && (!isCarried || takesEverything()), Message.Stage);
    for (let offset = interfaceOf(entryPoint); offset < end; offset++) {
      entityNamedBy(offset).isListed = true;
      if (isCarried) entityNamedBy(offset).isListedElsewhere = true;
    }
    if (isCarried) hasCarriedStage = true;
    chosen.push(entryPoint);
  }
  if (chosen.length === 0) {
    seek(entryPoints[0]);
    beginError(Message.UnknownEntryPoint);
    for (let i = 0; i < min(entryPoints.length, MAX_NAMES_LISTED); i++) addArgument(nameOfEntryPoint(entryPoints[i]));
    stop();
  }
  depthMode = allFragmentsHave(ExecutionMode.DepthGreater) ? DepthMode.Greater : -1;
  if (allFragmentsHave(ExecutionMode.DepthLess)) depthMode = DepthMode.Less;
}

export function nameOfEntryPoint(entryPoint: i32): Name {
  return stringAt(entryPoint + EntryWord.Name);
}

/** -1 for a stage that is not supported. */
export function stageOfEntryPoint(entryPoint: i32): Stage {
  return EXECUTION_MODELS.indexOf(wordAt(entryPoint + EntryWord.Model));
}

export function functionOfEntryPoint(entryPoint: i32): Entity {
  return entityNamedBy(entryPoint + EntryWord.Function);
}

/** The offset of the first variable that it lists. */
export function interfaceOf(entryPoint: i32): i32 {
  return entryPoint + EntryWord.Name + (lengthOfName(nameOfEntryPoint(entryPoint)) >> 2) + 1;
}

function allFragmentsHave(mode: ExecutionMode): bool {
  for (let i = 0; i < chosen.length; i++) {
    if (stageOfEntryPoint(chosen[i]) !== Stage.Fragment) continue;
    const modes = modesOf(functionOfEntryPoint(chosen[i]));
    let index = 0;
    // An instruction that is too short for a mode is refused later. Some word follows it, unless it ends the module.
    while (index < modes.length && wordAt(min(modes[index] + 2, wordCount - 1)) !== mode) index++;
    if (index === modes.length) return false;
    spend(index);
  }
  return true;
}

/** The functions that the chosen entry points reach, each after those that it calls. */
export function calleesFirst(): Routine[] {
  const order: Routine[] = [];
  for (let i = 0; i < chosen.length; i++) {
    const fn = functionOfEntryPoint(chosen[i]);
    for (let routine = descend(fn, null); routine !== null; ) {
      seek(routine.at);
      if (routine.calleesEntered < routine.callees.length)
        routine = descend(entityOf(routine.callees[routine.calleesEntered++]), routine);
      else {
        routine.isOrdered = true;
        order.push(routine);
        routine = routine.caller;
      }
    }
    const root = fn.routine as Routine;
    if (root.entryPoint === 0) root.entryPoint = chosen[i];
  }
  return order;
}

/** The function with which the search goes on. */
function descend(fn: Entity, caller: Routine | null): Routine | null {
  demand(fn.routine !== null, Message.NotFunction, fn.id);
  const callee = fn.routine as Routine;
  if (callee.isOrdered) return caller;
  demand(!callee.isEntered, Message.Recursion);
  callee.isEntered = true;
  callee.caller = caller;
  for (let i = 0; i < callee.callers.length; i++) noteCallbacks(callee, callee.callers[i]);
  return callee;
}

function noteCallbacks(caller: Routine, instruction: i32): void {
  seek(instruction);
  for (let i = 3; i < length; i++) {
    if (isLiteral(shapeOf(opcode), 3, i)) continue;
    const callback = entityAt(i).routine;
    if (callback === null) continue;
    callback.isCallback = true;
    caller.callees.push(word(i));
  }
}
