// The directives. The preprocessor stops at its first error, since what follows could mean anything.
import { Stage } from '../../../../assembly/shared/attributes';
import { MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_PARAMETERS, MAX_TOKENS } from '../../../../assembly/shared/limits';
import type { CheckOptions, IncludeResolver } from '../../../text/source-options';
import { alternatives } from '../../../text/suggest';
import type { SymbolId } from '../../../text/symbols';
import type { Dialect } from '../../dialect';
import { definitionOf, guardOf, linesOf } from '../../lines';
import { extensionsOf } from '../extensions';
import type { File, Sources } from '../sources';
import { isWord, Mark, Token, Tokens, vocabularyOf } from '../tokens';
import { Condition } from './condition';
import { Expander, type Macro } from './expander';
import { Scanner } from './scanner';
import { type Answer, DEVICE_MACRO, type Setting } from './setting';

/** No host can set these. */
const LANGUAGE_MACRO = /^(GL_|__(LINE|FILE|VERSION)__$)/;

/** An `#if` whose `#endif` is still to come. */
interface Conditional {
  start: number;
  scanner: Scanner;
  isTaken: boolean;
  hasElse: boolean;
}

const VERSIONS = /^(100|3[012]0 es|(140|150|330|4[0-6]0)( core)?)$/;
const INCLUDED_NAME = /[ \t]*("[^"\n\r]+"|<[^>\n\r]+>)/y;

export class Preprocessor extends Expander {
  readonly dialect: Dialect;
  readonly tokens: Tokens;
  /** `#pragma STDGL invariant(all)` */
  isAllInvariant = false;
  private scanner: Scanner;
  private readonly includers: Scanner[] = [];
  private readonly conditionals: Conditional[] = [];
  private readonly includedOnce = new Set<string>();
  /** The macros that the source or the options have defined or undefined, whatever the device and the host do. */
  private readonly settled = new Set<string>();

  constructor(
    sources: Sources,
    file: File,
    stage: Stage,
    private readonly options: CheckOptions,
    readonly setting: Setting,
    /** Whether the host may define macros of its own. */
    readonly hasHost: boolean,
  ) {
    super(sources, vocabularyOf(100).symbols.copy());
    this.dialect = { version: 100, es: true, stage, extensions: [] };
    this.tokens = new Tokens((Math.min(file.text.length, MAX_TOKENS) >> 2) + 64);
    this.scanner = new Scanner(file, sources, this.symbols);
  }

  get isWebGl(): boolean {
    return this.dialect.es && this.dialect.version <= 300;
  }

  run(): void {
    const { tokens } = this;
    this.readVersion();
    this.predefine();
    for (let token = Token.Invalid; token !== Token.End; ) {
      token = this.next();
      tokens.push(token & ~Mark.Spent, this.start, this.end);
      if (token === Token.Highp) this.dialect.mayLackHighp = false;
      if (tokens.count > MAX_TOKENS) this.fail('limit', `the source has over ${MAX_TOKENS} tokens`);
    }
  }

  /** Whether only the device or the host knows if a macro is defined. If so, notes that the shader has asked. */
  askAbout(name: SymbolId): boolean {
    const text = this.textOf(name);
    // A later version is rewritten for WebGL, which has no extension of desktop OpenGL's.
    const isDevices = DEVICE_MACRO.test(text) && (this.isWebGl || !text.startsWith('GL_ARB_'));
    const isOpen = !this.settled.has(text) && (isDevices || (this.hasHost && !LANGUAGE_MACRO.test(text)));
    if (isOpen) this.setting.ask(text, this.macroOf(name) !== undefined);
    return isOpen;
  }

  /** Notes that what stands here cannot be compiled for every device and host. */
  obstruct(message: string, start = this.start, end = this.end): void {
    const { sources } = this;
    this.setting.obstruct(message, sources.reporter.lines.span(sources.startOf(start), sources.endOf(end)));
  }

  protected scan(): number {
    for (;;) {
      const { scanner } = this;
      const token = this.scanAsWritten();
      if (scanner.inDirective) return token;
      if (token === Token.Hash && scanner.startsLine) this.readDirective();
      else if (token !== Token.End || !this.leaveFile()) return token;
    }
  }

  private scanAsWritten(): number {
    const { scanner } = this;
    const token = scanner.next();
    this.start = scanner.file.base + scanner.start;
    this.end = scanner.file.base + scanner.at;
    return token;
  }

  /** With one space for each gap or comment. */
  private restOfLine(): string {
    return this.scanner
      .restOfLine()
      .replace(/(\s|\/\*.*?\*\/)+/gs, ' ')
      .trim();
  }

