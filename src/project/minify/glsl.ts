// Minifies a GLSL piece. Its directives stay, and so does each name that its host or a macro of the host's can reach.
import { GLSL_WORDS } from '../../../build/generated/glsl-vocabulary';
import { countsLines, directiveOf, type Line } from '../../glsl/lines';
import { stripLines } from '../../glsl/strip';
import { wordsIn } from '../kinds';
import { Conditionals, looksLikeMacro } from '../pieces/conditionals';
import { declarationsIn, type Item, type Outline, outlineOf } from './glsl-outline';
import { localsOf, namesIn, shorten } from './rename';

const VOCABULARY = new Set(GLSL_WORDS.split(' '));
const BUILTIN_TYPE = /^(float|u?int|bool|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+)$/;

/** What a piece is put together with. */
export interface Surroundings {
  /** The lines of the prelude and of the host's chunks. */
  hostLines: readonly Line[];
  isKept(name: string): boolean;
}

/** What is left of each line. */
export function minifyGlslPiece(lines: readonly Line[], surroundings: Surroundings): string[] {
  const outline = countsLines(lines) ? undefined : outlineOf(lines);
  const macros = macrosIn([...surroundings.hostLines, ...lines]);
  if (!outline || macros.some(isUnruly) || callsMacroForMember(lines, macros)) return stripLines(lines);
  new Minifier(lines, outline, macros, surroundings).run();
  return stripLines(lines.map((line, i) => ({ ...line, code: outline.spellings[i]().trim() })));
}

interface Macro {
  name: string;
  parameters: string[];
  body: string;
  /** Those of its body, less its parameters. */
  words: string[];
}

const macrosIn = (lines: readonly Line[]): Macro[] =>
  lines.flatMap(({ code }) => {
    const [, name, list = '', body] = /^#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)/s.exec(code) ?? [];
    const parameters = wordsIn(list);
    return name ? { name, parameters, body, words: wordsIn(body).filter((word) => !parameters.includes(word)) } : [];
  });

