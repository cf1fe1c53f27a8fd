// The legalisers for SPIR-V alone.
import { Op } from '../../../assembly/shared/ops';
import { OperationSet } from '../../../assembly/shared/settings';
import type { Constraint, Slots } from './legalizer';

export const SPIRV_LEGALIZERS: Slots = {
  late: {
    'mark-coherent': ({ target }, module) => target.operations === OperationSet.Spirv && module.holdsOp(Op.Barrier),
    'widen-stored-numbers': ({ target }) => target.storedOnly !== 0,
  },
};

export const SPIRV_CONSTRAINTS: Constraint[] = [
  ['variables-to-ssa', 'widen-stored-numbers', 'it makes phis of f16, which the source could not have'],
  ['constant-folding', 'widen-stored-numbers', 'folding would turn the conversion of a constant into an f16 constant'],
];
