// The order of the back end's passes and phases, which follows the RADV driver's.
import { AmdPass } from '../../assembly/amd/shared/passes';
import type { Phase } from '../../assembly/amd/shared/phases';
import { PASSES, type PassInfo } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { MAX_ROUNDS, type PassRunner, type RunnerOptions, repeat } from '../pipeline/runner';
import type { Backend } from './backend';
import { lowerRayQueries } from './ray-queries';

export const AMD_PASSES = {
  ...PASSES,
  'choose-entry-point': { id: AmdPass.ChooseEntryPoint },
  'inline-all': { id: AmdPass.InlineAll },
  'lower-ray-queries': { id: AmdPass.LowerRayQueries },
  'lower-matrices': { id: AmdPass.LowerMatrices },
  'lower-inputs': { id: AmdPass.LowerInputs },
  'lower-outputs': { id: AmdPass.LowerOutputs },
  'lower-carried': { id: AmdPass.LowerCarried },
  'expand-builtins': { id: AmdPass.ExpandBuiltins },
  'split-vectors': { id: AmdPass.SplitVectors },
  'lower-switches': { id: AmdPass.LowerSwitches },
  'flatten-ifs': { id: AmdPass.FlattenIfs, repeats: true },
  'driver-rules': { id: AmdPass.DriverRules, repeats: true },
  'unroll-as-driver': { id: AmdPass.UnrollAsDriver, repeats: true },
  'lower-mixes': { id: AmdPass.LowerMixes },
  'find-tables': { id: AmdPass.FindTables },
  'lower-indexing': { id: AmdPass.LowerIndexing, repeats: true },
  'lower-memory': { id: AmdPass.LowerMemory },
  'lower-images': { id: AmdPass.LowerImages },
  'refuse-leftovers': { id: AmdPass.RefuseLeftovers },
  'pack-outputs': { id: AmdPass.PackOutputs },
  'widen-integers': { id: AmdPass.WidenIntegers },
  'split-long-numbers': { id: AmdPass.SplitLongNumbers },
  'simplify-casts': { id: AmdPass.SimplifyCasts, repeats: true },
  'simplify-fields': { id: AmdPass.SimplifyFields, repeats: true },
  'lower-subgroups': { id: AmdPass.LowerSubgroups },
  'fold-lane-masks': { id: AmdPass.FoldLaneMasks },
  'hoist-discards': { id: AmdPass.HoistDiscards },
  'move-uniform-loads': { id: AmdPass.MoveUniformLoads },
  'inline-push-constants': { id: AmdPass.InlinePushConstants },
  'merge-accesses': { id: AmdPass.MergeAccesses },
  'add-waterfalls': { id: AmdPass.AddWaterfalls },
  'place-descriptors': { id: AmdPass.PlaceDescriptors },
  'hoist-invariants': { id: AmdPass.HoistInvariants },
  'move-inputs': { id: AmdPass.MoveInputs },
  'fetch-vertices': { id: AmdPass.FetchVertices },
  'wrap-primitive-shader': { id: AmdPass.WrapPrimitiveShader },
  'lower-arithmetic': { id: AmdPass.LowerArithmetic },
  'flatten-ifs-late': { id: AmdPass.FlattenIfsLate, repeats: true },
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

const LOOP: Passes = [
  'split-variables',
  'variable-copies',
  'dead-writes',
  'variables-to-ssa',
  'split-vectors',
  'copy-propagation',
  'trivial-phis',
  'dead-code',
  'trivial-continues',
  'if-optimization',
  'dead-control-flow',
  'lower-switches',
  'common-subexpressions',
  'flatten-ifs',
  'constant-folding',
  'intrinsics',
  'algebraic',
  'driver-rules',
  'undefined-values',
  'unroll-as-driver',
];

const CLEAN: Passes = ['copy-propagation', 'constant-folding', 'algebraic', 'common-subexpressions', 'dead-code'];

/** Once there are no pointers, and so no types in memory. */
const ON_WORDS: Passes = ['split-long-numbers', 'simplify-casts', 'simplify-fields'];

/** What selection relies on, should the loop have stopped at its cap. */
const SETTLE: Passes = [
  'dead-control-flow',
  'lower-switches',
  'variables-to-ssa',
  'split-vectors',
  'driver-rules',
  ...CLEAN,
];

const PHASE_NAMES = ['select', 'spill', 'schedule', 'allocate', 'lower', 'wait', 'encode'] as const;

/** Takes an entry point from the reader's IR to what instruction selection takes. */
export function lowerForSelection(passes: PassRunner<AmdPassName>): void {
  const settle = (list: Passes): void => repeat(MAX_ROUNDS, () => passes.runAll(list));
  passes.runAll(INLINE);
  lowerRayQueries(passes);
  passes.runAll(BEFORE);
  settle(LOOP);
  passes.runAll(['lower-mixes', 'dead-variables', 'find-tables', 'variables-to-ssa']);
  if (passes.run('lower-indexing')) settle(LOOP);
  settle(SETTLE);
  passes.runAll(['lower-indexing', 'variables-to-ssa', 'dead-code', 'lower-memory', 'lower-images', 'dead-code']);
  passes.runAll(['refuse-leftovers', 'pack-outputs', 'widen-integers']);
  settle([...LOOP, ...ON_WORDS]);
  settle([...SETTLE, ...ON_WORDS]);
  if (passes.run('lower-subgroups')) settle([...SETTLE, ...ON_WORDS]);
  passes.runAll(['fold-lane-masks', 'hoist-discards', 'move-uniform-loads']);
  if (passes.run('inline-push-constants')) passes.runAll(['copy-propagation', 'simplify-casts', 'dead-code']);
  passes.runAll(['merge-accesses', 'copy-propagation', 'dead-code']);
  if (passes.run('add-waterfalls')) passes.runAll(['split-vectors', 'copy-propagation', 'dead-code']);
  passes.runAll(['place-descriptors', 'dead-code', 'hoist-invariants', 'move-inputs', 'fetch-vertices']);
  passes.runAll(['wrap-primitive-shader', 'lower-arithmetic']);
  settle([...CLEAN, ...ON_WORDS, 'flatten-ifs-late', 'split-vectors', 'driver-rules']);
  passes.run('gather-offsets');
  settle([...CLEAN, 'late-driver-rules', 'fold-into-sums']);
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
