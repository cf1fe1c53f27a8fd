import { counted } from '../text/words';
import { Status } from './status';
import type { Outcome } from './work';

/** Adds up a run. */
export class Summary {
  files = 0;
  uncheckedLiterals = 0;
  status = Status.Success;
  private failures = 0;
  private read = 0;
  private written = 0;
  private readonly startedAt = performance.now();

  add({ status, bytes, uncheckedLiterals = 0 }: Outcome): void {
    this.files++;
    this.uncheckedLiterals += uncheckedLiterals;
    if (status !== Status.Success) this.failures++;
    this.status = Math.max(this.status, status);
    this.read += bytes?.read ?? 0;
    this.written += bytes?.written ?? 0;
  }

  /** The time is for a terminal only, so that the logs of two runs can be compared. */
  line(showsTime: boolean): string {
    const files = counted(this.files, 'file');
    const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;
    const parts = [this.failures > 0 ? `${this.failures} of ${files} failed` : `${files} done`];
    if (this.uncheckedLiterals > 0) parts.push(`${counted(this.uncheckedLiterals, 'literal')} left unchecked`);
    if (this.read > 0) parts.push(`${kilobytes(this.read)} -> ${kilobytes(this.written)}`);
    if (showsTime) parts.push(`${((performance.now() - this.startedAt) / 1000).toFixed(2)} s`);
    return `sinter: ${parts.join(', ')}\n`;
  }
}
