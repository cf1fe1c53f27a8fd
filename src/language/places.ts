// Goes between the positions of an assembled text and the places in its files.
import type { Traced } from '../project/traced';
import type { Location, Range } from './answers';

/** A stretch of the text that is a stretch of one file. */
interface Run extends Range {
  file: string;
  offset: number;
}

export class Places {
  private runs?: Run[];

  constructor(private readonly text: Traced) {}

  /** Nothing for what the host adds, and for a range that does not lie in one file. */
  locate({ start, end }: Range): Location | undefined {
    const [first, last] = [this.text.placeAt(start), this.text.placeAt(Math.max(start, end - 1))];
    if (first.file.isHosts || first.file.name !== last.file.name || last.offset < first.offset) return undefined;
    return { file: first.file.name, start: first.offset, end: last.offset + +(end > start) };
  }

  /** The same for a word, which its file must spell just so. A preprocessor may have made it. */
  locateWord({ start, end }: Range): Location | undefined {
    const { file, offset } = this.text.placeAt(start);
    const isThere = !file.isHosts && file.text.startsWith(this.text.text.slice(start, end), offset);
    return isThere ? { file: file.name, start: offset, end: offset + end - start } : undefined;
  }

  /** Where a place in a file first comes in the text. */
  positionOf(file: string, offset: number): number | undefined {
    this.runs ??= this.runsIn(0, this.text.text.length + 1, []);
    const holding = (at: number) =>
      this.runs?.find((run) => run.file === file && run.offset <= at && at < run.offset + run.end - run.start);
    // A cursor belongs to the character before it.
    const run = holding(offset - 1) ?? holding(offset);
    return run && Math.min(run.start + offset - run.offset, this.text.text.length);
  }

  /** A traced text only answers for one position, so it is halved until the ends of each part agree. */
  private runsIn(start: number, end: number, runs: Run[]): Run[] {
    const middle = (start + end) >> 1;
    const { file, offset } = this.text.placeAt(start);
    const follows = (position: number) => {
      const place = this.text.placeAt(position);
      return place.file.name === file.name && place.offset - offset === position - start;
    };
    if (!follows(end - 1) || !follows(middle)) return this.runsIn(middle, end, this.runsIn(start, middle, runs));
    const last = runs.at(-1);
    if (last?.file === file.name && last.offset + start - last.start === offset) last.end = end;
    else runs.push({ start, end, file: file.name, offset });
    return runs;
  }
}
