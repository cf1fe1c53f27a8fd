// One reading of a shader by the core, for one setting: what it is given, and the answers to what it asks.
import { Fact, GlslQuery, Owner, Pragma, Preset } from '../../assembly/shared/glsl-reading';
import { MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import { Takes } from '../../assembly/shared/reading';
import { GlslMessage as Message } from '../../build/generated/glsl-messages';
import { GLSL_TEXTS } from '../../build/generated/glsl-texts';
import type { Core } from '../core/binding';
import { type Filler, runReader } from '../diagnostics/messages';
import { STAGE_NAMES } from '../ir/enum-names';
import { packSpan, spanStart } from '../ir/node';
import type { Diagnostic, Span } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import type { Dialect } from './dialect';
import { fillersFor } from './fillers';
import { definitionOf, guardOf, linesOf } from './lines';
import { DEVICE_MACRO, type Setting } from './setting';
import { type File, fileIn, type Origin, Sources } from './sources';
import { stageOf } from './stage';

export interface ReadOptions extends CheckOptions {
  to?: string;
  runtimeMacros?: boolean;
  /** For a caller that has no target. */
  takes?: Takes;
  functions?: readonly string[];
}

/** Whether the host may define macros of its own. */
export const hasHost = ({ runtimeMacros, to = 'glsl' }: ReadOptions): boolean =>
  to === 'glsl' && runtimeMacros === true;

/** No host can set these. */
const LANGUAGE_MACRO = /^(GL_|__(LINE|FILE|VERSION)__$)/;
const VERSIONS = /^(100|3[012]0 es|(140|150|330|4[0-6]0)( core)?)$/;
const PATH = /[ \t]*("[^"\n\r]+"|<[^>\n\r]+>)/y;
const UNSUPPORTED_FUNCTION = /^(atomicCounter|subgroup|noise\d|sparseTex|debugPrintf)/;
const UNSUPPORTED_LAYOUT = /^(xfb_|component$|pixel_center_integer$|blend_support)/;
const WITH_LENGTHS = Takes.Everything | Takes.OpenLengths;
const TAKEN_FOR: Record<string, Takes> = { spirv: WITH_LENGTHS, ir: WITH_LENGTHS, wgsl: Takes.NarrowIntegers };

export class GlslReading {
  // `open` sets these afresh, since a source with errors is read twice.
  private sources!: Sources;
  private dialect!: Dialect;
  /** The names of the files that are open, and of those with `#pragma once`. */
  private includers!: string[];
  private includedOnce!: Set<string>;
  private includeCount!: number;

  private fillers!: Record<string, Filler>;
  /** The resolver's answers in order, so that it is asked each question once. */
  private readonly resolved: ReturnType<typeof fileIn>[] = [];
  /** The macro of a file's include guard, once it has been looked for. */
  private readonly guards = new Map<File, string>();
  /** What the `#include` that is being read names. */
  private path = '';
  private fixedSpan: number | undefined = undefined;

  constructor(
    private readonly core: Core,
    private readonly source: string,
    private readonly options: ReadOptions,
    private readonly setting: Setting,
    /** Of a library, the version that it has unless it states one. */
    private readonly libraryVersion = 0,
  ) {}

  read(makesModule: boolean): { diagnostics: Diagnostic[]; dialect: Dialect } {
    const { core } = this;
    const diagnostics = this.run(() => {
      const keys = Object.keys(this.options.overrides ?? {}).map((key) => core.nameFrom(key));
      if (keys.length > 0) core.sendWords(keys);
      core.call('readGlsl', keys.length, +makesModule);
    });
    const { dialect, fixedSpan: span } = this;
    if (span !== undefined) {
      const isCause = (one: Diagnostic) => one.span.start === spanStart(span) && one.help?.includes('overrides');
      // Its warning may be past the most that are kept.
      const { message = 'this fixes a specialisation constant', help = '' } = diagnostics.find(isCause) ?? {};
      dialect.fixedConstant = { span, message, help };
    }
    return { diagnostics, dialect };
  }

  /** Hands the core the source and its macros, and leaves the rest to `finish`. */
  run(finish: () => void): Diagnostic[] {
    const starts = new Map<Span, number>();
    this.fillers = fillersFor(this.core, this.options);
    const diagnostics = runReader(this.core, {
      run: () => {
        this.open();
        finish();
      },
      answer: (query, a, b, c) => Number(this.answer(query, a, b, c)),
      isCareful: this.options.expectErrors,
      texts: GLSL_TEXTS,
      fillers: this.fillers,
      span: (start, end) => {
        const span = this.sources.span(start, end);
        starts.set(span, start);
        return span;
      },
      text: (start, end) => this.sources.text(start, end).trim(),
    });
    for (const diagnostic of diagnostics) {
      const start = starts.get(diagnostic.span) as number;
      const file = this.sources.fileAt(start);
      if (file?.origin) diagnostic.message = `${file.name}:${file.lineOf(start)}: ${diagnostic.message}`;
    }
    return diagnostics;
  }

  private open(): void {
    const { core, options, source, libraryVersion } = this;
    const stage = STAGE_NAMES.indexOf(stageOf(options) ?? 'fragment');
    this.sources = new Sources(source);
    this.dialect = { version: 100, es: true, stage, extensions: [], directives: [] };
    if (libraryVersion) this.dialect.signatures = new Map();
    this.includers = [];
    this.includedOnce = new Set();
    this.includeCount = 0;
    core.call('beginGlsl');
    const { cuts, text } = this.add(options.fileName ?? '', source);
    const { to = 'glsl', takes = TAKEN_FOR[to] ?? Takes.None } = options;
    core.call('openGlsl', stage, +hasHost(options), cuts[0] ?? text.length + 1, libraryVersion, takes);

    const preset = (name: string, how: Preset) => core.call('presetMacro', core.nameFrom(name), how);
    for (const [name, isSet] of this.setting.given)
      if (!name.startsWith('gl_M'))
        preset(name, !isSet ? Preset.Absent : DEVICE_MACRO.test(name) ? Preset.ByDevice : Preset.ByHost);
    for (const [name, value] of Object.entries(options.defines ?? {})) {
      if (value === undefined) continue;
      const isDevices = DEVICE_MACRO.test(name);
      if (value === null || isDevices) preset(name, Preset.Undefined);
      if (value !== null)
        core.call('defineGivenMacro', this.add('defines', definitionOf(name, value), [0, 0]).base, +isDevices);
    }
  }

  private add(name: string, source: string, origin?: Origin): File {
    const file = this.sources.add(name, source, origin) ?? this.stop(Message.SourceTooLong, MAX_SOURCE_LENGTH);
    this.core.addSource(file.text);
    return file;
  }

  /** Ends the reading with an error at the preprocessor's place. */
  private stop(message: Message, ...args: (string | number)[]): never {
    const [a = 0, b = 0] = args.map((arg) => (typeof arg === 'string' ? this.core.nameFrom(arg) : arg));
    return this.core.call('stopPreprocessor', message, a, b) as never;
  }

  private answer(query: GlslQuery, a: number, b: number, c: number): unknown {
    const { core, sources, setting } = this;
    switch (query) {
      case GlslQuery.Span:
        return packSpan(...sources.originOf(a, b));
      case GlslQuery.Owner:
        return this.ownerOf(core.spelling(a), b !== 0, c);
      case GlslQuery.Note:
        return this.note(a, b);
      case GlslQuery.Version:
        return this.version(a, b);
      case GlslQuery.Line:
        return sources.fileAt(a).lineOf(a);
      case GlslQuery.PathEnd: {
        const { text, base } = sources.fileAt(a);
        PATH.lastIndex = a - base;
        this.path = PATH.exec(text)?.[1].slice(1, -1) ?? '';
        return this.path ? base + PATH.lastIndex : 0;
      }
      case GlslQuery.Include:
        return this.include(a, b, c);
      case GlslQuery.MacroValue:
        setting.obstruct(`only the host knows what '${core.spelling(a)}' stands for`, sources.span(b, c));
        setting.usesHostValue = true;
        return setting.hostValue;
      case GlslQuery.IsAboveLeast:
        setting.obstruct(`only the device knows '${core.spelling(a)}'`, sources.span(b, c));
        return setting.ask(core.spelling(a), false);
      case GlslQuery.DepthRange:
        return setting.obstruct(`only the device knows the precision of '${core.spelling(a)}'`, sources.span(b, c));
      case GlslQuery.Extension:
        return this.dialect.directives?.push(`#extension ${core.spelling(a)} : ${core.spelling(b)}`);
      case GlslQuery.Pragma:
        return this.pragma(a, b);
      case GlslQuery.Pin:
        return setting.obstruct(
          `'${this.dialect.directives?.at(-1)}' is for the device, and applies from here on`,
          sources.span(a, b),
        );
      case GlslQuery.IsUnsupportedFunction:
        return UNSUPPORTED_FUNCTION.test(core.spelling(a));
      case GlslQuery.IsUnsupportedLayout:
        return UNSUPPORTED_LAYOUT.test(core.spelling(a));
      case GlslQuery.FunctionName:
        return core.nameFrom(this.nameFunction(core.spelling(a), b !== 0, [...core.wordsOf(c)]));
      case GlslQuery.IsWanted:
        return this.options.functions?.some((name) => [a, b].includes(core.nameFrom(name))) ?? true;
      case GlslQuery.OverrideValue:
        return Object.values(this.options.overrides ?? {})[a];
    }
  }

  /** An overload is named for the types of its parameters, so its name does not depend on the order of the source. */
  private nameFunction(name: string, isOverloaded: boolean, types: number[]): string {
    const signatures = this.dialect.signatures as Map<string, string>;
    const signature = `${name}(${types.map((type) => this.fillers.type(() => type)).join(', ')})`;
    let unique = isOverloaded ? signature.replace(/\W+$/, '').replace(/\W+/g, '_') : name;
    while (signatures.has(unique)) unique += '_';
    signatures.set(unique, signature);
    return unique;
  }

  private note(fact: Fact, value: number): void {
    const { dialect } = this;
    if (fact === Fact.MayLackHighp) dialect.mayLackHighp = value !== 0;
    else if (fact === Fact.Extension) dialect.extensions.push(this.core.spelling(value));
    else if (fact === Fact.Api) dialect.api = value ? 'vulkan' : 'opengl';
    else if (fact === Fact.StoredOnly) dialect.storedOnly = value;
    else if (fact === Fact.Capability || fact === Fact.SpirvExtension) {
      dialect.needs ??= { capabilities: [], extensions: [] };
      if (fact === Fact.Capability) dialect.needs.capabilities.push(value);
      else dialect.needs.extensions.push(this.core.spelling(value));
    } else if (fact === Fact.Views) dialect.views = value;
    else if (fact === Fact.UpperLeftOrigin) dialect.upperLeftOrigin = value;
    else this.fixedSpan ??= value;
  }

  /** With one space for each gap or comment. */
  private wordsBetween(start: number, end: number): string {
    return this.sources
      .text(start, end)
      .replace(/(\s|\/\*.*?\*\/)+/gs, ' ')
      .trim();
  }

  private version(start: number, end: number): number {
    const { dialect } = this;
    const text = this.wordsBetween(start, end);
    if (!VERSIONS.test(text)) this.stop(Message.UnknownVersion);
    dialect.version = Number.parseInt(text, 10);
    dialect.es = text === '100' || text.endsWith('es');
    if (dialect.version === 300 && /[\n\r]/.test(this.sources.text(0, start))) this.stop(Message.VersionNotFirst);
    if (dialect.version !== 100 && dialect.version !== 300) dialect.directives = undefined;
    return 2 * dialect.version + +dialect.es;
  }

  private ownerOf(name: string, isDefined: boolean, ifdef: number): Owner {
    const isHosted = hasHost(this.options);
    // A later version is rewritten for WebGL, which has no extension of desktop OpenGL's.
    const isDevices = DEVICE_MACRO.test(name) && (this.dialect.directives || !name.startsWith('GL_ARB_'));
    if (!isDevices && (!isHosted || LANGUAGE_MACRO.test(name))) return Owner.Source;
    if (isHosted && ifdef && name === this.guardAt(ifdef)) return Owner.Source;
    this.setting.ask(name, isDefined);
    return isDevices ? Owner.Device : Owner.Host;
  }

  /** The macro of a file's include guard is the file's own. One with a value may be a default for the host's. */
  private guardAt(position: number): string | undefined {
    const file = this.sources.fileAt(position);
    if (!this.guards.has(file)) this.guards.set(file, guardOf(linesOf(file.text)));
    return this.guards.get(file);
  }

  private pragma(start: number, end: number): Pragma {
    const text = this.wordsBetween(start, end);
    if (text.replaceAll(' ', '') === 'STDGLinvariant(all)') return Pragma.AllInvariant;
    if (text === 'use_vulkan_memory_model' && !this.dialect.directives) return Pragma.VulkanMemoryModel;
    if (text === 'once') {
      this.includedOnce.add(this.sources.fileAt(start).name);
      return Pragma.Once;
    }
    this.dialect.directives?.push(`#pragma ${text}`);
    return Pragma.ForDevice;
  }

  private include(start: number, end: number, depth: number): number {
    const { path, sources, includers } = this;
    includers.splice(depth - 1, includers.length, sources.fileAt(start).name);
    const { name, source } = this.resolve(includers[depth - 1]) ?? this.stop(Message.NoFile, path);
    if (this.includedOnce.has(name)) return 0;
    // A file with a guard may be entered a second time, and will then include nothing.
    if (includers.filter((other) => other === name).length > 1) this.stop(Message.IncludesItself, path);
    if (depth > MAX_INCLUDE_DEPTH) this.stop(Message.IncludesTooDeep, MAX_INCLUDE_DEPTH);
    if (sources.files.length > MAX_INCLUDES) this.stop(Message.TooManyIncludes, MAX_INCLUDES);
    return this.add(name, source, sources.originOf(start, end)).base;
  }

  private resolve(includer: string): ReturnType<typeof fileIn> {
    const { include = this.stop(Message.NoResolver) } = this.options;
    const index = this.includeCount++;
    try {
      this.resolved[index] ??= fileIn(include(this.path, includer), this.path);
    } catch (error) {
      this.stop(Message.CannotInclude, this.path, `${(error as Error)?.message ?? error}`);
    }
    return this.resolved[index];
  }
}
