// Makes symbols of the checker's notes: see assembly/shared/glsl-notes.ts.
import { EntityField, NOTE_WORDS, Note } from '../../../assembly/shared/glsl-notes';
import { Kind, type Type } from '../../../assembly/shared/types';
import type { Core } from '../../core/binding';
import type { Range } from '../answers';
import { wordsFrom } from '../core';
import { type Binding, listAt, type Named, signatureOf } from '../symbols';
import type { Types } from '../types';
import { DIRECTIONS } from './builtins';
import { declared } from './reading';
import type { Tokens } from './tokens';

/** A binding, with the tokens for which it holds and the range of the block that it is in. */
export interface Scoped extends Binding {
  from: number;
  scope: Scope;
}

interface Scope extends Range {
  /** The first token after it. */
  to: number;
}

export class Declarations {
  /** By the token that declares or calls it. */
  readonly symbols = new Map<number, Named>();
  readonly typesOf = new Map<Named, Type>();
  /** By the token after a dot, the type before it. */
  readonly bases = new Map<number, Type>();
  /** By the name of a builtin that is called, the type that it gives. */
  readonly results = new Map<number, Type>();
  readonly bindings: Scoped[] = [];

  private readonly scopes: (Scope & { owner?: Named })[] = [{ start: 0, end: Infinity, to: Infinity }];
  /** By the token of the function's name. */
  private readonly parameters = new Map<number, Named[]>();
  /** By its name and the types of its parameters. */
  private readonly functions = new Map<string, Named>();
  private readonly overloads = new Map<string, Named[]>();
  /** By the token that follows its head. */
  private readonly heads = new Map<number, Named>();
  private readonly laidOut = new Set<Named>();
  private struct?: { symbol: Named; type: Type; qualifiers: string; end: number };

  constructor(
    private readonly core: Core,
    private readonly tokens: Tokens,
    private readonly types: Types,
  ) {
    const notes = wordsFrom(core, 'glslNotes');
    for (let at = 0; at < notes.length; at += NOTE_WORDS) {
      this.take(notes[at], notes[at + 1], notes[at + 2], notes[at + 3]);
      if (notes[at] === Note.Field && notes[at + NOTE_WORDS] !== Note.Field) this.finishStruct();
    }
  }

  private take(note: Note, token: number, a: number, b: number): void {
    const { tokens, scopes } = this;
    switch (note) {
      case Note.Opened: {
        const { start } = tokens.rangeOf(token);
        scopes.push({ start, end: Infinity, to: Infinity, owner: this.heads.get(token) });
        break;
      }
      case Note.Closed:
        this.close(token);
        break;
      case Note.Declared: {
        const symbol = this.symbols.get(token) ?? this.addVariable(token, a, b);
        const start = tokens.rangeOf(Math.max(token, b - 1)).end + 1;
        const scope = scopes.at(-1) as Scope;
        this.bindings.push({ name: symbol.name, symbol, start, end: Infinity, from: b, scope });
        break;
      }
      case Note.Parameter:
        this.addParameter(token, a, b);
        break;
      case Note.Head:
        this.addFunction(token, a, b);
        break;
      case Note.Struct:
        this.addStruct(token, a, b);
        break;
      case Note.Field: {
        const declaration = tokens.qualifiersBefore(token) + declared(tokens.nameOf(token), this.types.spell(a));
        this.struct?.symbol.members?.push(this.add(token, token, a, { kind: 'member', declaration, isGlobal: false }));
        break;
      }
      case Note.Selected:
        this.bases.set(token, a);
        break;
      default:
        if (this.symbols.has(b)) this.symbols.set(token, this.symbols.get(b) as Named);
        else if (b === 0) this.results.set(token, a);
    }
  }

