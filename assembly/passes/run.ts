// Runs a pass by its number, and drops the analyses that it does not keep.
import { forgetBlocks } from '../analysis/blocks';
import { forgetSummaries } from '../analysis/effects';
import { nextFunction } from '../ir/control-flow';
import { NONE, Node } from '../ir/nodes';
import { Pass } from '../shared/passes';
import { applyIdentities, applyLateIdentities } from './algebraic';
import { eliminateCommonSubexpressions } from './common-subexpressions';
import { foldConstants } from './constant-folding';
import { propagateCopies } from './copy-propagation';
import { removeDeadCode } from './dead-code';
import { removeDeadControlFlow } from './dead-control-flow';
import { removeDeadVariables } from './dead-variables';
import { removeDeadWrites } from './dead-writes';
import { dropFunctions } from './drop-functions';
import { findArrayCopies } from './find-array-copies';
import { flattenChains } from './flatten-chains';
import { optimizeIfs } from './if-optimization';
import { ifToSelect } from './if-to-select';
import { inline, inlinePointerCalls } from './inline';
import { simplifyIntrinsics } from './intrinsics';
import { leaveSsa } from './leave-ssa';
import { markExact } from './mark-exact';
import { privateToLocal } from './private-to-local';
import { shrinkVectorArrays } from './shrink-vector-arrays';
import { shrinkVectors } from './shrink-vectors';
import { sink } from './sink';
import { specializeOverrides } from './specialize-overrides';
import { splitVariables } from './split-variables';
import { removeTrivialContinues } from './trivial-continues';
import { removeTrivialPhis } from './trivial-phis';
import { exploitUndefinedValues } from './undefined-values';
import { unrollLoops } from './unroll-loops';
import { propagateVariableCopies } from './variable-copies';
import { variablesToSsa } from './variables-to-ssa';

export function forgetAnalyses(): void {
  forgetBlocks();
  forgetSummaries();
}

/** Returns whether the pass changed the module. */
export function run(pass: Pass): bool {
  const progress = dispatch(pass);
  if (progress && pass !== Pass.Sink) forgetBlocks();
  // Only the passes that remove accesses make a summary tighter.
  if (progress && (pass === Pass.DeadCode || pass === Pass.DeadControlFlow)) forgetSummaries();
  return progress;
}

function onEachFunction(pass: (fn: Node) => bool): bool {
  let progress = false;
  for (let fn = nextFunction(NONE); fn !== NONE; fn = nextFunction(fn)) if (pass(fn)) progress = true;
  return progress;
}

function dispatch(pass: Pass): bool {
  switch (pass) {
    case Pass.SpecializeOverrides:
      return specializeOverrides();
    case Pass.DropFunctions:
      return dropFunctions();
    case Pass.Inline:
      return inline();
    case Pass.InlinePointerCalls:
      return inlinePointerCalls();
    case Pass.PrivateToLocal:
      return privateToLocal();
    case Pass.VariablesToSsa:
      return onEachFunction(variablesToSsa);
    case Pass.CopyPropagation:
      return onEachFunction(propagateCopies);
    case Pass.TrivialPhis:
      return onEachFunction(removeTrivialPhis);
    case Pass.DeadCode:
      return onEachFunction(removeDeadCode);
    case Pass.DeadControlFlow:
      return onEachFunction(removeDeadControlFlow);
    case Pass.CommonSubexpressions:
      return onEachFunction(eliminateCommonSubexpressions);
    case Pass.ConstantFolding:
      return onEachFunction(foldConstants);
    case Pass.MarkExact:
      return markExact();
    case Pass.SplitVariables:
      return onEachFunction(splitVariables);
    case Pass.ShrinkVectorArrays:
      return onEachFunction(shrinkVectorArrays);
    case Pass.FindArrayCopies:
      return onEachFunction(findArrayCopies);
    case Pass.VariableCopies:
      return onEachFunction(propagateVariableCopies);
    case Pass.DeadWrites:
      return onEachFunction(removeDeadWrites);
    case Pass.TrivialContinues:
      return onEachFunction(removeTrivialContinues);
    case Pass.IfOptimization:
      return onEachFunction(optimizeIfs);
    case Pass.IfToSelect:
      return onEachFunction(ifToSelect);
    case Pass.Intrinsics:
      return onEachFunction(simplifyIntrinsics);
    case Pass.Algebraic:
      return onEachFunction(applyIdentities);
    case Pass.UndefinedValues:
      return onEachFunction(exploitUndefinedValues);
    case Pass.UnrollLoops:
      return onEachFunction(unrollLoops);
    case Pass.ShrinkVectors:
      return onEachFunction(shrinkVectors);
    case Pass.DeadVariables:
      return removeDeadVariables();
    case Pass.LateAlgebraic:
      return onEachFunction(applyLateIdentities);
    case Pass.Sink:
      return onEachFunction(sink);
    case Pass.LeaveSsa:
      return onEachFunction(leaveSsa);
    case Pass.FlattenChains:
      return onEachFunction(flattenChains);
  }
  return unreachable();
}
