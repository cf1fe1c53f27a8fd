import type { CostWorker } from '../host';
import type { Job, Outcome } from './jobs';

/** Gives the worker one job at a time. The core cannot be interrupted, so a job is cancelled by ending its worker. */
export class Queue {
  private worker?: CostWorker;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly start: () => CostWorker) {}

  /** Gives nothing if the signal is aborted first. */
  run(job: Job, signal: AbortSignal): Promise<Outcome | undefined> {
    const outcome = this.last.then(() => (signal.aborted ? undefined : this.runNow(job, signal)));
    this.last = outcome;
    return outcome;
  }

  private async runNow(job: Job, signal: AbortSignal): Promise<Outcome | undefined> {
    let cancel = () => {};
    const cancelled = new Promise<undefined>((resolve) => {
      cancel = () => resolve(undefined);
    });
    signal.addEventListener('abort', cancel);
    try {
      this.worker ??= this.start();
      const outcome = await Promise.race([this.worker.run(job), cancelled]);
      if (!outcome) this.stop();
      return outcome;
    } catch (error) {
      this.stop();
      return { failure: (error as Error).message };
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  stop(): void {
    this.worker?.stop();
    this.worker = undefined;
  }
}
