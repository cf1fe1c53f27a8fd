import { Op } from '../../assembly/shared/ops';
import { Pass } from '../../assembly/shared/passes';

export interface PassInfo {
  id: number;
  /** Whether a second run in a row may find more to do. Tests hold every other pass to its word. */
  repeats?: true;
  /** It has nothing to do in a module that holds none of these. */
  needs?: readonly Op[];
  /** The output is wrong or cannot be written without it. */
  required?: true;
}

export const PASSES = {
  'specialize-overrides': { id: Pass.SpecializeOverrides, required: true },
  'drop-functions': { id: Pass.DropFunctions },
  inline: { id: Pass.Inline, needs: [Op.Call], repeats: true },
  'inline-pointer-calls': { id: Pass.InlinePointerCalls, repeats: true, required: true },
  'private-to-local': { id: Pass.PrivateToLocal },
  'variables-to-ssa': { id: Pass.VariablesToSsa, needs: [Op.Local] },
  'copy-propagation': { id: Pass.CopyPropagation, repeats: true },
  'trivial-phis': { id: Pass.TrivialPhis, needs: [Op.Phi] },
  'dead-code': { id: Pass.DeadCode },
  'dead-control-flow': { id: Pass.DeadControlFlow, needs: [Op.If, Op.Switch, Op.Loop] },
  'common-subexpressions': { id: Pass.CommonSubexpressions },
  'constant-folding': { id: Pass.ConstantFolding },
  'mark-exact': { id: Pass.MarkExact, required: true },
  'split-variables': { id: Pass.SplitVariables, needs: [Op.Local] },
  'shrink-vector-arrays': { id: Pass.ShrinkVectorArrays, needs: [Op.Local], repeats: true },
  'find-array-copies': { id: Pass.FindArrayCopies, needs: [Op.Element] },
  'variable-copies': { id: Pass.VariableCopies, needs: [Op.Load, Op.Store], repeats: true },
  'dead-writes': { id: Pass.DeadWrites, needs: [Op.Store], repeats: true },
  'trivial-continues': { id: Pass.TrivialContinues, needs: [Op.Loop] },
  'if-optimization': { id: Pass.IfOptimization, needs: [Op.If, Op.Switch], repeats: true },
  'if-to-select': { id: Pass.IfToSelect, needs: [Op.If] },
  intrinsics: { id: Pass.Intrinsics },
  algebraic: { id: Pass.Algebraic, repeats: true },
  'undefined-values': { id: Pass.UndefinedValues, needs: [Op.Undef] },
  'unroll-loops': { id: Pass.UnrollLoops, needs: [Op.Loop], repeats: true },
  'shrink-vectors': { id: Pass.ShrinkVectors, repeats: true },
  'dead-variables': { id: Pass.DeadVariables },
  'late-algebraic': { id: Pass.LateAlgebraic, repeats: true },
  sink: { id: Pass.Sink },
  'leave-ssa': { id: Pass.LeaveSsa, required: true },
  'flatten-chains': { id: Pass.FlattenChains, needs: [Op.If], repeats: true, required: true },
} as const satisfies Record<string, PassInfo>;

export type PassName = keyof typeof PASSES;

export const PASS_NAMES = /* @__PURE__ */ Object.keys(PASSES) as readonly PassName[];

export const passInfo = (name: PassName): PassInfo => PASSES[name];