/** It makes a name or a member of an argument, or leaves a bracket open, so the tokens are not what they seem. */
function isUnruly({ parameters, body }: Macro): boolean {
  const count = (pattern: RegExp) => body.match(pattern)?.length ?? 0;
  if (count(/[({[]/g) !== count(/[)}\]]/g) || /##|\bstruct\b|^\s*\.|\.\s*$/.test(body)) return true;
  return parameters.some((name) => new RegExp(`\\.\\s*${name}\\b`).test(body));
}

/** As in `v.PICK(x)`, where `x` may be a member. */
function callsMacroForMember(lines: readonly Line[], macros: Macro[]): boolean {
  const names = new Set(macros.map(({ name }) => name));
  const code = lines.map(({ code }) => code).join('\n');
  return [...code.matchAll(/(?<!\b\d+)\.\s*(\w+)\s*\(/g)].some(([, name]) => names.has(name));
}

class Minifier {
  private readonly items: Item[];
  private readonly hostWords: Set<string>;
  /** The words of the macros and the other directives, which may mean a local wherever they are expanded. */
  private readonly pinned = new Set<string>();
  private readonly types: Set<string>;
  private readonly macroNames: Set<string>;
  /** The macros whose text the host may choose, and those that expand to one. Such text can name anything in scope. */
  private readonly open = new Set<string>();

  constructor(
    lines: readonly Line[],
    { items }: Outline,
    macros: Macro[],
    private readonly surroundings: Surroundings,
  ) {
    const all = [...surroundings.hostLines, ...lines];
    const code = all.map(({ code }) => code).join('\n');
    this.items = items;
    this.macroNames = new Set(macros.map(({ name }) => name));
    this.hostWords = new Set(surroundings.hostLines.flatMap(({ code }) => wordsIn(code)));
    this.types = new Set(Array.from(code.matchAll(/\bstruct\s+(\w+)/g), ([, name]) => name));
    for (const word of macros.flatMap(({ name, words }) => [name, ...words])) this.pinned.add(word);
    for (const line of all.filter((line) => line.code[0] === '#' && !/^(define|include)$/.test(directiveOf(line)[0])))
      for (const word of wordsIn(line.code)) this.pinned.add(word);
    this.findOpenMacros(new Conditionals(all), macros);
  }

  private declaredIn({ tokens }: Item): Set<number> {
    return declarationsIn(tokens, (name) => BUILTIN_TYPE.test(name) || this.types.has(name));
  }

  private findOpenMacros(conditionals: Conditionals, macros: Macro[]): void {
    const declared = new Set(
      this.items.flatMap((item) => [
        item.functionName,
        ...Array.from(this.declaredIn(item), (i) => item.tokens[i].text),
      ]),
    );
    const isKnown = (name: string) =>
      declared.has(name) || this.types.has(name) || conditionals.defined.has(name) || this.hostWords.has(name);
    const used = [...this.items.flatMap(({ tokens }) => namesIn(tokens)), ...macros.flatMap(({ words }) => words)];
    for (const name of used)
      if (conditionals.isOpen(name) && (conditionals.named.has(name) || (looksLikeMacro(name) && !isKnown(name))))
        this.open.add(name);
    for (let known = 0; known < this.open.size; ) {
      known = this.open.size;
      for (const { name, words } of macros) if (words.some((word) => this.open.has(word))) this.open.add(name);
    }
  }

  private usesOpenMacro({ tokens }: Item): boolean {
    return tokens.some(({ text }) => this.open.has(text));
  }

  /** A name in capitals may be a macro's, whatever else it is here. */
  private stays(name: string): boolean {
    return this.pinned.has(name) || looksLikeMacro(name) || name === 'main' || this.surroundings.isKept(name);
  }

  private staysGlobally(name: string): boolean {
    return this.stays(name) || this.hostWords.has(name) || VOCABULARY.has(name);
  }

  run(): void {
    // With no `main`, code that comes later may call anything.
    const isComplete = this.hostWords.has('main') || this.items.some(({ functionName }) => functionName === 'main');
    const reached = this.reached();
    const isClosed = isComplete && !reached.some((item) => this.usesOpenMacro(item));
    const kept = new Set(isClosed ? reached : this.items);
    for (const item of this.items)
      if (!kept.has(item)) for (const token of item.tokens) Object.assign(token, { text: '', isName: false });
    const outer = new Set([...this.hostWords, ...VOCABULARY, ...this.items.flatMap((item) => this.namesAtTop(item))]);
    const functions = [...kept].filter(({ functionName }) => functionName !== undefined);
    const locals = functions.map((item) => this.localsIn(item, outer, isComplete));
    // The locals step aside first, so that the globals' new names cannot be taken for them.
    for (const [i, { tokens }] of functions.entries())
      for (const token of tokens) if (token.isName && locals[i].has(token.text)) token.text += '#';
    if (isClosed)
      shorten(
        [...kept].flatMap(({ tokens }) => tokens),
        this.privateGlobals([...kept]),
        this.hostWords,
        this.pinned,
      );
    for (const [i, { tokens }] of functions.entries())
      shorten(tokens, new Set(Array.from(locals[i], (name) => `${name}#`)), this.pinned);
    for (const item of kept) tidy(item, isComplete);
  }

  /** Every item but the functions that nothing names. */
  private reached(): Item[] {
    // A macro before a function may be a whole declaration of its own.
    const isRemovable = ({ functionName, directives, tokens }: Item) =>
      functionName !== undefined &&
      !tokens.some(({ text, depth }) => depth === 0 && this.macroNames.has(text)) &&
      !this.staysGlobally(functionName) &&
      directives.every((name) => /^(if|el|endif)/.test(name));
    const waiting = new Map<string | undefined, Item[]>();
    for (const item of this.items.filter(isRemovable))
      waiting.set(item.functionName, [...(waiting.get(item.functionName) ?? []), item]);
    const reached = this.items.filter((item) => !isRemovable(item));
    for (const { tokens } of reached) {
      for (const name of namesIn(tokens)) {
        reached.push(...(waiting.get(name) ?? []));
        waiting.delete(name);
      }
    }
    return reached;
  }

  private namesAtTop({ tokens, functionName }: Item): string[] {
    return functionName === undefined ? namesIn(tokens) : [functionName];
  }

  /** The functions, constants and plain variables whose names are in no declaration of another kind. */
  private privateGlobals(items: Item[]): Set<string> {
    const [names, others] = [new Set<string>(), new Set<string>()];
    for (const item of items) {
      const { tokens, functionName } = item;
      const declared = [...this.declaredIn(item)].filter((index) => tokens[index].depth === 0);
      const qualifiers = tokens.slice(0, (declared[0] ?? 1) - 1);
      const isPlain = declared.length > 0 && qualifiers.every(({ text }) => /^(const|lowp|mediump|highp)$/.test(text));
      if (functionName !== undefined && !declaresStruct(item)) names.add(functionName);
      else if (isPlain && !declaresStruct(item)) for (const index of declared) names.add(tokens[index].text);
      else for (const name of namesIn(tokens)) others.add(name);
    }
    return new Set([...names].filter((name) => !others.has(name) && !this.staysGlobally(name)));
  }

  private localsIn(item: Item, outer: Set<string>, isComplete: boolean): Set<string> {
    const { tokens, directives } = item;
    if (directives.includes('include') || declaresStruct(item) || this.usesOpenMacro(item)) return new Set();
    const declared = this.declaredIn(item);
    // In a library the parameters stay: hosts such as three.js's `glslFn` pass arguments by name.
    const start = isComplete ? 0 : tokens.findIndex(({ text }) => text === '{' || text === ';');
    const locals = localsOf(
      tokens,
      (index) => index > start && declared.has(index),
      (name) => outer.has(name),
    );
    return new Set([...locals].filter((name) => !this.stays(name)));
  }
}

const declaresStruct = ({ tokens }: Item): boolean => tokens.some(({ text }) => text === 'struct');

/** Drops the zeros that say nothing, and the `in` that a parameter has anyway. */
function tidy({ tokens, functionName }: Item, isComplete: boolean): void {
  for (const token of tokens) {
    if (/^\d+\.\d+$/.test(token.text)) token.text = token.text.replace(/0+$/, '').replace(/^0+(?=\.\d)/, '');
    else if (token.text === 'in' && functionName !== undefined && isComplete) token.text = '';
  }
}
