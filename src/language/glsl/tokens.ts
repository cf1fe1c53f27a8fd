// The tokens that the parser saw. Those that a macro made all have the place of its invocation.
import { TokenField, TokenSort } from '../../../assembly/shared/glsl-notes';
import { File } from '../../glsl/sources';
import type { Range } from '../answers';

export class Tokens {
  readonly count: number;
  /** It knows where the line continuations were, which the core never saw. */
  private readonly file: File;
  /** For each token, the first of its statement. */
  private readonly statements: Int32Array;

  constructor(
    private readonly rows: Int32Array,
    private readonly names: string[],
    private readonly source: string,
  ) {
    this.count = rows.length / TokenField.Size;
    this.file = new File('', source, 0);
    this.statements = new Int32Array(this.count);
    for (let token = 1; token < this.count; token++) {
      const last = this.nameOf(token - 1);
      const isFirst =
        last === ';' || last === '{' || last === '}' || (last === '(' && this.nameOf(token - 2) === 'for');
      this.statements[token] = isFirst ? token : this.statements[token - 1];
    }
  }

  nameOf(token: number): string {
    return this.names[this.rows[token * TokenField.Size + TokenField.Name]] ?? '';
  }

  sortOf(token: number): TokenSort {
    return this.rows[token * TokenField.Size + TokenField.Sort];
  }

  rangeOf(first: number, last = first): Range {
    const position = (token: number, field: TokenField) =>
      this.rows[Math.min(token, this.count - 1) * TokenField.Size + field];
    const offset = (at: number) => Math.min(this.file.offsetOf(at), this.source.length);
    const start = offset(position(first, TokenField.Start));
    return { start, end: Math.max(start, offset(position(last, TokenField.End) - 1) + 1) };
  }

  /** Whether the text has this very token at its place. */
  isWritten(token: number): boolean {
    const { start, end } = this.rangeOf(token);
    return end - start === this.nameOf(token).length && this.source.startsWith(this.nameOf(token), start);
  }

  statementOf(token: number): number {
    return this.statements[token];
  }

  /** Those that start the statement of a token, with a space after each. */
  qualifiersBefore(token: number): string {
    let text = '';
    for (let at = this.statements[token], depth = 0; at < token; at++) {
      const name = this.nameOf(at);
      const opens = name === '(' && this.nameOf(at - 1) === 'layout';
      if (depth === 0 && !opens && this.sortOf(at) !== TokenSort.Keyword) break;
      depth += +(name === '(') - +(name === ')');
      text += `${name} `;
    }
    return text.replace(/ (?=[(),])|(?<=\() /g, '');
  }
}
