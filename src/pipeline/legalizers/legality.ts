// The legalisers for what a target refuses, though it could spell it.
import { Op, Trait } from '../../../assembly/shared/ops';
import type { Job } from '../job';
import type { Constraint, Slots } from './legalizer';

const needsChecks = (job: Job): boolean => job.target.checksUniformity && job.isForeign === true;

export const LEGALITY_LEGALIZERS: Slots = {
  last: {
    'check-variables': needsChecks,
    'check-interface': needsChecks,
    'check-stage-uses': needsChecks,
    'check-operands': needsChecks,
    'check-aliasing': (job, module) => needsChecks(job) && module.holdsOp(Op.Call),
    'check-uniformity': (job, module) => needsChecks(job) && module.holdsTrait(Trait.Convergent),
  },
};

export const LEGALITY_CONSTRAINTS: Constraint[] = [
  [
    'leave-ssa',
    'check-uniformity',
    "WGSL's analysis follows variables, so it has to see those that the text will have",
  ],
  ['flatten-chains', 'check-uniformity', 'the analysis depends on the shape of the control flow'],
  ['check-stage-uses', 'check-uniformity', 'that a stage has no barriers says more than that one is divergent'],
];
