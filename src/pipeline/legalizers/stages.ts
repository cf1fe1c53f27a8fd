// The legalisers for stage inputs and outputs.

import { Op } from '../../../assembly/shared/ops';
import type { Constraint, Slots } from './legalizer';

export const STAGES_LEGALIZERS: Slots = {
  program: {
    'inline-buffer-pointers': ({ target }, module) => target.pointerArguments === 'parts' && module.holdsOp(Op.Call),
    'inline-part-pointers': ({ target }, module) => target.pointerArguments === 'variables' && module.holdsOp(Op.Call),
  },
};

export const STAGES_CONSTRAINTS: Constraint[] = [];
