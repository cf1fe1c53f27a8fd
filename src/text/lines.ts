import type { Span } from './diagnostic';

/** WGSL's line breaks, which include those of the other languages. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;
const RARE_BREAKS = '\v\f\r\u0085\u2028\u2029';

/** How many of the ascending numbers are at most `limit`. */
export function countUpTo(numbers: readonly number[], limit: number): number {
  let count = 0;
  for (let last = numbers.length; count < last; ) {
    const middle = (count + last) >> 1;
    if (numbers[middle] <= limit) count = middle + 1;
    else last = middle;
  }
  return count;
}

/** Gives a range of a source its line and column. */
export type Locator = Pick<Lines, 'span'>;

/** Finds lines and columns. Only a diagnostic or a source map pays for the table, on its first question. */
export class Lines {
  private lineStarts: number[] | undefined = undefined;

  constructor(private readonly source: string) {}

  span(start: number, end: number): Span {
    const starts = this.starts();
    const line = countUpTo(starts, start) || 1;
    return { start, end, line, column: start - starts[line - 1] + 1 };
  }

  /** Lines and columns count from 1. */
  offsetOf(line: number, column: number): number {
    return this.starts()[line - 1] + column - 1;
  }

  /** The text of a line, counted from 1, without its line break. */
  text(line: number): string {
    const starts = this.starts();
    return this.source.slice(starts[line - 1], starts[line]).replace(LINE_BREAK, '');
  }

  private starts(): number[] {
    if (!this.lineStarts) {
      const { source } = this;
      this.lineStarts = [0];
      // A search for one character is several times as quick as the pattern.
      if ([...RARE_BREAKS].some((mark) => source.includes(mark)))
        while (LINE_BREAK.test(source)) this.lineStarts.push(LINE_BREAK.lastIndex);
      else for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
    }
    return this.lineStarts;
  }
}
