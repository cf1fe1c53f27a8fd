import type { Holdings } from '../../core/binding';
import type { Job } from '../job';

/** Whether a legaliser could have anything to do. */
export type Condition = (job: Job, module: Holdings) => boolean;

/** By name, in the order in which they run. `split-samplers` is the core's export `splitSamplers`. */
export type Legalizers = Readonly<Record<string, Condition>>;

/** When legalisers run. */
export interface Slots {
  /** First, and on linked stages together. */
  program?: Legalizers;
  /** On each stage, before the optimiser. */
  early?: Legalizers;
  /** After the optimiser, in SSA. */
  late?: Legalizers;
  /** Just before the writer. A target without phis has left SSA. */
  last?: Legalizers;
}

/** The first pass or legaliser has to run before the second. */
export type Constraint = readonly [earlier: string, later: string, reason: string];

/** For a legaliser that has nothing to do where the source was written for the target. */
export const ifForeign =
  (condition: Condition): Condition =>
  (job, module) =>
    job.isForeign === true && condition(job, module);
