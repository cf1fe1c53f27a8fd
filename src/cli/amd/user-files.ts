// Takes the lines of an analysis, which may be those of a text that was put together, back to the user's files.
import type { Analysis, Placed } from '../../amd/analysis';
import { linesIn, type Traced } from '../../project/traced';
import { Lines } from '../../text/lines';

/** A line of a file. The input itself has no `file`. */
export interface FileLine {
  file?: string;
  line: number;
}

export const lineOf = ({ line, origin }: Placed): FileLine => origin ?? { line };

export class UserFiles {
  private readonly texts = new Map<string | undefined, string | undefined>();
  private readonly lines = new Map<string | undefined, Lines>();
  private readonly whole: Lines;

  /** SPIR-V has no `traced`, and its files are not read: what lies at their paths today may be another text. */
  constructor(
    readonly inputName: string,
    analyses: readonly Analysis[],
    private readonly traced?: Traced,
    private readonly readIncluded?: (name: string) => string,
  ) {
    this.whole = new Lines(traced?.text ?? '');
    for (const { file, text } of analyses.flatMap(({ pressure }) => pressure.files))
      if (text !== undefined) this.texts.set(file, text);
  }

  locate({ file, line }: FileLine): FileLine {
    const { traced, whole } = this;
    if (!traced || line === 0 || file !== undefined) return { file, line };
    const place = traced.placeAt(whole.offsetOf(line, 1 + Math.max(0, whole.text(line).search(/\S/))));
    const name = place.file.name === this.inputName ? undefined : place.file.name;
    this.texts.set(name, place.file.text);
    return { file: name, line: linesIn(place.file).span(place.offset, place.offset).line };
  }

  /** Of a file that `locate` has given. */
  textOf(file: string | undefined): string | undefined {
    if (!this.texts.has(file) && this.traced && file !== undefined) this.texts.set(file, this.readIncluded?.(file));
    return this.texts.get(file);
  }

  /** The text of a line that `locate` has given, if it is known. */
  quote({ file, line }: FileLine): string | undefined {
    const text = this.textOf(file);
    if (text === undefined || line === 0) return undefined;
    const lines = this.lines.get(file) ?? new Lines(text);
    this.lines.set(file, lines);
    return line <= lines.span(text.length, text.length).line ? lines.text(line) : undefined;
  }
}
