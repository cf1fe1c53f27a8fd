// The entry of a worker thread.
import type { Call } from './arguments';
import type { Job } from './outputs';
import { performerOf } from './tasks';
import type { Outcome } from './work';

export interface Batch {
  jobs: Job[];
  call: Call;
}

export default async function runBatch({ jobs, call }: Batch): Promise<Outcome[]> {
  const perform = await performerOf(call);
  const outcomes: Outcome[] = [];
  for (const job of jobs) outcomes.push(await perform(job));
  return outcomes;
}
