import type { Core } from '../core/binding';
import { printIr } from '../ir/text';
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

/** Runs passes one at a time, and keeps the set of those that have nothing to do until the shader changes again. */
export class PassRunner<Name extends string> {
  private readonly settled = new Set<Name>();

  constructor(
    private readonly core: Core,
    private readonly passes: Record<Name, PassInfo>,
    private readonly options: RunnerOptions<Name>,
  ) {}

  /** Returns whether the pass changed the shader. */
  run(name: Name): boolean {
    const { core, options, settled } = this;
    if (options.skipPasses?.includes(name) || (options.skipSet !== false && settled.has(name))) return false;
    const { id, repeats } = this.passes[name];
    const changed = runPhase(name, options, () => {
      const progress = core.run(id);
      if (progress && options.verify) core.verify();
      return progress;
    });
    if (changed) settled.clear();
    if (!changed || !repeats) settled.add(name);
    if (changed && options.printAfter?.includes(name)) options.onPrint?.(name, printIr(core.save()));
    return changed;
  }

  /** Returns whether any of them changed the shader. */
  runAll(names: readonly Name[]): boolean {
    return names.filter((name) => this.run(name)).length > 0;
  }
}

/** No real shader comes near it. */
export const MAX_ROUNDS = 40;

export function repeat(rounds: number, callsForAnother: () => boolean): void {
  for (let round = 1; callsForAnother() && round < rounds; ) round++;
}
