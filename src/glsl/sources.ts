// The texts that make up a shader. They share one range of positions, and each position leads back to the user's
// source: what was included, to its `#include`.
import { MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import type { Span } from '../text/diagnostic';
import { countUpTo, Lines } from '../text/lines';
import type { IncludeResolver } from '../text/source-options';

const CONTINUATION = /\\(?:\r\n?|\n)/g;

/** The range of the user's source that brought a file in. */
export type Origin = readonly [start: number, end: number];

/** The file in a resolver's answer, if it has found one. Throws for any other answer, such as a promise or a buffer. */
export function fileIn(answer: ReturnType<IncludeResolver>, path: string) {
  const file = typeof answer === 'string' ? { name: path, source: answer } : answer;
  if (file === undefined || file === null || typeof file.source === 'string') return file;
  throw new TypeError('include must return a string or { name, source }, and cannot be async');
}

export class File {
  /** Without its line continuations. */
  readonly text: string;
  private readonly lines: Lines;
  /** Where in `text` each continuation stood, and how much was removed up to there. */
  readonly cuts: number[] = [];
  private readonly removed = [0];

  constructor(
    readonly name: string,
    source: string,
    /** The position of its first character. */
    readonly base: number,
    readonly origin?: Origin,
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

export class Sources {
  readonly files: File[] = [];
  /** Of the user's source. */
  readonly lines: Lines;
  private readonly bases = [0];
  private length = 0;

  constructor(source: string) {
    this.lines = new Lines(source);
  }

  /** Gives nothing if the texts would be too long together. As in the core, one position parts each from the next. */
  add(name: string, source: string, origin?: Origin): File | undefined {
    if (this.length + source.length > MAX_SOURCE_LENGTH) return undefined;
    const file = new File(name, source, this.bases[this.files.length], origin);
    this.files.push(file);
    this.bases.push(file.base + file.text.length + 1);
    this.length += source.length + 1;
    return file;
  }

  fileAt(position: number): File {
    return this.files[countUpTo(this.bases, position) - 1];
  }

  /** The range of the user's source that some positions stand for. */
  originOf(start: number, end: number): Origin {
    const [first, last] = [this.fileAt(start), this.fileAt(end)];
    const from = first?.origin?.[0] ?? first?.offsetOf(start) ?? 0;
    return [from, Math.max(from, last?.origin?.[1] ?? (end && last.offsetOf(end - 1) + 1))];
  }

  span(start: number, end: number): Span {
    return this.lines.span(...this.originOf(start, end));
  }

  /** Both positions are in one file. */
  text(start: number, end: number): string {
    const { text, base } = this.fileAt(start);
    return text.slice(start - base, end - base);
  }
}
