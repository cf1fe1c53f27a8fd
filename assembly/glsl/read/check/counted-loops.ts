// The few forms of loop that WebGL 1 allows. GLSL ES 1.00, appendix A, section 4.
import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { has, Op, Trait } from '../../../shared/ops';
import { Type } from '../../../shared/types';
import { variableAt } from './entities';
import { NO_STEP, Phase, Step, stepCount, stepOp, stepOperand, stepPhase, stepRow, stepType } from './tape';

/**
 * Whether a `for` has one of them. If so, its variable becomes a loop index. Its first part lies from `first` up to
 * `loop`, and its step between `increment` and the end of the tape.
 */
export function takeAsCounted(first: Step, loop: Step, condition: Step, increment: Step): bool {
  let index = NO_STEP;
  let count = 0;
  for (let step = first; step < loop; step++) {
    if (stepOp(step) !== Op.Local) continue;
    index = step;
    count++;
  }
  if (count !== 1 || (stepType(index) !== Type.I32 && stepType(index) !== Type.F32)) return false;
  if (stepPhase(stepOperand(index)) !== Phase.Const) return false;
  if (!has(stepOp(condition), Trait.Comparison) || !takesIndexAndConstant(condition, index)) return false;
  let effect = NO_STEP;
  for (let step = increment + 1; step < stepCount; step++) {
    if (!has(stepOp(step), Trait.Effect)) continue;
    if (effect) return false;
    effect = step;
  }
  const next = stepOperand(effect, 1);
  if (stepOp(effect) !== Op.Store || stepOperand(effect) !== index) return false;
  if ((stepOp(next) !== Op.Add && stepOp(next) !== Op.Sub) || !takesIndexAndConstant(next, index)) return false;
  stepRow(index).phase = Phase.LoopIndex;
  variableAt(index).readOnlyAs = Message.ALoopIndex;
  return true;
}

function takesIndexAndConstant(step: Step, index: Step): bool {
  const left = stepOperand(step);
  return stepOp(left) === Op.Load && stepOperand(left) === index && stepPhase(stepOperand(step, 1)) === Phase.Const;
}
