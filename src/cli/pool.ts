import { Tinypool } from 'tinypool';
import type { Call } from './arguments';
import type { Job } from './outputs';
import type { Outcome } from './work';
import type { Batch } from './worker';

/** Enough files in one message that the main thread is nearly idle. */
const LARGEST_BATCH = 32;
/** How far the threads may run ahead of what has been printed. It bounds memory, and rides out a slow file. */
const BATCHES_PER_THREAD = 16;

/** Does the jobs on worker threads, and yields their outcomes in the order of the jobs. */
export async function* performInPool(jobs: Job[], call: Call, threads: number): AsyncGenerator<Outcome[]> {
  const pool = new Tinypool({
    filename: new URL('cli-worker.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    // A thread has its next batch at hand, and need not wait for the main thread to be scheduled.
    concurrentTasksPerWorker: 2,
  });
  const window = threads * BATCHES_PER_THREAD;
  const size = Math.min(LARGEST_BATCH, Math.ceil(jobs.length / window));
  // The paths and parts may be thousands, and a worker needs none.
  const sentCall = { ...call, paths: [], parts: undefined };
  const pending: Promise<Outcome[]>[] = [];
  try {
    for (let next = 0; next < jobs.length || pending.length > 0; pending.shift()) {
      for (; next < jobs.length && pending.length < window; next += size) {
        const outcomes = pool.run({ jobs: jobs.slice(next, next + size), call: sentCall } satisfies Batch);
        // A failure is thrown in its turn, below.
        outcomes.catch(() => {});
        pending.push(outcomes);
      }
      yield await pending[0];
    }
  } finally {
    await pool.destroy();
  }
}
