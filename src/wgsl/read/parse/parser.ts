// The parser's state: a cursor over the tokens, the tree so far, and the local names in scope.
import { MAX_BLOCK_DEPTH } from '../../../../assembly/shared/limits';
import type { Code, WgslReporter } from '../codes';
import { FIRST_IDENTIFIER } from './symbols';
import { spell, Token, type Tokens } from './tokens';
import { NONE, type Node, type Syntax, type Tree } from './tree';

export function reportRedeclaration(tree: Tree, reporter: WgslReporter, node: Node, earlier: Node): void {
  const span = reporter.lines.span(tree.starts[earlier], tree.ends[earlier]);
  reporter.report('error', 'redeclared', tree.starts[node], tree.ends[node], `'${tree.name(node)}' is declared twice`, {
    related: [{ span, message: 'first declared here' }],
  });
}

export class Parser {
  /** The index and kind of the next token. */
  at = 0;
  token: Token;
  expressionDepth = 0;
  blockDepth = 0;

  /** The local declaration that each symbol names here. */
  readonly locals: Int32Array;
  /** Each local in scope, followed by the one that it shadows. */
  private readonly shadows: Node[] = [];
  /** No local of the innermost scope is an earlier node than this. */
  private scopeStart = NONE;

  constructor(
    readonly tokens: Tokens,
    readonly tree: Tree,
    readonly reporter: WgslReporter,
  ) {
    this.token = tokens.kinds[0];
    this.locals = new Int32Array(tree.names.length);
  }

  /** Returns the index of the token passed. */
  advance(): number {
    this.token = this.tokens.kinds[this.at + 1];
    return this.at++;
  }

  /** A method, where the compiler would take `token` to be what it was last compared with. */
  sees(token: Token): boolean {
    return this.token === token;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  expect(token: Token): void {
    if (!this.accept(token)) this.expected(`'${spell(token)}'`);
  }

  expected(what: string, help?: string): never {
    const { starts, ends } = this.tokens;
    const text = this.tree.source.slice(starts[this.at], ends[this.at]);
    return this.fail('syntax', `expected ${what}, found ${text ? `'${text}'` : 'the end of the file'}`, help);
  }

  fail(code: Code, message: string, help?: string): never {
    return this.reporter.fail(code, this.tokens.starts[this.at], this.tokens.ends[this.at], message, { help });
  }

  exceed(what: string, limit: number): never {
    const { starts, ends } = this.tokens;
    return this.reporter.stop('limit', starts[this.at], ends[this.at], `${what} nest more than ${limit} deep`);
  }

  /** Returns the token's index. */
  identifier(): number {
    if (this.token !== Token.Identifier) this.expected('a name');
    const symbol = this.tokens.symbols[this.at];
    if (symbol < FIRST_IDENTIFIER) this.fail('reserved-word', `'${this.tree.names[symbol]}' is a reserved word`);
    return this.advance();
  }

  /** A node that spans from the token at index `from` to the last one passed. */
  add(kind: Syntax, from: number, data = 0, first = NONE, second = NONE): Node {
    return this.tree.add(kind, this.tokens.starts[from], this.tokens.ends[this.at - 1], data, first, second);
  }

  /** A node that has the span and symbol of the token at index `name`. */
  addNamed(kind: Syntax, name: number, first = NONE, second = NONE): Node {
    const { starts, ends, symbols } = this.tokens;
    return this.tree.add(kind, starts[name], ends[name], symbols[name], first, second);
  }

  /** Items between commas, up to and including `close`. Returns the head of their list. */
  list(close: Token, item: (parser: Parser) => Node, mayBeEmpty = false): Node {
    if (mayBeEmpty && this.accept(close)) return NONE;
    const head = item(this);
    for (let last = head; this.accept(Token.Comma) && this.token !== close; ) last = this.link(last, item(this));
    if (!this.accept(close)) this.expected(`',' or '${spell(close)}'`);
    return head;
  }

  /** Puts `node` after `last`, if there is one. */
  link(last: Node, node: Node): Node {
    if (last !== NONE) this.tree.next[last] = node;
    return node;
  }

  /** Returns the enclosing scope, for `closeScope`. */
  openScope(start = this.tree.count): Node {
    const outer = this.scopeStart;
    this.scopeStart = start;
    return outer;
  }

  /** Also closes any inner scope that a syntax error left open. */
  closeScope(start: Node, outer: Node): void {
    const { shadows } = this;
    while (shadows.length > 0 && shadows[shadows.length - 2] >= start) {
      const shadowed = shadows.pop() as Node;
      this.locals[this.tree.data[shadows.pop() as Node]] = shadowed;
    }
    this.scopeStart = outer;
  }

  declare(local: Node): Node {
    const symbol = this.tree.data[local];
    const shadowed = this.locals[symbol];
    if (shadowed >= this.scopeStart) reportRedeclaration(this.tree, this.reporter, local, shadowed);
    this.shadows.push(local, shadowed);
    this.locals[symbol] = local;
    return local;
  }

  openBrace(): void {
    if (this.blockDepth >= MAX_BLOCK_DEPTH) this.exceed('blocks', MAX_BLOCK_DEPTH);
    this.expect(Token.OpenBrace);
    this.blockDepth++;
  }

  /** After a syntax error, passes the rest of the statement or declaration that began at token `from`. */
  recover(from: number): void {
    const { kinds } = this.tokens;
    const isFor = kinds[from] === Token.For;
    const failed = this.at;
    let at = from;
    for (let depth = 0; kinds[at] !== Token.End; at++) {
      const kind = kinds[at];
      if (kind === Token.Fn && at > from && at >= failed) break;
      if (kind === Token.OpenBrace) depth++;
      if (kind === Token.CloseBrace && --depth < 0 && at > from) break;
      const ends = kind === Token.CloseBrace ? kinds[at + 1] !== Token.Else : kind === Token.Semicolon && !isFor;
      if (ends && depth <= 0 && at >= failed) {
        at++;
        break;
      }
    }
    this.at = at;
    this.token = kinds[at];
    this.expressionDepth = 0;
  }
}
