// The index of a GLSL shader. The checker sees tokens, after macros and in one arm of each conditional. Its findings go
// back to the words that the tokens came from, and the words that it never saw are then matched by name.
import { TokenSort } from '../../../assembly/shared/glsl-notes';
import { Kind, Type } from '../../../assembly/shared/types';
import { stageOf } from '../../glsl/stage';
import type { Draft } from '../../project/model';
import { inCore, wordsFrom } from '../core';
import { builtin, byStart, holds, type Index, listAt, type Named, type Use } from '../symbols';
import { codeOf, lineStart, previousMark } from '../text';
import type { Types } from '../types';
import { glslChoices, type Vocabulary, vocabularyFor } from './builtins';
import { Declarations, type Scoped } from './declarations';
import { Macros, type Word } from './macros';
import { readForEditor, typesIn } from './reading';
import { Tokens } from './tokens';

const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/;

const LENGTH = /* @__PURE__ */ builtin('length', 'function', { declaration: 'int length()', type: 'int()' });

const LAYOUT = /layout\s*\((?:[^()]|\([^()]*\))*/y;

/** A struct, or a block with an instance name. The members of any other block are global names. */
const MEMBERS = /(?:struct\b[^{};]*|(?:uniform|buffer|in|out)\s+\w+\s*(?=\{[^{}]*\}\s*\w))\{[^}]*/y;

class Resolver {
  /** By where the word starts. */
  readonly uses = new Map<number, Use[]>();
  /** The type before each dot that the checker met, by the dot's position. */
  private readonly bases = new Map<number, Type>();
  private readonly byEnd = new Map<number, Named>();
  private readonly bindings = new Map<string, Scoped[]>();
  private readonly members = new Map<string, Named[]>();
  /** Where the words start that the checker saw as they are written. */
  private readonly seen = new Set<number>();

  constructor(
    private readonly code: string,
    private readonly tokens: Tokens,
    private readonly declarations: Declarations,
    private readonly macros: Macros,
    private readonly types: Types,
    private readonly vocabulary: Vocabulary,
  ) {
    for (const binding of declarations.bindings) listAt(this.bindings, binding.name).push(binding);
    for (const symbol of declarations.typesOf.keys())
      if (symbol.kind === 'member') listAt(this.members, symbol.name).push(symbol);
    for (const [token, type] of declarations.bases) this.bases.set(tokens.rangeOf(token - 1).start, type);
    this.resolveTokens();
    this.resolveWords();
  }

  private add({ start, end }: { start: number; end: number }, symbol: Named, result?: string): void {
    const uses = listAt(this.uses, start);
    if (!uses.some((use) => use.symbol === symbol)) uses.push({ start, end, symbol, result });
    if (!this.byEnd.has(end)) this.byEnd.set(end, symbol);
  }

  /** If the checker did not get as far as the dot, the name before it still tells. */
  typeBefore(dot: number): Type {
    const known = this.bases.get(dot);
    if (known !== undefined) return known;
    const { code, types } = this;
    let [last, indices] = [previousMark(code, dot), 0];
    for (; code[last] === ']'; indices++) last = previousMark(code, code.lastIndexOf('[', last));
    const symbol = this.byEnd.get(last + 1);
    let type = (symbol && (this.declarations.typesOf.get(symbol) ?? this.vocabulary.variableTypes.get(symbol))) ?? 0;
    while (indices-- > 0 && !symbol?.isBuiltin) type = types.table.elementOf(type);
    return type;
  }

  private meaningOf(token: number): Named | undefined {
    const { tokens, declarations, vocabulary } = this;
    const name = tokens.nameOf(token);
    const noted = declarations.symbols.get(token);
    if (noted) return noted;
    if (tokens.nameOf(token - 1) === '.') {
      if (name === 'length' && tokens.nameOf(token + 1) === '(') return LENGTH;
      return this.types.memberOf(declarations.bases.get(token) ?? Type.Void, name);
    }
    const isBuiltin = tokens.sortOf(token) !== TokenSort.Name || declarations.results.has(token);
    const binding = this.bindings.get(name)?.findLast(({ from, scope }) => from <= token && token < scope.to);
    return (isBuiltin ? undefined : binding?.symbol) ?? vocabulary.names.get(name);
  }

  private resolveTokens(): void {
    const { tokens, macros, declarations } = this;
    let invocation = { start: -1, end: -1, sources: new Map<string, Word[]>() };
    for (let token = 0, isInLayout = false; token < tokens.count; token++) {
      const name = tokens.nameOf(token);
      isInLayout = name === 'layout' || (isInLayout && name !== ')' && name !== ';');
      if (tokens.sortOf(token) === TokenSort.Other) continue;
      const isItem = isInLayout && /[(,]/.test(tokens.nameOf(token - 1));
      const symbol = isItem ? builtin(name, 'word') : this.meaningOf(token);
      const range = tokens.rangeOf(token);
      if (!symbol) continue;
      if (tokens.isWritten(token)) {
        const result = declarations.results.get(token);
        this.seen.add(range.start);
        this.add(range, symbol, result ? this.types.spell(result) : undefined);
        continue;
      }
      if (invocation.start !== range.start || invocation.end !== range.end)
        invocation = { ...range, sources: macros.sourcesOf(range) };
      const words = invocation.sources.get(name) ?? [];
      const isMember = tokens.nameOf(token - 1) === '.';
      const alike = words.filter((word) => word.isMember === isMember);
      for (const word of alike.length > 0 ? alike : words) this.add(word, symbol);
      if (words.length === 0 && !symbol.isBuiltin) symbol.fixed = 'a macro puts its name together';
      else if (symbol.at?.start === range.start && words.length > 0)
        symbol.at = { start: words[0].start, end: words[0].end };
    }
  }

  /** The end of a match that starts at a word, or 0. */
  private endOf(pattern: RegExp, { start }: Word): number {
    pattern.lastIndex = start;
    return pattern.test(this.code) ? pattern.lastIndex : 0;
  }

  private resolveWords(): void {
    let [structEnd, layoutEnd] = [0, 0];
    for (const word of this.macros.words) {
      const { name, start, end } = word;
      structEnd = this.endOf(MEMBERS, word) || structEnd;
      if (name === 'layout') layoutEnd = this.endOf(LAYOUT, word);
      const macro = this.macros.symbols.get(name);
      if (macro) this.add(word, macro);
      if (word.isCondition || this.seen.has(start) || (!macro && this.uses.has(start))) continue;
      if (start < layoutEnd && /[(,]/.test(this.code[previousMark(this.code, start)])) continue;
      const isField = start < structEnd && /^\s*[;,[]/.test(this.code.slice(end, end + 8));
      const guesses = word.isMember || isField ? this.membersNamed(word) : [this.guess(word)];
      for (const symbol of guesses) if (symbol && !(macro && symbol.isBuiltin)) this.add(word, symbol);
    }
  }

  private membersNamed({ name, start, isMember }: Word): (Named | undefined)[] {
    const type = isMember ? this.typeBefore(previousMark(this.code, start)) : Type.Void;
    if (type !== Type.Void) return [this.types.memberOf(type, name)];
    return isMember && SWIZZLE.test(name) ? [] : (this.members.get(name) ?? []);
  }

  /** The declaration may come later, in the arm that was read. */
  private guess({ name, start }: Word): Named | undefined {
    const around = this.bindings.get(name)?.filter(({ scope }) => holds(scope, start)) ?? [];
    const innermost = around.reduce((a, b) => (b.scope.start > a.scope.start ? b : a), around[0]);
    const predeclared = this.vocabulary.names.get(name);
    if (innermost?.symbol.kind === 'function' && predeclared?.kind === 'function')
      innermost.symbol.fixed = 'code that is left out may call it or the builtin of that name';
    return innermost?.symbol ?? predeclared;
  }
}

export function indexGlsl({ text, options }: Draft): Index {
  const code = codeOf(text.text, false);
  const vocabulary = vocabularyFor(code, options);
  const macros = new Macros(code, options.defines);
  return inCore((core) => {
    const isRead = readForEditor(core, text.text, options);
    // With no notes, the macros and the words of the directives are still there to be offered.
    if (!isRead) readForEditor(core, '', { stage: 'fragment' });
    const tokens = new Tokens(wordsFrom(core, 'glslTokens'), core.names(), text.text);
    const types = typesIn(core);
    const declarations = new Declarations(core, tokens, types);
    const resolver = new Resolver(code, tokens, declarations, macros, types, vocabulary);
    for (const { symbol } of declarations.bindings)
      if (symbol.kind === 'function' && symbol.name === 'main') symbol.stage = stageOf(options);
    return {
      text,
      code,
      uses: [...[...resolver.uses.values()].flat(), ...macros.uses].sort(byStart),
      bindings: [
        ...Array.from(macros.symbols, ([name, symbol]) => ({
          name,
          symbol,
          start: symbol.at?.end ?? 0,
          end: Infinity,
        })),
        ...declarations.bindings.map((binding) => ({ ...binding, end: binding.scope.end })),
        ...macros.parameters,
      ],
      inferred: [],
      errors: core.call('errorCount'),
      builtins: () => vocabulary.names,
      membersAfter(dot, typed) {
        const type = resolver.typeBefore(dot);
        // Hardly anyone writes the third set of letters.
        const members = types
          .membersOf(type, typed)
          .filter(({ kind, name }) => kind !== 'swizzle' || typed || /[^stpq]/.test(name));
        return types.table.get(type).kind === Kind.Array ? [LENGTH] : members;
      },
      choicesAt: (position, visible) =>
        glslChoices(code.slice(lineStart(code, position), position), vocabulary, visible),
      isReserved: (name) =>
        !/^(?!gl_|GL_|_?webgl_|.*__)[A-Za-z_]\w*$/.test(name) ||
        /keyword|type/.test(vocabulary.names.get(name)?.kind ?? ''),
    };
  });
}
