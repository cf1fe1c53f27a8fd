// One stay of a shader, or of two linked stages, in the core.
import { FindingSort } from '../../assembly/shared/findings';
import { MAX_DIAGNOSTICS } from '../../assembly/shared/limits';
import { Setting } from '../../assembly/shared/settings';
import type { Stream } from '../core/base';
import { type Core, type Finding, Refused } from '../core/binding';
import { explainBreach } from '../diagnostics/faults';
import { type Wordings, wordingOf } from '../diagnostics/wording';
import { decodeModule } from '../ir/stream';
import { printIr } from '../ir-text/print';
import { configure, type Job } from '../pipeline/job';
import { legalize } from '../pipeline/legalizers';
import type { PassInfo } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { type Inspector, PassRunner, type RunnerOptions } from '../pipeline/runner';
import { type Diagnostic, type Severity, ShaderError } from '../text/diagnostic';
import { diagnosticOf, type Unit } from './unit';

export const INSPECTOR: Inspector = { print: (stream) => printIr(decodeModule(stream)), explain: explainBreach };

export class Session<Name extends string> {
  passes: PassRunner<Name>;
  /** Once a stage is alone in the core, which it is. */
  private stage: number | undefined = undefined;

  constructor(
    readonly core: Core,
    private readonly table: Record<Name, PassInfo>,
    private readonly wordings: Wordings,
    private readonly units: readonly Unit[],
    private readonly options: RunnerOptions<Name>,
  ) {
    this.passes = new PassRunner(core, table, options, INSPECTOR);
  }

  /** The core holds the units' modules. */
  start(job: Job): void {
    runPhase('load', this.options, () => {
      this.core.forgetAnalyses();
      configure(this.core, job);
      this.passes.verify();
    });
  }

  /** Runs the legalisers that see linked stages together. */
  legalizeProgram(job: Job): void {
    this.explaining(() => legalize(this.passes, 'program', job));
  }

  /** Starts again from a copy of linked stages, and keeps one of them. */
  takeStage(program: Stream, stage: number, job: Job): void {
    const { core } = this;
    this.stage = stage;
    this.passes = new PassRunner(core, this.table, this.options, INSPECTOR);
    runPhase('load', this.options, () => {
      core.restart();
      core.load(program);
      core.forgetAnalyses();
      configure(core, job);
      core.configure(Setting.Stage, stage);
    });
    this.passes.legalize('keep-stage');
  }

  /** Runs work in the core, and turns its refusal into a `ShaderError`. */
  explaining<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      throw new ShaderError([this.diagnosticOf(error.finding, 'error')], this.unitOf(error.finding).stage);
    }
  }

  /** Those about one stage, since the core last started. */
  warnings(stage: number): Diagnostic[] {
    return this.core
      .findings(FindingSort.Warning)
      .filter((finding) => this.unitOf(finding) === this.units[stage])
      .slice(0, MAX_DIAGNOSTICS)
      .map((finding) => this.diagnosticOf(finding, 'warning'));
  }

  private unitOf(finding: Finding): Unit {
    return this.units[this.stage ?? finding.stage];
  }

  private diagnosticOf(finding: Finding, severity: Severity): Diagnostic {
    const wording = wordingOf(finding, this.wordings, this.core);
    return diagnosticOf({ ...wording, span: finding.span }, severity, this.unitOf(finding));
  }
}