  private leaveFile(): boolean {
    const open = this.conditionals.at(-1);
    if (open?.scanner === this.scanner)
      this.sources.fail('invalid-directive', open.start, open.start + 1, 'this has no #endif');
    const includer = this.includers.pop();
    if (includer) this.scanner = includer;
    return includer !== undefined;
  }

  private readVersion(): void {
    const { scanner, dialect } = this;
    const { at } = scanner;
    scanner.inDirective = this.scanAsWritten() === Token.Hash;
    if (scanner.inDirective && this.textOf(this.scanAsWritten()) === 'version') {
      const text = this.restOfLine();
      this.end = scanner.at;
      if (!VERSIONS.test(text))
        this.fail('invalid-version', `the version must be 100, 300 es, 310 es, 320 es, or from 140 to 460`);
      dialect.version = Number.parseInt(text, 10);
      dialect.es = text === '100' || text.endsWith('es');
      if (dialect.version === 300 && /[\n\r]/.test(scanner.file.text.slice(0, this.start)))
        this.fail('invalid-version', "'#version 300 es' must be on the first line");
    } else scanner.at = at;
    scanner.inDirective = false;
    scanner.symbols = this.symbols = vocabularyOf(this.generation).symbols.copy();
    if (this.isWebGl) dialect.directives = [];
    dialect.mayLackHighp = dialect.version === 100 && dialect.stage === Stage.Fragment;
    if (dialect.stage === Stage.Compute && this.isWebGl)
      this.fail('wrong-version', 'a compute shader needs #version 310 es or later');
  }

  /** The version as the rules see it: all of Vulkan's are alike. */
  get generation(): number {
    return this.isWebGl ? this.dialect.version : 450;
  }

  private predefine(): void {
    const { dialect, symbols, scanner, setting, settled } = this;
    const define = (name: string, value: () => number, isPredefined = true) => {
      const body = () => [Mark.Number | symbols.add(`${value() >>> 0}`)];
      this.setMacro(symbols.add(name), { parameters: undefined, body, isPredefined, isExpanding: false });
    };
    define('__VERSION__', () => dialect.version);
    define('__FILE__', () => this.scanner.file.number);
    define('__LINE__', () => this.scanner.file.lineOf(this.start) + this.scanner.file.lineShift);
    define(dialect.es ? 'GL_ES' : 'GL_core_profile', () => 1);
    const features = ['GL_FRAGMENT_PRECISION_HIGH', ...extensionsOf(this.generation)];
    if (dialect.version !== 100) settled.add(features[0]);
    // Past WebGL's versions, it is the compiler that has or lacks an extension.
    if (!this.isWebGl) {
      define('VULKAN', () => 100);
      for (const name of ['VULKAN', ...features]) settled.add(name);
    }
    const expand = (name: string): number => {
      this.askAbout(symbols.add(name));
      if (DEVICE_MACRO.test(name)) return 1;
      this.obstruct(`only the host knows what '${name}' stands for`);
      setting.usesHostValue = true;
      return setting.hostValue;
    };
    for (const [name, isSet] of new Map([...features.map((name): Answer => [name, true]), ...setting.given])) {
      if (isSet && !name.startsWith('gl_M')) define(name, () => expand(name), DEVICE_MACRO.test(name));
    }

    for (const [name, value] of Object.entries(this.options.defines ?? {})) {
      if (value === undefined) continue;
      if (value === null || DEVICE_MACRO.test(name)) this.settle(symbols.add(name), undefined);
      if (value === null) continue;
      const file = this.sources.add('defines', definitionOf(name, value), [0, 0]);
      this.scanner = new Scanner(file, this.sources, symbols);
      this.define(DEVICE_MACRO.test(name));
    }
    this.scanner = scanner;
  }

  private settle(name: SymbolId, macro: Macro | undefined): void {
    this.settled.add(this.textOf(name));
    this.setMacro(name, macro);
  }

  private readDirective(): void {
    const { scanner, start } = this;
    scanner.inDirective = true;
    const token = this.scanAsWritten();
    const name = token === Token.End ? '' : this.textOf(token);
    if (name === 'if' || name === 'ifdef' || name === 'ifndef') {
      const isTaken = name === 'if' ? this.test() : this.isDefined() === (name === 'ifdef');
      this.conditionals.push({ start, scanner, isTaken, hasElse: false });
      if (!isTaken) this.skipGroups();
    } else if (name === 'elif' || name === 'else' || name === 'endif') {
      if (!this.beginGroup(name)) this.skipGroups();
    } else if (name === 'define') this.define();
    else if (name === 'undef') this.undefine();
    else if (name === 'include') this.include(start);
    else if (name === 'extension') this.extension();
    else if (name === 'line') this.line();
    else if (name === 'pragma') this.pragma(start, this.restOfLine());
    else if (name === 'error') this.fail('error-directive', `#error ${scanner.restOfLine()}`);
    else if (name === 'version') this.fail('invalid-version', '#version must come before everything but comments');
    else if (name) this.fail('invalid-directive', `${this.quote(token)} is no directive`);
    scanner.inDirective = false;
  }

