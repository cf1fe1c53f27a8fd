// Runs one of the back end's passes over the IR.

import { holdsOtherWidths, holdsTrait } from '../../analysis/census';
import { nextFunction } from '../../ir/control-flow';
import { NONE, Node } from '../../ir/nodes';
import { widenNarrowIntegers } from '../../legalize/widen-narrow-integers';
import { forgetAnalyses } from '../../passes/run';
import { Trait } from '../../shared/ops';
import { AmdPass } from '../shared/passes';
import { lowerArithmetic } from './arithmetic';
import { lowerCarried, refuseLeftovers } from './carried';
import { hoistDiscards } from './discards';
import { chooseEntryPoint } from './entry-point';
import { useEqualities } from './equalities';
import { expandBuiltins } from './expand';
import { flattenIfs, flattenIfsLate } from './flatten';
import { lowerImages } from './images';
import { findTables, lowerIndexing } from './indexing';
import { inlineEverything } from './inline';
import { fetchVertices, lowerInputs } from './inputs';
import { hoistInvariants } from './invariants';
import { foldLaneMasks } from './lane-masks';
import { lowerMatrices } from './matrices';
import { lowerMemory } from './memory';
import { mergeAccesses } from './merge';
import { lowerMixes } from './mixes';
import { moveInputs, moveToUses, moveUniformLoads, sinkAsDriver } from './motion';
import { gatherOffsets } from './offsets';
import { lowerOutputs, packOutputs } from './outputs';
import { wrapPrimitiveShader } from './primitive-shader';
import { inlinePushConstants } from './push-constants';
import { lowerRayQueries } from './ray-queries';
import { placeDescriptors } from './resources';
import { applyLateRules, applyRules } from './rewrite';
import { shareConstants } from './share-constants';
import { simplify } from './simplify';
import { lowerSubgroups } from './subgroups';
import { foldIntoSums } from './sums';
import { lowerSwitches } from './switches';
import { unrollAsDriver } from './unroll';
import { addWaterfalls } from './waterfalls';

/** Returns whether the pass changed the module. */
export function runAmdPass(pass: AmdPass): bool {
  const progress = dispatch(pass, nextFunction(NONE));
  if (progress) forgetAnalyses();
  return progress;
}

/** After the first two passes, `fn` is the only function. */
function dispatch(pass: AmdPass, fn: Node): bool {
  switch (pass) {
    case AmdPass.ChooseEntryPoint:
      return chooseEntryPoint();
    case AmdPass.InlineAll:
      return inlineEverything();
    case AmdPass.LowerInputs:
      return lowerInputs(fn);
    case AmdPass.LowerOutputs:
      return lowerOutputs(fn);
    case AmdPass.ExpandBuiltins:
      return expandBuiltins(fn);
    case AmdPass.Simplify:
      return simplify(fn, false);
    case AmdPass.LowerSwitches:
      return lowerSwitches(fn);
    case AmdPass.UseEqualities:
      return useEqualities(fn);
    case AmdPass.FlattenIfs:
      return flattenIfs(fn);
    case AmdPass.DriverRules:
      return applyRules(fn);
    case AmdPass.UnrollAsDriver:
      return unrollAsDriver(fn);
    case AmdPass.LowerMixes:
      return lowerMixes(fn);
    case AmdPass.FindTables:
      return findTables(fn);
    case AmdPass.LowerIndexing:
      return lowerIndexing(fn);
    case AmdPass.LowerMemory:
      return lowerMemory(fn);
    case AmdPass.LowerImages:
      return lowerImages(fn);
    case AmdPass.PackOutputs:
      return packOutputs(fn);
    case AmdPass.HoistDiscards:
      return hoistDiscards(fn);
    case AmdPass.MoveUniformLoads:
      return moveUniformLoads(fn);
    case AmdPass.MergeAccesses:
      return mergeAccesses(fn);
    case AmdPass.PlaceDescriptors:
      return placeDescriptors(fn);
    case AmdPass.LowerArithmetic:
      return lowerArithmetic(fn);
    case AmdPass.LateDriverRules:
      return applyLateRules(fn);
    case AmdPass.WrapPrimitiveShader:
      return wrapPrimitiveShader(fn);
    case AmdPass.ShareConstants:
      return shareConstants(fn);
    case AmdPass.SinkAsDriver:
      return sinkAsDriver(fn);
    case AmdPass.MoveToUses:
      return moveToUses(fn);
    case AmdPass.LowerRayQueries:
      return lowerRayQueries(fn);
    case AmdPass.LowerMatrices:
      return lowerMatrices(fn);
    case AmdPass.LowerCarried:
      return lowerCarried(fn);
    case AmdPass.RefuseLeftovers:
      return refuseLeftovers(fn);
    case AmdPass.WidenIntegers:
      return holdsOtherWidths() && widenNarrowIntegers();
    case AmdPass.SimplifyWords:
      return simplify(fn, true);
    case AmdPass.LowerSubgroups:
      return holdsTrait(Trait.Subgroup) && lowerSubgroups(fn);
    case AmdPass.FoldLaneMasks:
      return foldLaneMasks(fn);
    case AmdPass.FoldIntoSums:
      return foldIntoSums(fn);
    case AmdPass.InlinePushConstants:
      return inlinePushConstants(fn);
    case AmdPass.AddWaterfalls:
      return addWaterfalls(fn);
    case AmdPass.HoistInvariants:
      return hoistInvariants(fn);
    case AmdPass.MoveInputs:
      return moveInputs(fn);
    case AmdPass.FlattenIfsLate:
      return flattenIfsLate(fn);
    case AmdPass.GatherOffsets:
      return gatherOffsets(fn);
    case AmdPass.FetchVertices:
      return fetchVertices(fn);
  }
  return unreachable();
}
