import { createLogUpdate } from 'log-update';

const BAR_WIDTH = 30;
const MILLISECONDS_PER_FRAME = 100;

/** A bar on the last line of a terminal. A run that is over within one frame never shows it. */
export class Progress {
  private readonly draw: ReturnType<typeof createLogUpdate>;
  private drawnAt = performance.now();
  private isShown = false;

  constructor(
    stream: NodeJS.WritableStream,
    private readonly total: number,
  ) {
    this.draw = createLogUpdate(stream, { showCursor: true });
  }

  update(done: number): void {
    if (performance.now() - this.drawnAt < MILLISECONDS_PER_FRAME) return;
    this.drawnAt = performance.now();
    this.isShown = true;
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / this.total)).padEnd(BAR_WIDTH, '░');
    this.draw(`${bar} ${done}/${this.total}`);
  }

  /** Makes way for other text. */
  clear(): void {
    if (this.isShown) this.draw.clear();
    this.isShown = false;
  }
}
