// Macro expansion, by C's rules. Each token of an expansion has the place of the outermost invocation.
import { MAX_MACRO_DEPTH, MAX_TOKENS } from '../../../../assembly/shared/limits';
import type { SymbolId, Symbols } from '../../../text/symbols';
import type { Code } from '../codes';
import type { Sources } from '../sources';
import { Mark, SPELLINGS, Token } from '../tokens';

export interface Macro {
  /** Absent for a macro that takes no parentheses. */
  parameters: SymbolId[] | undefined;
  body: number[] | (() => number[]);
  isPredefined: boolean;
  isExpanding: boolean;
}

/** Tokens that come before the rest of the source. Those of no macro are an argument, which nothing follows. */
interface Expansion {
  macro: Macro | undefined;
  tokens: readonly number[];
  at: number;
}

const NO_TOKEN = -1;

export abstract class Expander {
  /** The positions at which the last token starts and ends. */
  start = 0;
  end = 0;
  /** By symbol. */
  private readonly macros: (Macro | undefined)[] = [];
  private readonly expansions: Expansion[] = [];
  private expandedTokens = 0;
  private ahead = NO_TOKEN;
  private aheadStart = 0;
  private aheadEnd = 0;

  constructor(
    readonly sources: Sources,
    public symbols: Symbols,
  ) {}

  /** The next token of the source, with `start` and `end` set. */
  protected abstract scan(): number;

  get isExpanding(): boolean {
    return this.expansions.length > 0;
  }

  macroOf(token: number): Macro | undefined {
    return token < this.macros.length ? this.macros[token] : undefined;
  }

  setMacro(name: SymbolId, macro: Macro | undefined): void {
    while (this.macros.length <= name) this.macros.push(undefined);
    this.macros[name] = macro;
  }

  textOf(token: number): string {
    return this.symbols.names[token & Mark.SymbolMask];
  }

  /** For messages. */
  quote(token: number): string {
    return token <= Token.Invalid ? SPELLINGS[token] : `'${this.textOf(token)}'`;
  }

  fail(code: Code, message: string): never {
    return this.sources.fail(code, this.start, this.end, message);
  }

  /** The next token that is no macro. */
  next(): number {
    for (;;) {
      const token = this.nextUnexpanded();
      const macro = this.macroOf(token);
      if (macro === undefined) return token;
      if (macro.isExpanding) return token | Mark.Spent;
      if (macro.parameters && !this.takeParenthesis()) return token;
      const tokens = this.substitute(macro, macro.parameters ? this.readArguments(token, macro.parameters.length) : []);
      this.push(macro, tokens);
      macro.isExpanding = true;
    }
  }

  nextUnexpanded(): number {
    const { ahead, expansions } = this;
    if (ahead !== NO_TOKEN) {
      this.ahead = NO_TOKEN;
      this.start = this.aheadStart;
      this.end = this.aheadEnd;
      return ahead;
    }
    while (expansions.length > 0) {
      const top = expansions[expansions.length - 1];
      if (top.at < top.tokens.length) return top.tokens[top.at++];
      if (!top.macro) return Token.End;
      top.macro.isExpanding = false;
      expansions.pop();
    }
    return this.scan();
  }

  private takeParenthesis(): boolean {
    const { start, end } = this;
    const token = this.nextUnexpanded();
    if (token !== Token.LeftParen) {
      this.ahead = token;
      this.aheadStart = this.start;
      this.aheadEnd = this.end;
    }
    this.start = start;
    this.end = end;
    return token === Token.LeftParen;
  }

  private readArguments(name: SymbolId, expected: number): number[][] {
    const { start } = this;
    const all: number[][] = [[]];
    for (let depth = 0; ; ) {
      const token = this.nextUnexpanded();
      this.start = start;
      if (token === Token.End) this.fail('invalid-macro', `the arguments of ${this.quote(name)} never end`);
      if (token === Token.LeftParen) depth++;
      if (token === Token.RightParen && depth-- === 0) break;
      if (token === Token.Comma && depth === 0) all.push([]);
      else all[all.length - 1].push(this.macroOf(token)?.isExpanding ? token | Mark.Spent : token);
      this.spend(1);
    }
    const count = expected === 0 && all[0].length === 0 ? all.length - 1 : all.length;
    if (count !== expected) this.fail('invalid-macro', `${this.quote(name)} takes ${expected} arguments, not ${count}`);
    return all;
  }

  private substitute({ body }: Macro, written: readonly number[][]): readonly number[] {
    if (typeof body === 'function') return body();
    if (written.length === 0 && !body.includes(Token.HashHash)) return body;
    const expanded: number[][] = [];
    const result: number[] = [];
    // Where the operand before a `##` starts. It may be empty.
    let operand = 0;
    body.forEach((token, i) => {
      if (token === Token.HashHash) return;
      const joins = i > 0 && body[i - 1] === Token.HashHash;
      const seam = result.length;
      if (token & Mark.Parameter) {
        const index = token & Mark.SymbolMask;
        const isPasted = joins || body.at(i + 1) === Token.HashHash;
        if (!isPasted) expanded[index] ??= this.expandArgument(written[index]);
        const argument = isPasted ? written[index] : expanded[index];
        this.spend(argument.length);
        for (const part of argument) result.push(part);
      } else result.push(token);
      if (!joins) operand = seam;
      else if (operand < seam && seam < result.length)
        result.splice(seam - 1, 2, this.paste(result[seam - 1], result[seam]));
    });
    return result;
  }

  private expandArgument(tokens: number[]): number[] {
    if (!tokens.some((token) => this.macroOf(token))) return tokens;
    const result: number[] = [];
    this.push(undefined, tokens);
    for (let token = this.next(); token !== Token.End; token = this.next()) result.push(token);
    this.expansions.pop();
    return result;
  }

  private paste(left: number, right: number): number {
    const text = this.textOf(left) + this.textOf(right);
    this.spend(text.length);
    if (/^\.?\d[\w.]*$/.test(text)) return Mark.Number | this.symbols.add(text);
    if (/^\w+$/.test(text) || SPELLINGS.includes(text)) return this.symbols.add(text);
    return this.fail('invalid-macro', `joining ${this.quote(left)} and ${this.quote(right)} gives no token`);
  }

  private push(macro: Macro | undefined, tokens: readonly number[]): void {
    if (this.expansions.length === MAX_MACRO_DEPTH) this.fail('limit', `macros nest more than ${MAX_MACRO_DEPTH} deep`);
    this.spend(tokens.length + 1);
    this.expansions.push({ macro, tokens, at: 0 });
  }

  private spend(tokens: number): void {
    this.expandedTokens += tokens;
    if (this.expandedTokens > MAX_TOKENS) this.fail('limit', `macros expand to over ${MAX_TOKENS} tokens`);
  }
}
