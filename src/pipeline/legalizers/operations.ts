// The legalisers for operations that a target lacks or leaves undefined.
import { Op } from '../../../assembly/shared/ops';
import { OperationSet } from '../../../assembly/shared/settings';
import type { Constraint, Slots } from './legalizer';

/** The optimiser makes none of these, so they can be spelled out before it, and their formulas optimised. */
const NOT_IN_WGSL = [Op.Mod, Op.OuterProduct, Op.MatrixCompMult, Op.Inverse, Op.IsNan, Op.IsInf, Op.SubgroupAllEqual];

export const OPERATIONS_LEGALIZERS: Slots = {
  early: {
    'expand-builtins': ({ target }, module) =>
      target.operations === OperationSet.Wgsl && NOT_IN_WGSL.some((op) => module.holdsOp(op)),
  },
  late: {
    // The integers of GLSL ES 1.00 may be floats of any width, so no guard could give them WGSL's results.
    'guard-edge-cases': ({ target }) => !target.definesEdgeCases && target.operations !== OperationSet.GlslEs100,
    'clamp-constant-indices': ({ target }) => target.checksBounds && !target.definesEdgeCases,
    'clamp-indices': ({ target }) => !target.checksBounds,
    'clamp-texel-loads': ({ target, robust }, module) => !target.checksBounds && !!robust && module.holdsHandles(),
    'expand-builtins': ({ target }) => target.operations !== OperationSet.Wgsl,
  },
};

export const OPERATIONS_CONSTRAINTS: Constraint[] = [
  ['specialize-overrides', 'guard-edge-cases', 'a constant operand needs no guard'],
  ['constant-folding', 'clamp-constant-indices', 'folding can put an index out of range'],
  ['constant-folding', 'clamp-indices', 'folding can put an index out of range'],
  ['guard-edge-cases', 'expand-builtins', 'a guard may use an operation that the target lacks'],
];
