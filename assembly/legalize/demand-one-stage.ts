import { nextEntryPoint, stageOf } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { sourceCount } from '../ir/load';
import { NONE } from '../ir/nodes';
import { Stage } from '../shared/attributes';
import { StageProblem } from '../shared/problems/stages';

/** A GLSL ES shader is one vertex or fragment stage. This changes nothing, and refuses any other module. */
export function demandOneStage(): bool {
  const entry = nextEntryPoint(NONE);
  if (entry === NONE) refuse(StageProblem.NoEntryPoint, NONE);
  if (sourceCount() < 2 && nextEntryPoint(entry) !== NONE) refuse(StageProblem.SecondEntryPoint, nextEntryPoint(entry));
  if (stageOf(entry) === Stage.Compute) refuse(StageProblem.ComputeStage, entry);
  return false;
}
