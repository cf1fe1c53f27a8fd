// Refuses an index that WebGL 1 would. The source had none, but a long `?:` in one cannot stay an expression.
import { findConstantIndices } from '../analysis/constant-indices';
import { refuse } from '../ir/findings';
import { NONE } from '../ir/nodes';
import { GlslProblem } from '../shared/problems/glsl';

export function checkConstantIndices(): bool {
  const offender = findConstantIndices();
  if (offender !== NONE) refuse(GlslProblem.VariableIndex, offender);
  return false;
}