  /** A block that lacks its brace goes on up to the next token. */
  private close(token: number): void {
    const scope = this.scopes.pop();
    if (!scope) return;
    const isClosed = /[;}]/.test(this.tokens.nameOf(token - 1));
    const last = this.tokens.rangeOf(token - 1);
    scope.to = token;
    scope.end =
      isClosed && (!scope.owner || this.isBalanced(scope, token)) ? last.start : this.tokens.rangeOf(token).start;
    if (token >= this.tokens.count - 1 && this.tokens.nameOf(token - 1) !== '}') scope.end = Infinity;
    if (scope.owner?.extent) scope.owner.extent.end = last.end;
  }

  private isBalanced({ start }: Scope, end: number): boolean {
    let depth = 0;
    for (let token = end - 1; token > 0 && this.tokens.rangeOf(token).start >= start; token--)
      depth += +(this.tokens.nameOf(token) === '}') - +(this.tokens.nameOf(token) === '{');
    return depth === 0;
  }

  private add(
    token: number,
    last: number,
    type: Type,
    own: Pick<Named, 'kind' | 'declaration'> & Partial<Named>,
  ): Named {
    const { tokens, types } = this;
    const symbol = {
      name: tokens.nameOf(token),
      type: types.spell(type),
      struct: types.structIn(type),
      at: tokens.rangeOf(token),
      extent: tokens.rangeOf(tokens.statementOf(token), Math.max(token, last)),
      isGlobal: this.scopes.length === 1,
      ...own,
    };
    if (token > 0) this.symbols.set(token, symbol);
    this.typesOf.set(symbol, type);
    return symbol;
  }

  private describe(entity: number): Int32Array {
    return wordsFrom(this.core, 'describeEntity', entity);
  }

  private addVariable(token: number, entity: number, end: number): Named {
    const { tokens, types, struct } = this;
    const row = this.describe(entity);
    const type = row[EntityField.Type];
    const qualifiers = struct?.end === tokens.statementOf(token) ? struct.qualifiers : tokens.qualifiersBefore(token);
    const value = row[EntityField.Value] ? ` = ${types.valueOf(this.core, type, row[EntityField.Value])}` : '';
    return this.add(token, end - 1, type, {
      kind: /\bconst\b/.test(qualifiers) ? 'constant' : 'variable',
      declaration: qualifiers + declared(tokens.nameOf(token), types.spell(type)) + value,
      isReadOnly: row[EntityField.IsReadOnly] !== 0,
    });
  }

  private addParameter(token: number, entity: number, ofFunction: number): void {
    const row = this.describe(entity);
    const type = row[EntityField.Type];
    const isReadOnly = row[EntityField.IsReadOnly] !== 0;
    const qualifier = DIRECTIONS[row[EntityField.Access]] ?? (isReadOnly ? 'const ' : '');
    const declaration = qualifier + declared(token ? this.tokens.nameOf(token) : '', this.types.spell(type));
    const extent = this.tokens.rangeOf(token);
    const symbol = this.add(token, token, type, {
      kind: 'parameter',
      declaration,
      extent,
      isReadOnly,
      isGlobal: false,
    });
    listAt(this.parameters, ofFunction).push(symbol);
  }

  /** A prototype and its definition are one symbol, which is where the definition is. */
  private addFunction(token: number, entity: number, end: number): void {
    const name = this.tokens.nameOf(token);
    const result = this.describe(entity)[EntityField.Type];
    const parameters = this.parameters.get(token) ?? [];
    const labels = parameters.map(({ declaration }) => declaration);
    const signature = signatureOf(`${this.types.spell(result)} ${name}`, labels);
    const overloads = listAt(this.overloads, name);
    const own = this.add(token, end - 1, result, {
      kind: 'function',
      declaration: signature.label,
      type: signature.label.replace(` ${name}(`, '('),
      signatures: () => [signature],
      overloads,
      fixed: name === 'main' ? 'the entry point has to be called main' : undefined,
    });
    const key = `${name}(${parameters.map(({ type }) => type)})`;
    const symbol = this.functions.get(key) ?? own;
    if (symbol === own) overloads.push(own);
    else if (this.tokens.nameOf(end) === '{') Object.assign(symbol, own);
    this.functions.set(key, symbol);
    this.symbols.set(token, symbol);
    this.heads.set(end, symbol);
  }

  private addStruct(token: number, type: Type, end: number): void {
    const name = token ? this.tokens.nameOf(token) : 'struct';
    const qualifiers = token ? this.tokens.qualifiersBefore(token) : '';
    const members: Named[] = [];
    const labels = () => members.map(({ declaration }) => declaration);
    const symbol = this.add(token, end - 1, type, { kind: 'struct', name, declaration: '', type: undefined, members });
    if (/\bstruct\b/.test(qualifiers)) symbol.signatures = () => [signatureOf(name, labels())];
    this.types.setStruct(type, symbol);
    this.struct = { symbol, type, qualifiers, end };
  }

  private finishStruct(): void {
    if (!this.struct) return;
    const { symbol, type, qualifiers } = this.struct;
    const members = symbol.members?.map(({ declaration }) => `  ${declaration};\n`).join('');
    symbol.declaration = `${qualifiers}${symbol.name} {\n${members}}`;
    if (/\b(uniform|buffer)\b/.test(qualifiers) && !/\bstruct\b/.test(qualifiers)) this.layOut(type);
  }

  /** A struct has no layout of its own, so it is shown with that of the first block that holds it. */
  private layOut(type: Type): void {
    const info = this.types.table.get(type);
    if (info.kind === Kind.Array) this.layOut(info.element);
    const symbol = this.types.structIn(type);
    if (info.kind !== Kind.Struct || !symbol || this.laidOut.has(symbol)) return;
    this.laidOut.add(symbol);
    this.types.noteLayout(type, symbol);
    for (const member of info.members) this.layOut(member.type);
  }
}