  /** Reads an `#elif`, `#else` or `#endif`, and says whether the lines after it count. */
  private beginGroup(name: string): boolean {
    const open = this.conditionals.at(-1);
    if (open?.scanner !== this.scanner) this.fail('invalid-directive', `#${name} has no #if`);
    if (name === 'endif') {
      this.conditionals.pop();
      return this.lastOnLine(true);
    }
    if (open.hasElse) this.fail('invalid-directive', `#${name} cannot follow #else`);
    open.hasElse = name === 'else';
    if (open.isTaken) return false;
    open.isTaken = open.hasElse ? this.lastOnLine(true) : this.test();
    return open.isTaken;
  }

  private skipGroups(): void {
    const { scanner } = this;
    for (let depth = 0; scanner.skipToDirective(); ) {
      const name = this.textOf(this.scanAsWritten());
      if (name === 'if' || name === 'ifdef' || name === 'ifndef') depth++;
      else if (depth > 0) depth -= +(name === 'endif');
      else if ((name === 'elif' || name === 'else' || name === 'endif') && this.beginGroup(name)) return;
    }
  }

  private test(): boolean {
    const condition = new Condition(this);
    const value = condition.evaluate();
    this.expectEnd(condition.token);
    return value !== 0;
  }

  private isDefined(): boolean {
    const name = this.word();
    if (!(this.hasHost && this.textOf(name) === this.guard())) this.askAbout(name);
    return this.lastOnLine(this.macroOf(name) !== undefined);
  }

  /** The macro of the file's include guard, which is the file's own. One with a value may be a default for the host's. */
  private guard(): string {
    const { scanner } = this;
    scanner.guard ??= guardOf(linesOf(scanner.file.text));
    return scanner.guard;
  }

  private word(): SymbolId {
    const token = this.scanAsWritten();
    return isWord(token) ? token : this.fail('invalid-directive', `expected a name, but found ${this.quote(token)}`);
  }

  private lastOnLine<Result>(result: Result): Result {
    this.expectEnd(this.scanAsWritten());
    return result;
  }

  private expectEnd(token: number): void {
    if (token !== Token.End)
      this.fail('invalid-directive', `expected the end of the line, but found ${this.quote(token)}`);
  }

  private macroName(): SymbolId {
    const name = this.word();
    if (this.macroOf(name)?.isPredefined) this.fail('invalid-macro', `${this.quote(name)} is predefined`);
    return name;
  }

  private undefine(): void {
    const name = this.lastOnLine(this.macroName());
    // Compiled code has no `#undef`, so it must not use the name.
    this.askAbout(name);
    this.settle(name, undefined);
  }

  private define(mayBeReserved = false): void {
    const name = this.macroName();
    const { start, end } = this;
    const refuse = (reason: string) => this.sources.fail('invalid-macro', start, end, `${this.quote(name)} ${reason}`);
    if (name === Token.Defined || (this.textOf(name).startsWith('GL_') && !mayBeReserved)) refuse('is reserved');
    const parameters = this.scanner.touchesParenthesis() ? this.parameters() : undefined;
    const body: number[] = [];
    for (let token = this.scanner.next(); token !== Token.End; token = this.scanner.next()) {
      const index = parameters ? parameters.indexOf(token) : -1;
      // WebGL does not join tokens, but only refuses a macro that tries to where it is used.
      body.push(index >= 0 ? Mark.Parameter | index : token === Token.HashHash && this.isWebGl ? Token.Hash : token);
    }
    const macro: Macro = { parameters, body, isPredefined: false, isExpanding: false };
    const old = this.macroOf(name);
    if (old && `${old.parameters} ${old.body}` !== `${parameters} ${body}`) refuse('is already defined otherwise');
    this.settle(name, macro);
  }

  private parameters(): SymbolId[] {
    const names: SymbolId[] = [];
    for (let token = this.scanAsWritten(); token !== Token.RightParen; token = this.scanAsWritten()) {
      if (names.length > 0 && token !== Token.Comma)
        this.fail('invalid-macro', `expected ')', but found ${this.quote(token)}`);
      const name = this.scanAsWritten();
      if (name === Token.RightParen && names.length === 0) break;
      if (!isWord(name) || names.includes(name))
        this.fail('invalid-macro', `expected a new name, but found ${this.quote(name)}`);
      if (names.push(name) > MAX_PARAMETERS) this.fail('limit', `a macro has at most ${MAX_PARAMETERS} parameters`);
    }
    return names;
  }

