// The texts that make up a shader. They share one range of positions, and each position leads back to the user's
// source: what was included, to its `#include`.
import { MAX_SOURCE_LENGTH } from '../../../assembly/shared/limits';
import type { Severity } from '../../text/diagnostic';
import { Lines } from '../../text/lines';
import { ABANDON, type Details, Reporter, STOP } from '../../text/reporter';
import type { Code } from './codes';

const CONTINUATION = /\\(?:\r\n?|\n)/g;

export class File {
  /** Without its line continuations. */
  readonly text: string;
  /** What `#line` has added to line numbers, and its number for the file. */
  lineShift = 0;
  number = 0;
  private readonly lines: Lines;
  /** Where in `text` each continuation stood, and how much was removed up to there. */
  private readonly cuts: number[] = [];
  private readonly removed = [0];

  constructor(
    readonly name: string,
    source: string,
    /** The position of its first character. */
    readonly base: number,
    /** The range of the user's source that brought it in. */
    readonly origin?: readonly [number, number],
  ) {
    this.lines = new Lines(source);
    this.text = source;
    if (!source.includes('\\')) return;
    this.text = source.replace(CONTINUATION, (cut, at) => {
      const before = this.removed[this.cuts.length];
      this.cuts.push(at - before);
      this.removed.push(before + cut.length);
      return '';
    });
  }

  /** A position as an offset into the text as it was written. */
  offsetOf(position: number): number {
    const at = position - this.base;
    return this.cuts.length === 0 ? at : at + this.removed[countUpTo(this.cuts, at)];
  }

  lineOf(position: number): number {
    return this.lineAt(this.offsetOf(position));
  }

  lineAt(offset: number): number {
    return this.lines.span(offset, 0).line;
  }
}

/** How many of the ascending numbers are at most `limit`. */
function countUpTo(numbers: readonly number[], limit: number): number {
  let count = 0;
  for (let last = numbers.length; count < last; ) {
    const middle = (count + last) >> 1;
    if (numbers[middle] <= limit) count = middle + 1;
    else last = middle;
  }
  return count;
}

export class Sources {
  readonly reporter: Reporter<Code>;
  readonly files: File[] = [];
  private readonly bases: number[] = [];
  private length = 0;

  constructor(source: string) {
    this.reporter = new Reporter(source);
  }

  add(name: string, source: string, origin?: readonly [number, number]): File {
    if (this.length + source.length > MAX_SOURCE_LENGTH)
      this.reporter.stop('limit', ...(origin ?? [0, 0]), `the source is over ${MAX_SOURCE_LENGTH} characters`);
    const file = new File(name, source, this.length, origin);
    this.files.push(file);
    this.bases.push(file.base);
    this.length += source.length + 1;
    return file;
  }

  /** Where in the user's source a range starts, given its first position. */
  startOf(position: number): number {
    const file = this.fileAt(position);
    return file.origin ? file.origin[0] : file.offsetOf(position);
  }

  endOf(position: number): number {
    const file = this.fileAt(position);
    return file.origin ? file.origin[1] : position && file.offsetOf(position - 1) + 1;
  }

  report(severity: Severity, code: Code, start: number, end: number, message: string, details?: Details): void {
    const file = this.fileAt(start);
    const place = file.origin ? `${file.name}:${file.lineOf(start)}: ` : '';
    const from = this.startOf(start);
    this.reporter.report(severity, code, from, Math.max(from, this.endOf(end)), place + message, details);
  }

  /** Reports an error and abandons the construct. */
  fail(code: Code, start: number, end: number, message: string, details?: Details): never {
    this.report('error', code, start, end, message, details);
    throw code === 'limit' || code === 'syntax' ? STOP : ABANDON;
  }

  private fileAt(position: number): File {
    return this.files.length === 1 ? this.files[0] : this.files[countUpTo(this.bases, position) - 1];
  }
}
