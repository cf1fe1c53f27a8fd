// The wasm exports of the build with the AMD back end: the core's, and a few more.

import { nextFunction } from '../ir/control-flow';
import { NONE } from '../ir/nodes';
import { run } from '../passes/run';
import { List } from '../support/list';
import { forgetLayouts } from './lower/layout';
import { startRequest } from './lower/request';
import { forgetResources } from './lower/resources';
import { runAmdPass } from './lower/run';
import { analyseLiveness } from './machine/liveness';
import { startProgram } from './machine/program';
import { saveProgram } from './machine/save';
import { savePressure, saveSummary } from './machine/summary';
import { verifyProgram } from './machine/verify';
import { schedule } from './schedule';
import { selectInstructions } from './select';
import { Gpu } from './shared/machine';
import { AmdPass, Sinking } from './shared/passes';
import { Phase, Question } from './shared/phases';

export { configure, load, reserve, save, savedWords, verify } from '../index';
export { refusalReason, refusedSpan } from './lower/request';

const answer = new List();

/** Follows `load`. `entry` counts the module's entry points from 0. */
export function begin(gpu: Gpu, waveSize: i32, entry: i32, sinking: Sinking): void {
  startProgram(gpu, waveSize);
  startRequest(entry, sinking);
  forgetLayouts();
  forgetResources();
}

export function runPass(pass: i32): bool {
  return pass < AmdPass.ChooseEntryPoint ? run(pass) : runAmdPass(pass);
}

export function runPhase(phase: Phase): void {
  switch (phase) {
    case Phase.Select:
      selectInstructions(nextFunction(NONE));
      analyseLiveness();
      break;
    case Phase.Schedule:
      schedule();
      break;
  }
}

/** Returns a `ProgramFault`, with its block a byte above. */
export function verifyPhase(phase: Phase): i32 {
  return phase <= Phase.Schedule ? verifyProgram() : 0;
}

/** Returns the address of the words; `answerWords` tells how many. */
export function ask(question: Question): usize {
  answer.clear();
  if (question === Question.Program) saveProgram(answer);
  else if (question === Question.Pressure) savePressure(answer);
  else saveSummary(answer);
  return answer.data;
}

export function answerWords(): i32 {
  return answer.length;
}
