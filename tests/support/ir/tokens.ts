const TOKEN = /\n|;.*|->|-?0x[\da-f]+[iu]?|-?\d+(?:\.\d*)?(?:e[+-]?\d+)?[iufh]?|[%@]?[\p{XID_Continue}.]+|\S/giu;

/** A cursor over the tokens of the text form. */
export class Tokens {
  position = 0;
  private readonly texts: string[] = [];
  private readonly lines: number[] = [];

  constructor(text: string) {
    let line = 1;
    for (const [token] of text.matchAll(TOKEN)) {
      if (token === '\n') line++;
      else if (token[0] !== ';') {
        this.texts.push(token);
        this.lines.push(line);
      }
    }
  }

  /** '' at the end. */
  peek(): string {
    return this.texts[this.position] ?? '';
  }

  get startsLine(): boolean {
    return this.lines[this.position] !== this.lines[this.position - 1];
  }

  next(): string {
    if (this.position === this.texts.length) this.fail('the text ends too soon');
    return this.texts[this.position++];
  }

  accept(token: string): boolean {
    const matches = this.peek() === token;
    if (matches) this.position++;
    return matches;
  }

  expect(token: string): void {
    if (this.next() !== token) this.reject(`'${token}'`);
  }

  /** The next token's index among the names. */
  oneOf(names: readonly string[], what: string): number {
    const index = names.indexOf(this.next());
    return index < 0 ? this.reject(what) : index;
  }

  integer(): number {
    const value = Number(this.next());
    return Number.isInteger(value) ? value : this.reject('an integer');
  }

  /** One or more items between commas. */
  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  /** Any number of items between commas, and the bracket that closes them. */
  listUntil<T>(closer: string, item: () => T): T[] {
    const items = this.peek() === closer ? [] : this.list(item);
    this.expect(closer);
    return items;
  }

  /** Fails at the token just read. */
  reject(expected: string): never {
    this.fail(`expected ${expected}, found '${this.texts[this.position - 1]}'`);
  }

  fail(message: string): never {
    throw new SyntaxError(`line ${this.lines[this.position - 1] ?? 1}: ${message}`);
  }
}
