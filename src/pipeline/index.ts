// The order of the passes.
import spelledCore from 'core.wasm';
import { Setting } from '../../assembly/shared/passes';
import { Core } from '../core/binding';
import { Engine } from '../core/engine';
import type { Module } from '../ir/module';
import { PASSES, type PassName } from './passes';
import { runPhase } from './phase';
import { MAX_ROUNDS, PassRunner, type RunnerOptions, repeat } from './runner';

export type Level = 'none' | 'quick' | 'speed' | 'size';

export interface PipelineOptions extends RunnerOptions {
  /** Allows float rewrites that change the value, such as reassociation. */
  fastMath?: boolean;
  /** The most trips that a loop may have and be unrolled, or `false` to unroll none. */
  unroll?: number | false;
}

const ENGINE = /* @__PURE__ */ new Engine(() => spelledCore);

const DEFAULT_UNROLL_LIMIT = 16;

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

interface TargetOptions extends PipelineOptions {
  /** Keeps to what GLSL ES 1.00 can say: see `Setting.Restricted`. */
  restricted?: boolean;
}

/** Puts a module in the core, set up for a level. */
export function loadCore(module: Module, level: Level, options: TargetOptions): Core {
  const core = new Core(ENGINE, module);
  if (options.verify) core.verify();
  core.configure(Setting.ForSize, Number(level === 'size'));
  core.configure(Setting.FastMath, Number(options.fastMath ?? false));
  core.configure(Setting.UnrollLimit, Number(options.unroll ?? DEFAULT_UNROLL_LIMIT));
  core.configure(Setting.Restricted, Number(options.restricted ?? false));
  return core;
}

/** Optimises a module in the core. `leaveSsa` gives the form that text writers take. */
export function optimize(module: Module, level: Level, leaveSsa: boolean, options: TargetOptions): Module {
  const core = runPhase('load', options, () => loadCore(module, level, options));
  const passes = new PassRunner(core, PASSES, options);
  passes.run('specialize-overrides');
  if (level !== 'none') {
    const rounds = level === 'quick' ? 1 : MAX_ROUNDS;
    if (options.fastMath) passes.run('mark-exact');
    passes.runAll(BEFORE);
    repeat(rounds, () => runRound(passes));
    if (passes.runAll(AFTER) && level !== 'quick') repeat(rounds, () => runRound(passes));
    passes.runAll(['drop-functions', 'dead-variables']);
    repeat(rounds, () => runLateRound(passes));
    if (level !== 'size') passes.run('sink');
  } else if (options.restricted) {
    // A `?:` in an index has to stay an expression.
    passes.run('if-to-select');
  }
  if (leaveSsa) passes.runAll(['leave-ssa', 'flatten-chains']);
  return unload(core, options);
}

/** Inlines every function that takes a pointer, and does nothing else. */
export function inlinePointerCalls(module: Module, options: PipelineOptions): Module {
  const core = runPhase('load', options, () => loadCore(module, 'none', options));
  new PassRunner(core, PASSES, options).runAll(['inline-pointer-calls', 'drop-functions']);
  return unload(core, options);
}

function unload(core: Core, options: PipelineOptions): Module {
  const module = runPhase('save', options, () => core.save());
  core.release();
  return module;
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
