// The order of the back end's passes and phases, which follows the RADV driver's.
import { AmdPass } from '../../assembly/amd/shared/passes';
import type { Phase } from '../../assembly/amd/shared/phases';
import { Op } from '../../assembly/shared/ops';
import { PASSES, type PassInfo } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { MAX_ROUNDS, type PassRunner, type RunnerOptions, repeat } from '../pipeline/runner';
import type { Backend } from './backend';
import { lowerRayQueries } from './ray-queries';

const CARRIED = [Op.Carried, Op.CarriedCollective, Op.CarriedEffect];

export const AMD_PASSES = {
  ...PASSES,
  'choose-entry-point': { id: AmdPass.ChooseEntryPoint },
  'inline-all': { id: AmdPass.InlineAll },
  'lower-ray-queries': { id: AmdPass.LowerRayQueries },
  'lower-matrices': { id: AmdPass.LowerMatrices },
  'lower-inputs': { id: AmdPass.LowerInputs },
  'lower-outputs': { id: AmdPass.LowerOutputs },
  'lower-carried': { id: AmdPass.LowerCarried, needs: CARRIED },
  'expand-builtins': { id: AmdPass.ExpandBuiltins },
  simplify: { id: AmdPass.Simplify, repeats: true },
  'lower-switches': { id: AmdPass.LowerSwitches, needs: [Op.Switch] },
  'use-equalities': { id: AmdPass.UseEqualities, needs: [Op.If] },
  'flatten-ifs': { id: AmdPass.FlattenIfs, needs: [Op.If], repeats: true },
  'driver-rules': { id: AmdPass.DriverRules, repeats: true },
  'unroll-as-driver': { id: AmdPass.UnrollAsDriver, needs: [Op.Loop], repeats: true },
  'lower-mixes': { id: AmdPass.LowerMixes, needs: [Op.Mix] },
  'find-tables': { id: AmdPass.FindTables, needs: [Op.Local] },
  'lower-indexing': { id: AmdPass.LowerIndexing, needs: [Op.Local, Op.Index], repeats: true },
  'lower-memory': { id: AmdPass.LowerMemory },
  'lower-images': { id: AmdPass.LowerImages },
  'refuse-leftovers': { id: AmdPass.RefuseLeftovers, needs: [...CARRIED, Op.Call] },
  'pack-outputs': { id: AmdPass.PackOutputs },
  'widen-integers': { id: AmdPass.WidenIntegers },
  'simplify-words': { id: AmdPass.SimplifyWords, repeats: true },
  'lower-subgroups': { id: AmdPass.LowerSubgroups },
  'fold-lane-masks': { id: AmdPass.FoldLaneMasks },
  'hoist-discards': { id: AmdPass.HoistDiscards },
  'move-uniform-loads': { id: AmdPass.MoveUniformLoads },
  'inline-push-constants': { id: AmdPass.InlinePushConstants },
  'merge-accesses': { id: AmdPass.MergeAccesses },
  'add-waterfalls': { id: AmdPass.AddWaterfalls },
  'place-descriptors': { id: AmdPass.PlaceDescriptors },
  'hoist-invariants': { id: AmdPass.HoistInvariants, needs: [Op.Loop] },
  'move-inputs': { id: AmdPass.MoveInputs },
  'fetch-vertices': { id: AmdPass.FetchVertices },
  'wrap-primitive-shader': { id: AmdPass.WrapPrimitiveShader },
  'lower-arithmetic': { id: AmdPass.LowerArithmetic },
  'flatten-ifs-late': { id: AmdPass.FlattenIfsLate, needs: [Op.If], repeats: true },
  'gather-offsets': { id: AmdPass.GatherOffsets },
  'late-driver-rules': { id: AmdPass.LateDriverRules, repeats: true },
  'fold-into-sums': { id: AmdPass.FoldIntoSums, repeats: true },
  'share-constants': { id: AmdPass.ShareConstants },
  'sink-as-driver': { id: AmdPass.SinkAsDriver },
  'move-to-uses': { id: AmdPass.MoveToUses },
} as const satisfies Record<string, PassInfo>;

export type AmdPassName = keyof typeof AMD_PASSES;
export type BackendOptions = RunnerOptions<AmdPassName>;
type Passes = readonly AmdPassName[];

