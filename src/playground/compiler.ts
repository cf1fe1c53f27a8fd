import { failedReport, type Report } from './report';
import type { State } from './state';

const TIME_LIMIT_SECONDS = 20;

/** Compiles in a Worker, one state at a time. Of those that arrive meanwhile, only the last is kept. */
export class Compiler {
  private worker?: Worker;
  private waiting?: State;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(private readonly onReport: (report: Report, state: State) => void) {}

  request(state: State): void {
    if (this.deadline === undefined) this.start(state);
    else this.waiting = state;
  }

  private start(state: State): void {
    const abandon = (reason: string) => {
      this.worker?.terminate();
      this.worker = undefined;
      this.finish(failedReport(state.source, reason), state);
    };
    this.worker ??= new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
    this.worker.onmessage = ({ data }) => this.finish(data, state);
    this.worker.onerror = ({ message }) => abandon(message ?? 'The compiler could not be loaded.');
    this.deadline = setTimeout(abandon, TIME_LIMIT_SECONDS * 1000, `Stopped after ${TIME_LIMIT_SECONDS} seconds.`);
    this.worker.postMessage(state);
  }

  private finish(report: Report, state: State): void {
    const next = this.waiting;
    clearTimeout(this.deadline);
    this.deadline = this.waiting = undefined;
    this.onReport(report, state);
    if (next) this.start(next);
  }
}
