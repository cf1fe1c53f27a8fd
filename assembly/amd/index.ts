// What the host may ask of the AMD back end.

import { nextFunction } from '../ir/control-flow';
import { NONE } from '../ir/nodes';
import { run } from '../passes/run';
import { List } from '../support/list';
import { allocateRegisters } from './final/allocate';
import { assemble } from './final/assemble';
import { insertWaitsAndHints } from './final/hints';
import { lower } from './final/lower';
import { saveCode } from './final/save';
import { spill } from './final/spill';
import { verifyFinalPhase } from './final/verify';
import { startLowering } from './lower/context';
import { startRequest } from './lower/request';
import { runAmdPass } from './lower/run';
import { numberSites } from './lower/sites';
import { program, startProgram } from './machine/program';
import { saveProgram } from './machine/save';
import { verifyProgram } from './machine/verify';
import { savePressure } from './pressure';
import { schedule } from './schedule';
import { selectInstructions } from './select';
import { Gpu } from './shared/machine';
import { AmdPass, Sinking } from './shared/passes';
import { Phase, Question } from './shared/phases';
import { saveSummary } from './summary';

export { dropGuards } from './lower/drop-guards';
export { startRayQueries } from './lower/ray-queries';
export { refusalDetail, refusalReason, refusedSpan } from './lower/request';
export { siteField } from './lower/sites';

const answer = new List();

/** Follows `load`. `entry` counts the module's entry points from 0, and a `waveSize` of 0 leaves that to the driver. */
export function aim(gpu: Gpu, waveSize: i32, entry: i32, sinking: Sinking): void {
  startProgram(gpu, waveSize);
  startRequest(entry, sinking);
  startLowering();
  numberSites();
}

/** Follows `aim`. */
export function limitRegisters(vgprs: i32, sgprs: i32): void {
  program.vgprLimit = min(program.vgprLimit, vgprs);
  program.sgprLimit = min(program.sgprLimit, sgprs);
}

export function runPass(pass: i32): bool {
  return pass < AmdPass.ChooseEntryPoint ? run(pass) : runAmdPass(pass);
}

export function runPhase(phase: Phase): void {
  switch (phase) {
    case Phase.Select:
      selectInstructions(nextFunction(NONE));
      break;
    case Phase.Spill:
      spill();
      break;
    case Phase.Schedule:
      schedule();
      break;
    case Phase.Allocate:
      allocateRegisters();
      break;
    case Phase.Lower:
      lower();
      break;
    case Phase.Wait:
      insertWaitsAndHints();
      break;
    case Phase.Encode:
      assemble();
      break;
  }
}

/** Returns a `ProgramFault`, with its block a byte above. */
export function verifyPhase(phase: Phase): i32 {
  const fault = phase <= Phase.Schedule ? verifyProgram() : 0;
  return fault !== 0 ? fault : verifyFinalPhase(phase);
}

export function ask(question: Question): List {
  answer.clear();
  if (question === Question.Program) saveProgram(answer);
  else if (question === Question.Pressure) savePressure(answer);
  else if (question === Question.Code) saveCode(answer);
  else saveSummary(answer);
  return answer;
}
