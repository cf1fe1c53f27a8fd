// The legalisers that come just before the writer of GLSL.
import { Op } from '../../../assembly/shared/ops';
import { Feature, OperationSet } from '../../../assembly/shared/settings';
import type { Job } from '../job';
import type { Constraint, Slots } from './legalizer';

const isForGlsl = ({ target: { operations } }: Job): boolean =>
  operations === OperationSet.GlslEs300 || operations === OperationSet.GlslEs100;

export const GLSL_LEGALIZERS: Slots = {
  last: {
    'check-glsl-support': isForGlsl,
    'index-distances-by-constants': ({ target }) => target.operations === OperationSet.GlslEs300,
    'sign-texture-sizes': (job, module) =>
      isForGlsl(job) && (module.holdsOp(Op.TextureDimensions) || module.holdsOp(Op.TextureNumLayers)),
    'join-swizzle-stores': (job, module) => isForGlsl(job) && module.holdsOp(Op.Element),
    'check-constant-indices': ({ target }) => (target.lacks & Feature.FreeLoops) !== 0,
    'keep-precision': ({ target }) => target.derivesPrecision,
    'vectorize-vector-scalar': ({ workarounds = [] }) => workarounds.includes('vectorize-vector-scalar'),
  },
};

export const GLSL_CONSTRAINTS: Constraint[] = [
  ['expand-builtins', 'check-glsl-support', 'only what has no formula is refused'],
  ['leave-ssa', 'check-constant-indices', 'a counter is a variable'],
  ['expand-builtins', 'keep-precision', 'the steps of a formula need their precisions too'],
  ['sign-texture-sizes', 'keep-precision', 'a conversion has a precision'],
  ['join-swizzle-stores', 'keep-precision', 'a constructor may narrow what it is given'],
  ['keep-precision', 'vectorize-vector-scalar', 'the workaround has to hold for the text, so nothing follows it'],
];
