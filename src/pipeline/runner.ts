import type { Stream } from '../core/base';
import type { Breach, Core } from '../core/binding';
import type { PassInfo, PassName } from './passes';
import { type PhaseOptions, runPhase } from './phase';

export interface RunnerOptions<Name = PassName> extends PhaseOptions {
  /** Checks the IR after each pass that changes it. */
  verify?: boolean;
  /** Passes to leave out. */
  skipPasses?: readonly Name[];
  /** Passes after which `onPrint` gets the IR as text, whenever they change it. */
  printAfter?: readonly Name[];
  onPrint?: (pass: Name, text: string) => void;
  /** `false` runs passes even where they are known to find nothing. The output is the same. */
  skipSet?: boolean;
}

/** The words for what the runner has to show. */
export interface Inspector {
  print(stream: Stream): string;
  explain(breach: Breach): string;
}

/** By legaliser. Spelling one costs more than most take to run on a small shader. */
const exportNames: Record<string, string> = {};

/** Runs passes one at a time, and keeps the set of those that have nothing to do until the shader changes again. */
export class PassRunner<Name extends string> {
  private changes = 0;
  /** By pass, the count of changes at which it was last left with nothing to do. */
  private readonly settledAt: number[] = [];

  constructor(
    readonly core: Core,
    private readonly passes: Record<Name, PassInfo>,
    private readonly options: RunnerOptions<Name>,
    private readonly inspector: Inspector,
  ) {}

  /** With the option `verify`, throws if the module breaks a rule of the IR. */
  verify(): void {
    const breach = this.options.verify && this.core.verify();
    if (breach) throw new Error(this.inspector.explain(breach));
  }

  /** Returns whether the pass changed the shader. */
  run(name: Name): boolean {
    const { core, options, settledAt } = this;
    const { id, repeats, needs } = this.passes[name];
    if (options.skipPasses?.includes(name)) return false;
    if (options.skipSet !== false && (settledAt[id] === this.changes || needs?.every((op) => !core.holdsOp(op))))
      return false;
    const changed = runPhase(name, options, () => {
      const progress = core.run(id);
      if (progress) this.verify();
      return progress;
    });
    if (changed) this.changes++;
    if (!changed || !repeats) settledAt[id] = this.changes;
    if (changed && options.printAfter?.includes(name)) options.onPrint?.(name, this.inspector.print(core.save()));
    return changed;
  }

  /** Returns whether the legaliser changed the shader. Its time counts towards the phase `legalize`. */
  legalize(name: string): boolean {
    exportNames[name] ??= name.replace(/-(.)/g, (_, initial) => initial.toUpperCase());
    const work = (): boolean => {
      const progress = this.core.legalize(exportNames[name]);
      if (progress) this.verify();
      return progress;
    };
    const changed = runPhase('legalize', this.options, () => runPhase(name, {}, work));
    if (changed) this.changes++;
    return changed;
  }

  /** Returns whether any of them changed the shader. */
  runAll(names: readonly Name[]): boolean {
    const before = this.changes;
    for (const name of names) this.run(name);
    return this.changes > before;
  }
}

/** No real shader comes near it. */
export const MAX_ROUNDS = 40;

export function repeat(rounds: number, callsForAnother: () => boolean): void {
  for (let round = 1; callsForAnother() && round < rounds; ) round++;
}
