// The parser's place among the tokens, and its errors.
import { MAX_EXPRESSION_DEPTH } from '../../../../assembly/shared/limits';
import { type Details, resume } from '../../../text/reporter';
import type { Code } from '../codes';
import type { Preprocessor } from '../preprocess/preprocessor';
import type { Sources } from '../sources';
import { Mark, SPELLINGS, Token, type Tokens, vocabularyOf } from '../tokens';

export class Cursor {
  readonly tokens: Tokens;
  readonly sources: Sources;
  readonly names: readonly string[];
  /** The index and the kind of the next token. */
  at = 0;
  kind: Token;
  /** The first and last token of what is being checked, which errors and nodes take as their place. */
  from = 0;
  until = 0;
  private nesting = 0;
  private readonly kinds: readonly Token[];

  constructor(readonly preprocessor: Preprocessor) {
    const { tokens, sources, symbols, generation } = preprocessor;
    this.tokens = tokens;
    this.sources = sources;
    this.names = symbols.names;
    this.kinds = vocabularyOf(generation).kinds;
    this.kind = this.kindAt(0);
  }

  kindAt(index: number): Token {
    const token = this.tokens.at(index);
    return token < this.kinds.length ? this.kinds[token] : token & Mark.Number ? Token.Number : Token.Name;
  }

  symbolAt(index: number): number {
    return this.tokens.at(index) & Mark.SymbolMask;
  }

  textAt(index: number): string {
    return this.names[this.symbolAt(index)];
  }

  /** Gives the index of the token that it passes. */
  advance(): number {
    this.kind = this.kindAt(this.at + 1);
    return this.at++;
  }

  is(kind: Token): boolean {
    return this.kind === kind;
  }

  accept(kind: Token): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: Token): number {
    return this.kind === kind
      ? this.advance()
      : this.unexpected(kind === Token.Name ? 'a name' : `'${SPELLINGS[kind]}'`);
  }

  /** Takes the tokens from this one to the last that was read as what is being checked. */
  since(token: number): this {
    this.from = token;
    this.until = Math.max(token, this.at - 1);
    return this;
  }

  only(token: number): this {
    this.from = this.until = token;
    return this;
  }

  enter(): void {
    if (++this.nesting > MAX_EXPRESSION_DEPTH)
      this.only(this.at).fail('limit', `this nests more than ${MAX_EXPRESSION_DEPTH} deep`);
  }

  leave(): void {
    this.nesting--;
  }

  /** For a `catch`: goes on at the `closer` that ends the abandoned construct, which started at `start`. */
  recover(thrown: unknown, start: number, closer: Token): void {
    resume(thrown);
    this.nesting = 0;
    const failure = this.at;
    let depth = 0;
    for (this.at = start; ; this.at++) {
      this.kind = this.kindAt(this.at);
      if (depth === 0 && this.kind === closer && this.at >= failure) return;
      if (this.kind === Token.LeftBrace || this.kind === Token.LeftParen) depth++;
      if (this.kind === Token.RightBrace || this.kind === Token.RightParen) depth--;
      const endsBody = this.kind === Token.RightBrace && depth === 0 && this.kindAt(this.at + 1) !== closer;
      if (this.kind === Token.End || depth < 0 || endsBody) throw thrown;
    }
  }

  unexpected(wanted: string): never {
    const found = `'${this.textAt(this.at)}'`;
    this.only(this.at);
    if (this.kind === Token.Invalid) this.fail('invalid-character', 'GLSL has no use for this character');
    if (this.kind === Token.Reserved) this.fail('reserved-word', `${found} is a reserved word in this version of GLSL`);
    if (this.kind === Token.Unsupported) this.fail('unsupported', `${found} is not supported`);
    return this.fail('syntax', `expected ${wanted}, but found ${this.kind === Token.End ? 'the end' : found}`);
  }

  warn(code: Code, message: string, details?: Details): void {
    this.sources.report('warning', code, this.tokens.start(this.from), this.tokens.end(this.until), message, details);
  }

  /** Notes that compiled code would not be right for every device. */
  obstruct(message: string): void {
    this.preprocessor.obstruct(message, this.tokens.start(this.from), this.tokens.end(this.until));
  }

  error(code: Code, message: string, details?: Details): void {
    this.sources.report('error', code, this.tokens.start(this.from), this.tokens.end(this.until), message, details);
  }

  /** Reports an error and abandons the statement. */
  fail(code: Code, message: string, details?: Details): never {
    return this.sources.fail(code, this.tokens.start(this.from), this.tokens.end(this.until), message, details);
  }

  related(token: number, message: string): Details {
    const { sources, tokens } = this;
    const span = sources.reporter.lines.span(sources.startOf(tokens.start(token)), sources.endOf(tokens.end(token)));
    return { related: [{ span, message }] };
  }
}
