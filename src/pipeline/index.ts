// The order of the passes.

import { Feature } from '../../assembly/shared/settings';
import type { Job } from './job';
import { legalize } from './legalizers';
import type { Constraint } from './legalizers/legalizer';
import type { PassName } from './passes';
import { MAX_ROUNDS, type PassRunner, type RunnerOptions, repeat } from './runner';

export type { Level } from './job';

export interface PipelineOptions extends RunnerOptions {
  /** Allows float rewrites that change the value, such as reassociation. */
  fastMath?: boolean;
  /** The most trips that a loop may have and be unrolled, or `false` to unroll none. */
  unroll?: number | false;
}

/** Functions are cleaned before they are weighed and copied. */
const BEFORE: readonly PassName[] = [
  'drop-functions',
  'variables-to-ssa',
  'trivial-phis',
  'dead-code',
  'inline',
  'drop-functions',
  'private-to-local',
];

const LOOP: readonly PassName[] = [
  'split-variables',
  'shrink-vector-arrays',
  'find-array-copies',
  'variable-copies',
  'dead-writes',
  'dead-variables',
  'variables-to-ssa',
  'copy-propagation',
  'trivial-phis',
  'dead-code',
  'trivial-continues',
  'if-optimization',
  'dead-control-flow',
  'common-subexpressions',
  'if-to-select',
  'constant-folding',
  'intrinsics',
  'algebraic',
  'undefined-values',
  'unroll-loops',
];

const AFTER_CONTINUES: readonly PassName[] = ['copy-propagation', 'trivial-phis', 'dead-code'];

/** The loop has made functions smaller and calls fewer. If these find something, it goes round again. */
const AFTER: readonly PassName[] = ['drop-functions', 'inline', 'private-to-local', 'shrink-vectors'];

/** Follows each run of `late-algebraic`. */
const LATE: readonly PassName[] = ['constant-folding', 'copy-propagation', 'dead-code', 'common-subexpressions'];

/** Takes one stage from where the legalisers of the whole program leave it to what its writer takes. */
export function prepareStage(passes: PassRunner<PassName>, job: Job): void {
  legalize(passes, 'early', job);
  optimize(passes, job);
  legalize(passes, 'late', job);
  if (!job.target.phis) passes.runAll(['leave-ssa', 'flatten-chains']);
  legalize(passes, 'last', job);
}

export function optimize(passes: PassRunner<PassName>, { level, fastMath, target }: Job): void {
  passes.run('specialize-overrides');
  if (level === 'none') {
    // A `?:` in an index has to stay an expression.
    if (target.lacks & Feature.FreeLoops) passes.run('if-to-select');
    return;
  }
  const rounds = level === 'quick' ? 1 : MAX_ROUNDS;
  if (fastMath) passes.run('mark-exact');
  passes.runAll(BEFORE);
  repeat(rounds, () => runRound(passes));
  if (passes.runAll(AFTER) && level !== 'quick') repeat(rounds, () => runRound(passes));
  passes.runAll(['drop-functions', 'dead-variables']);
  repeat(rounds, () => runLateRound(passes));
  if (level !== 'size') passes.run('sink');
}

function runRound(passes: PassRunner<PassName>): boolean {
  let again = false;
  for (const name of LOOP) {
    if (!passes.run(name)) continue;
    if (name === 'trivial-continues') passes.runAll(AFTER_CONTINUES);
    // What variables-to-SSA leaves is dealt with later in the same round.
    if (name !== 'variables-to-ssa') again = true;
  }
  return again;
}

function runLateRound(passes: PassRunner<PassName>): boolean {
  const again = passes.run('late-algebraic');
  passes.runAll(LATE);
  return again;
}

export const PASS_CONSTRAINTS: Constraint[] = [
  ['specialize-overrides', 'constant-folding', 'an override with a value is a constant'],
  ['mark-exact', 'inline', "a function's copies keep its marks"],
  ['mark-exact', 'algebraic', 'what feeds an invariant position must not be reassociated'],
  ['dead-code', 'inline', 'a function is weighed without its dead code'],
  ['inline', 'private-to-local', 'a private variable can move only into the one function that uses it'],
  ['private-to-local', 'split-variables', 'so that the parts of such a variable can become values'],
  ['variables-to-ssa', 'unroll-loops', 'trips are counted on a phi'],
  ['if-to-select', 'algebraic', 'the rules look through selects, and not through phis'],
  ['algebraic', 'late-algebraic', 'the late rules make forms that the others do not match'],
  ['late-algebraic', 'sink', 'a rule builds its result where the old one stood, which may undo the sinking'],
  ['sink', 'leave-ssa', 'only values can sink'],
  ['leave-ssa', 'flatten-chains', 'it moves code between arms, and cannot carry phis along'],
];
