/** Adds up the time of each phase and pass. */
export class Timings {
  private readonly totals = new Map<string, { runs: number; milliseconds: number }>();

  add(name: string, milliseconds: number): void {
    const total = this.totals.get(name) ?? { runs: 0, milliseconds: 0 };
    this.totals.set(name, { runs: total.runs + 1, milliseconds: total.milliseconds + milliseconds });
  }

  /** The slowest first. */
  table(): string {
    const rows = [...this.totals].sort(([, a], [, b]) => b.milliseconds - a.milliseconds);
    const sum = rows.reduce((sum, [, { milliseconds }]) => sum + milliseconds, 0);
    const line = (name: string, ...cells: string[]): string =>
      `${name.padEnd(28)}${cells.map((cell) => cell.padStart(10)).join('')}\n`;
    const lines = rows.map(([name, { runs, milliseconds }]) =>
      line(name, `${runs}`, milliseconds.toFixed(2), `${((100 * milliseconds) / sum).toFixed(1)}%`),
    );
    return line('phase or pass', 'runs', 'ms', 'share') + lines.join('') + line('total', '', sum.toFixed(2));
  }
}
