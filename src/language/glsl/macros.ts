// The words of a GLSL text as it is written, and the macros that it defines in any arm of its conditionals.
import type { CheckOptions } from '../../text/source-options';
import type { Range } from '../answers';
import { type Binding, listAt, type Named, signatureOf, type Use } from '../symbols';
import { oneLine, previousMark } from '../text';

export interface Word extends Range {
  name: string;
  /** It follows a dot. */
  isMember: boolean;
  /** It stands in a conditional's directive, where only macros count. */
  isCondition?: boolean;
}

const DIRECTIVE = /^[ \t\ufeff]*#[ \t]*(\w*)((?:.*\\\r?\n)*.*)/gm;
const DEFINITION = /^(\s*)(\w+)(?:\(([^)]*)\))?/;
/** A number is taken too, so that its letters make no word. */
const WORD = /\.?\d[\w.]*|([A-Za-z_]\w*)/g;

const LONGEST_SHOWN = 400;

export class Macros {
  readonly symbols = new Map<string, Named>();
  /** Of the macros' parameters. */
  readonly uses: Use[] = [];
  readonly parameters: Binding[] = [];
  /** Every other word that may name something, in the order of the text. */
  readonly words: Word[] = [];
  /** By macro, the words of all its bodies. */
  private readonly bodies = new Map<string, Word[]>();

  constructor(
    private readonly code: string,
    defines: CheckOptions['defines'] = {},
  ) {
    let at = 0;
    const take = (words: Word[]) => {
      for (const word of words) this.words.push(word);
    };
    for (const { 0: all, 1: directive, 2: rest, index } of code.matchAll(DIRECTIVE)) {
      take(this.wordsIn(at, index));
      at = index + all.length;
      const words = this.wordsIn(at - rest.length, at);
      if (directive === 'define') take(this.define(words, rest, { start: index + all.indexOf('#'), end: at }));
      else if (/^(if|elif|undef)/.test(directive)) take(words.map((word) => ({ ...word, isCondition: true })));
    }
    take(this.wordsIn(at, code.length));
    for (const [key, value] of Object.entries(defines)) {
      if (value === null || value === undefined) continue;
      const [name] = key.split('(');
      const symbol = this.symbols.get(name) ?? { name, kind: 'macro', declaration: `#define ${key}` };
      symbol.notes = [`It is checked as ${value}, which comes from outside the shader.`];
      symbol.fixed = 'it is defined outside the shader';
      this.symbols.set(name, symbol);
    }
  }

  private wordsIn(from: number, to: number): Word[] {
    const words: Word[] = [];
    for (const { 1: name, index } of this.code.slice(from, to).matchAll(WORD)) {
      const start = from + index;
      if (name) words.push({ name, start, end: start + name.length, isMember: this.followsDot(start) });
    }
    return words;
  }

  private followsDot(start: number): boolean {
    return this.code[previousMark(this.code, start)] === '.';
  }

  /** Gives the words that are no parameters. */
  private define([own, ...words]: Word[], text: string, extent: Range): Word[] {
    const [, , name, list] = DEFINITION.exec(text) ?? [];
    if (!own || own.name !== name) return [];
    const names: string[] = list?.match(/\w+/g) ?? [];
    const parameters = new Map<string, Named>();
    const body = words.filter(({ name, start, end }) => {
      if (!names.includes(name)) return true;
      const symbol = parameters.get(name) ?? { name, kind: 'parameter', declaration: name, at: { start, end } };
      parameters.set(name, symbol);
      this.uses.push({ start, end, symbol });
      return false;
    });
    for (const [name, symbol] of parameters) this.parameters.push({ ...extent, name, symbol });
    for (const word of body) listAt(this.bodies, name).push(word);
    const declaration = `#define ${oneLine(text.replace(/\\\r?\n/g, ''))
      .trim()
      .slice(0, LONGEST_SHOWN)}`;
    const known = this.symbols.get(name);
    if (known) known.declaration += known.declaration.includes(declaration) ? '' : `\n${declaration}`;
    else {
      const signatures = list === undefined ? undefined : () => [signatureOf(name, names)];
      const at = { start: own.start, end: own.end };
      this.symbols.set(name, { name, kind: 'macro', declaration, at, extent, isGlobal: true, signatures });
    }
    return [own, ...body];
  }

  /** By name, the words that an invocation's tokens can have come from: its own, and those of the macros that it reaches. */
  sourcesOf({ start, end }: Range): Map<string, Word[]> {
    const sources = new Map<string, Word[]>();
    const add = (words: Word[] = []) => {
      for (const word of words) listAt(sources, word.name).push(word);
    };
    add(this.wordsIn(start, end));
    for (const name of sources.keys()) add(this.bodies.get(name));
    return sources;
  }
}