/** Functions are cleaned before they are copied. */
const INLINE: Passes = ['choose-entry-point', 'variables-to-ssa', 'trivial-phis', 'dead-code', 'inline-all'];

const BEFORE: Passes = [
  'lower-matrices',
  'lower-inputs',
  'lower-outputs',
  'lower-carried',
  'expand-builtins',
  'dead-variables',
];

// Each of these lists tidies up, and seldom leaves more for itself to do.
const VALUES: Passes = ['trivial-phis', 'simplify', 'dead-code'];
const VARIABLES: Passes = [
  'split-variables',
  'variable-copies',
  'dead-writes',
  'variables-to-ssa',
  'dead-code',
  ...VALUES,
];
/** Once there are no pointers, and so no types in memory. A lowered switch may still make a variable. */
const WORDS: Passes = ['variables-to-ssa', 'trivial-phis', 'simplify-words', 'dead-code'];

const BRANCHES: Passes = [
  'trivial-continues',
  'if-optimization',
  'use-equalities',
  'dead-control-flow',
  'lower-switches',
  'flatten-ifs',
  'unroll-as-driver',
];
const RULES: Passes = ['intrinsics', 'driver-rules', 'undefined-values'];

const PHASE_NAMES = ['select', 'spill', 'schedule', 'allocate', 'lower', 'wait', 'encode'] as const;

/** Takes an entry point from the reader's IR to what instruction selection takes. */
export function lowerForSelection(passes: PassRunner<AmdPassName>): void {
  /** Runs the rewrites, and tidies up after any change. */
  function rewrite(rewrites: Passes, tidy: Passes): boolean {
    const changed = passes.runAll(rewrites);
    if (changed) passes.runAll(tidy);
    return changed;
  }
  /** The rules leave little for themselves to do, but that little may decide whether a loop is unrolled. */
  function optimize(tidy: Passes): void {
    repeat(MAX_ROUNDS, () => {
      const isCheaper = rewrite(RULES, tidy);
      return rewrite(BRANCHES, tidy) || (isCheaper && passes.core.holdsOp(Op.Loop));
    });
    // Selection relies on these, should the rounds have stopped at their cap.
    rewrite(['dead-control-flow', 'lower-switches'], tidy);
  }

  passes.runAll(INLINE);
  lowerRayQueries(passes);
  passes.runAll(BEFORE);
  passes.runAll(VARIABLES);
  optimize(VARIABLES);
  rewrite(['lower-mixes'], VALUES);
  passes.runAll(['dead-variables', 'find-tables', 'variables-to-ssa']);
  if (rewrite(['lower-indexing'], VARIABLES)) optimize(VARIABLES);
  passes.runAll(['lower-indexing', 'variables-to-ssa', 'dead-code', 'lower-memory', 'lower-images', 'dead-code']);
  passes.runAll(['refuse-leftovers', 'pack-outputs', 'widen-integers', ...WORDS]);
  optimize(WORDS);
  if (rewrite(['lower-subgroups'], WORDS)) rewrite(RULES, WORDS);
  passes.runAll(['fold-lane-masks', 'hoist-discards', 'move-uniform-loads']);
  rewrite(['inline-push-constants'], WORDS);
  passes.runAll(['merge-accesses', 'copy-propagation']);
  rewrite(['add-waterfalls'], VALUES);
  passes.runAll(['place-descriptors', 'dead-code', 'hoist-invariants', 'move-inputs', 'fetch-vertices']);
  passes.runAll(['wrap-primitive-shader', 'lower-arithmetic', ...WORDS]);
  rewrite(['flatten-ifs-late', 'driver-rules'], WORDS);
  rewrite(['gather-offsets', 'late-driver-rules', 'fold-into-sums'], VALUES);
  passes.runAll(['share-constants', 'sink-as-driver', 'move-to-uses']);
}

export function runPhases(backend: Backend, first: Phase, last: Phase, options: BackendOptions): void {
  for (let phase = first; phase <= last; phase++) {
    runPhase(PHASE_NAMES[phase], options, () => {
      backend.runPhase(phase);
      if (options.verify) backend.verifyPhase(phase);
    });
  }
}
