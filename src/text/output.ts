// Text under construction. Writers mention identifiers rather than spell them, and say where scopes open and close,
// so that names can be chosen afterwards by code that knows neither the IR nor the language.

const NEVER = 2 ** 30 - 1;

export const enum ScopeKind {
  Block,
  /** May run again after its last line. */
  Loop,
  /** May be entered without passing the declarations that precede it. */
  Sealed,
}

/** Positions, here and in `Identifier`, count the mentions so far. */
export class Scope {
  end = 0;
  readonly isWithinSealed: boolean;

  constructor(
    readonly kind: ScopeKind,
    readonly parent: Scope | undefined,
  ) {
    this.isWithinSealed = kind === ScopeKind.Sealed || parent?.isWithinSealed === true;
  }
}

export class Identifier {
  /** Empty until it is named. One that stays so leaves its mentions as they were written. */
  name = '';
  mentions = 0;
  /** Absent at module level. */
  scope: Scope | undefined = undefined;
  /** Where it comes into scope. */
  start = 0;
  /** From where it hides others of its name. */
  hidesFrom = 0;
  mayBeHidden = true;
  /** The last position at which its value may be needed, unless `lastLoop` runs on from there. */
  lastMention = 0;
  lastLoop: Scope | undefined = undefined;
  /** While names are chosen, the first mention that has not been passed. */
  nextMention = NEVER;
  /** The variable that it has given way to. */
  replacement: Identifier | undefined = undefined;

  /** `hint` is the source's name, or ''. */
  constructor(readonly hint: string) {}
}

const isWordCharacter = (code: number): boolean =>
  (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122) || code === 95 || code > 127;

/** Whether two tokens would read as something else without a space between them. */
export function wouldFuse(left: string, right: string): boolean {
  const last = left.length - 1;
  if (isWordCharacter(left.charCodeAt(last))) return isWordCharacter(right.charCodeAt(0));
  return /^(--|\+\+|&&|\|\||\/[/*]|<<|>>|->|[-+*/%&|^<>=!]=)$/.test(left[last] + right[0]);
}

export class Output {
  readonly pieces: string[] = [];
  /** Every mention of an identifier, in order, and the piece that stands for it. */
  readonly mentioned: Identifier[] = [];
  readonly mentionPieces: number[] = [];
  /** Those declared in a scope, in order. */
  readonly locals: Identifier[] = [];
  /** The language's own names that the text relies on. No declaration may hide them. */
  readonly predeclared = new Set<string>();
  /** Pairs of a piece and the node that it begins. */
  readonly origins: number[] = [];
  /** Pairs of a piece and the span of the source that it repeats. */
  readonly quotations: number[] = [];

  private scope: Scope | undefined = undefined;
  private indentation = '\n';
  private readonly gaps: number[] = [];
  private readonly sections = [0];

  constructor(
    readonly compact: boolean,
    private readonly tracksOrigins: boolean,
  ) {}

  /** Returns the piece, for a caller that may want to rewrite it. */
  text(text: string): number {
    return this.pieces.push(text) - 1;
  }

  /** Punctuation whose surrounding spaces are only for the eye. */
  spaced(text: string): void {
    this.pieces.push(this.compact ? text.trim() : text);
  }

  /** A space that compact text keeps only if the tokens on either side need it. */
  gap(): void {
    if (this.compact) this.gaps.push(this.pieces.length);
    this.pieces.push(' ');
  }

  keyword(keyword: string): void {
    this.pieces.push(keyword);
    this.gap();
  }

  word(predeclared: string): void {
    this.predeclared.add(predeclared);
    this.pieces.push(predeclared);
  }

  /** Text that has spaces only for the eye. */
  loose(text: string): void {
    this.pieces.push(this.compact ? text.replaceAll(' ', '') : text);
  }

  line(): void {
    if (!this.compact) this.pieces.push(this.indentation);
  }

  indent(): void {
    if (!this.compact) this.indentation += '  ';
  }

  outdent(): void {
    if (!this.compact) this.indentation = this.indentation.slice(0, -2);
  }

  braces(writeInside: () => void): void {
    const opening = this.pieces.length;
    this.spaced(' {');
    this.indent();
    writeInside();
    this.outdent();
    if (this.pieces.length > opening + 1) this.line();
    this.text('}');
  }

  /** What follows comes from this node. */
  origin(node: number): void {
    if (this.tracksOrigins) this.origins.push(this.pieces.length, node);
  }

  quote(text: string, span: number): void {
    this.quotations.push(this.text(text), span);
  }

  mention(identifier: Identifier, unnamed = ''): void {
    identifier.mentions++;
    identifier.lastMention = this.mentioned.push(identifier);
    this.mentionPieces.push(this.text(unnamed));
    if (!identifier.scope) return;
    for (let scope = this.scope; scope && scope !== identifier.scope; scope = scope.parent) {
      if (scope.kind === ScopeKind.Loop) identifier.lastLoop = scope;
    }
  }

  /** Brings an identifier, which has just been mentioned, into the current scope. */
  declare(identifier: Identifier, hidesFrom = this.mentioned.length): void {
    identifier.hidesFrom = hidesFrom;
    identifier.scope = this.scope;
    identifier.start = this.mentioned.length;
    this.locals.push(identifier);
  }

  openScope(kind: ScopeKind): void {
    this.scope = new Scope(kind, this.scope);
  }

  closeScope(): void {
    const scope = this.scope as Scope;
    scope.end = this.mentioned.length;
    this.scope = scope.parent;
  }

  /**
   * Text that goes before all that is written so far: a writer learns what to declare by writing what uses it.
   * Readable text starts each line with its line break, and ends each section with an empty line.
   */
  section(write: () => void): void {
    const start = this.pieces.length;
    this.sections.push(start);
    write();
    if (this.pieces.length > start) this.line();
  }

  /** The ranges of pieces, in the order of the text. */
  ranges(): [start: number, end: number][] {
    const { sections, pieces } = this;
    return sections.map((start, i): [number, number] => [start, sections[i + 1] ?? pieces.length]).reverse();
  }

  /** The text, once the identifiers have their names. */
  finish(): string {
    const { pieces, mentioned, mentionPieces } = this;
    for (let i = 0; i < mentioned.length; i++) {
      if (mentioned[i].name) pieces[mentionPieces[i]] = mentioned[i].name;
    }
    for (const gap of this.gaps) if (!wouldFuse(pieces[gap - 1], pieces[gap + 1])) pieces[gap] = '';
    const ranges = this.ranges().filter(([start, end]) => start < end);
    // Each line starts with its line break, and the first needs none.
    if (ranges.length > 0 && !this.compact) pieces[ranges[0][0]] = '';
    let text = '';
    for (const [start, end] of ranges) text += pieces.slice(start, end).join('');
    return text;
  }
}