  private include(start: number): void {
    const { scanner, sources, includers } = this;
    const written =
      scanner.take(INCLUDED_NAME)?.slice(1, -1) ?? this.fail('invalid-include', 'expected "name" or <name>');
    const end = scanner.file.base + scanner.at;
    this.expectEnd(this.scanAsWritten());
    this.start = start;
    this.end = end;
    const found = this.resolve(written) ?? this.fail('invalid-include', `cannot find '${written}'`);
    const { name, source } = typeof found === 'string' ? { name: written, source: found } : found;
    if (this.includedOnce.has(name)) return;
    // A file with a guard may be entered a second time, and will then include nothing.
    if ([...includers, scanner].filter(({ file }) => file.name === name).length > 1)
      this.fail('invalid-include', `'${written}' includes itself`);
    if (includers.length === MAX_INCLUDE_DEPTH) this.fail('limit', `includes nest more than ${MAX_INCLUDE_DEPTH} deep`);
    if (sources.files.length > MAX_INCLUDES) this.fail('limit', `there are over ${MAX_INCLUDES} includes`);
    includers.push(scanner);
    this.scanner = new Scanner(
      sources.add(name, source, [sources.startOf(start), sources.endOf(end)]),
      sources,
      this.symbols,
    );
  }

  private resolve(name: string): ReturnType<IncludeResolver> {
    const { include = this.fail('invalid-include', "#include needs the 'include' option") } = this.options;
    try {
      return include(name, this.scanner.file.name);
    } catch (error) {
      return this.fail('invalid-include', `cannot include '${name}': ${(error as Error)?.message ?? error}`);
    }
  }

  private extension(): void {
    const { dialect } = this;
    const name = this.textOf(this.word());
    const { start, end } = this;
    const behavior = this.scanAsWritten() === Token.Colon ? this.textOf(this.lastOnLine(this.word())) : '';
    const allowed = name === 'all' ? ['warn', 'disable'] : ['require', 'enable', 'warn', 'disable'];
    if (!allowed.includes(behavior)) this.fail('invalid-directive', `expected ':' and then ${alternatives(allowed)}`);
    const followsCode = this.tokens.count > 0;
    if (followsCode && this.generation === 300) this.fail('invalid-directive', '#extension must come before all code');

    const known = extensionsOf(this.generation);
    const names = name === 'all' ? known : known.filter((other) => other === name);
    if (names.length === 0) {
      const message = `Sinter does not know the extension ${name} in this version`;
      if (behavior === 'require') this.sources.fail('unknown-extension', start, end, message);
      this.sources.report('warning', 'unknown-extension', start, end, message);
    }
    if (!name.startsWith('GL_GOOGLE_'))
      this.keepDirective(`#extension ${name} : ${behavior}`, start, end, names.length === 0 || behavior === 'disable');
    if (behavior === 'require') this.settled.add(name);
    // Code that has gone before may need what is now disabled.
    if (behavior !== 'disable') dialect.extensions = [...new Set(dialect.extensions.concat(names))];
    else if (!followsCode) dialect.extensions = dialect.extensions.filter((other) => !names.includes(other));
  }

  private line(): void {
    const { file } = this.scanner;
    const numbers = new Condition(this);
    file.lineShift = numbers.evaluate() - file.lineOf(this.start) - 1;
    if (numbers.token === Token.Invalid && !this.isWebGl) this.scanner.restOfLine();
    else {
      if (numbers.token !== Token.End) file.number = numbers.evaluate();
      this.expectEnd(numbers.token);
    }
  }

  private pragma(start: number, text: string): void {
    if (text === 'once') this.includedOnce.add(this.scanner.file.name);
    else if (text.replaceAll(' ', '') !== 'STDGLinvariant(all)')
      this.keepDirective(`#pragma ${text}`, start, this.end, true);
    else if (this.generation === 300 && this.dialect.stage === Stage.Fragment)
      this.fail('wrong-stage', 'a fragment shader cannot make all invariant');
    else this.isAllInvariant = true;
  }

  /** Passes a directive on to the device. Compiled code has all its directives at the top. */
  private keepDirective(text: string, start: number, end: number, needsItsPlace: boolean): void {
    this.dialect.directives?.push(text);
    if (this.isWebGl && needsItsPlace && this.tokens.count > 0)
      this.obstruct(`'${text}' is for the device, and applies from here on`, start, end);
  }
}
