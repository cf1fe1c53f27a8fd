// The checks that a translation to WGSL has to pass.
export { checkAliasing } from '../legalize/check-aliasing';
export { checkInterface } from '../legalize/check-interface';
export { checkOperands } from '../legalize/check-operands';
export { checkStageUses } from '../legalize/check-stage-uses';
export { checkUniformity } from '../legalize/check-uniformity';
export { checkVariables } from '../legalize/check-variables';
