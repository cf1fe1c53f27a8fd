import type { Shader } from './keeping/history';
import { failedReport, type Report } from './report';
import { startWorker } from './start-worker';

const TIME_LIMIT_SECONDS = 20;
/** An overtaken compile is stopped once it has run this long. Sooner would not pay for a new Worker. */
const PATIENCE_MS = 2000;

/** Compiles in a Worker, one state at a time. Of those that arrive meanwhile, only the last is kept. */
export class Compiler {
  private worker?: Worker;
  private isRunning = false;
  private waiting?: Shader;
  private deadline?: ReturnType<typeof setTimeout>;
  private patience?: ReturnType<typeof setTimeout>;

  constructor(private readonly onReport: (report: Report, shader: Shader) => void) {}

  request(shader: Shader): void {
    if (this.isRunning) this.waiting = shader;
    else this.start(shader);
  }

  private start(shader: Shader): void {
    const finish = (report: Report) => {
      this.onReport(report, shader);
      this.startNext();
    };
    const abandon = (reason: string) => {
      this.dropWorker();
      finish(failedReport(shader.state.source, reason));
    };
    this.isRunning = true;
    this.worker ??= startWorker();
    this.worker.onmessage = ({ data }) => {
      if (data !== 'started') return finish(data);
      // Only from now, since a slow network may take longer than this to bring the Worker.
      this.deadline = setTimeout(abandon, TIME_LIMIT_SECONDS * 1000, `Stopped after ${TIME_LIMIT_SECONDS} seconds.`);
      this.patience = setInterval(() => this.giveWay(), PATIENCE_MS);
    };
    this.worker.onerror = ({ message }) => abandon(message ?? 'The compiler could not be loaded.');
    this.worker.postMessage({ compile: shader.state });
  }

  private giveWay(): void {
    if (!this.waiting) return;
    this.dropWorker();
    this.startNext();
  }

  private dropWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private startNext(): void {
    const next = this.waiting;
    clearTimeout(this.deadline);
    clearInterval(this.patience);
    this.isRunning = false;
    this.waiting = undefined;
    if (next) this.start(next);
  }
}
