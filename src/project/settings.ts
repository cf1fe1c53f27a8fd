// What a project says about its shaders, in its config or in the options of a tool.
import { join, resolve } from 'node:path';
import { CHECK_TYPES, COMPILE_TYPES, demandTypes } from '../driver/option-types';
import type { Language } from '../driver/options';
import type { CompileOptions, LinkOptions } from '../entries';
import type { StageName } from '../text/source-options';
import { didYouMean } from '../text/suggest';
import { isFolder } from './files';

/** The options of `compile` and `link`, less those that a shader's file and the tool decide. */
export type ShaderOptions = Omit<LinkOptions, 'to' | 'fileNames' | 'include' | 'sourceMap'>;

export const PRESETS = ['three', 'shadertoy', 'none'] as const;

export interface Preprocessed {
  code: string;
  /** A source map, version 3. Its sources are paths from the folder of the file. */
  map?: object | string | null;
  /** Other files that the result was made from, to be watched. */
  dependencies?: readonly string[];
}

type Eventually<Value> = Value | Promise<Value>;

export interface WeslSettings {
  /** The folder that `package::` stands for. */
  root?: string;
  /** The root folders of other packages, by their names. */
  packages?: Record<string, string>;
  /** For `@if`. One that is left out is false. */
  conditions?: Record<string, boolean>;
  /** What `constants::` holds. */
  constants?: Record<string, string | number>;
}

/** The settings that the plugin takes as options too. */
export interface SharedSettings {
  /** The host that completes GLSL shaders at run time. */
  preset?: (typeof PRESETS)[number];
  /** Text that the host puts before each shader. */
  prelude?: string;
  /** Where `#include` looks, after the folder of the file that asks. */
  includeDirs?: readonly string[];
  /** The folder for an `#include` that starts with `/`. */
  root?: string;
  /** For an `#include` that has no extension. */
  defaultExtension?: string;
  /** More words that include a file, besides `#include`. */
  importKeywords?: readonly string[];
  /** Includes no file twice in one shader. */
  removeDuplicatedImports?: boolean;
  /** Warns of a GLSL file that one shader includes twice. */
  warnDuplicatedImports?: boolean;
  /** Rewrites the text of a shader before anything else reads it. */
  preprocess?: (
    source: string,
    shader: { file: string; language: Language },
  ) => Eventually<string | Preprocessed | undefined>;
  wesl?: WeslSettings;
  /** `false` passes over the shaders in scripts and pages. `'check'` keeps the plugin from minifying them. */
  literals?: boolean | 'check';
  /** Whether the plugin writes declarations. By default it does under a `tsconfig.json`. */
  types?: boolean;
}

/** One of the ways in which a project builds a shader. */
export interface Variant {
  /** Lets a report pair it with itself after its settings have changed. */
  name?: string;
  defines?: CompileOptions['defines'];
  overrides?: CompileOptions['overrides'];
}

export interface Settings extends SharedSettings {
  /** For GLSL whose name gives no stage. */
  stage?: StageName;
  defines?: CompileOptions['defines'];
  compile?: ShaderOptions;
  /** `sinter stats` gives a row for each. */
  variants?: readonly Variant[];
}

export type Shapes = Record<string, readonly string[]>;

export const SHARED_TYPES: Record<keyof SharedSettings, string[]> = {
  preset: ['string'],
  prelude: ['string'],
  includeDirs: ['array', 'string'],
  root: ['string'],
  defaultExtension: ['string'],
  importKeywords: ['array', 'string'],
  removeDuplicatedImports: ['boolean'],
  warnDuplicatedImports: ['boolean'],
  preprocess: ['function'],
  wesl: ['object'],
  literals: ['boolean or string'],
  types: ['boolean'],
};

export const SETTING_TYPES: Record<keyof Settings, readonly string[]> = {
  ...SHARED_TYPES,
  stage: CHECK_TYPES.stage,
  defines: CHECK_TYPES.defines,
  compile: ['object'],
  variants: ['array', 'object'],
};

const VARIANT_TYPES: Record<keyof Variant, readonly string[]> = {
  name: ['string'],
  defines: CHECK_TYPES.defines,
  overrides: CHECK_TYPES.overrides,
};

const WESL_TYPES: Record<keyof WeslSettings, string[]> = {
  root: ['string'],
  packages: ['object', 'string'],
  conditions: ['object', 'boolean'],
  constants: ['object', 'string or number'],
};

const SHADER_TYPES = { ...CHECK_TYPES, ...COMPILE_TYPES };

function demandKnown(options: object, types: Shapes, owner: string, advice: Record<string, string> = {}): void {
  demandTypes(options, types);
  const name = Object.keys(options).find((name) => !Object.hasOwn(types, name));
  if (name === undefined) return;
  const known = Object.keys(types);
  const help = Object.hasOwn(advice, name) ? advice[name] : (didYouMean(name, known) ?? `it has ${known.join(', ')}`);
  throw new TypeError(`${owner} has no option '${name}'; ${help}`);
}

function demandChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  const spelled = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : choice));
  throw new TypeError(
    `${name} must be ${spelled.slice(0, -1).join(', ')} or ${spelled.at(-1)}, not ${JSON.stringify(value)}`,
  );
}

export const validateMinify = (minify: unknown): void => demandChoice('minify', minify, [true, false, 'whitespace']);

export function validateShaderOptions(options: ShaderOptions): void {
  demandTypes({ compile: options }, { compile: ['object'] });
  demandKnown(options, SHADER_TYPES, 'compile');
  validateMinify(options.minify);
}

function validateVariants(variants: readonly Variant[]): void {
  const names = new Set<string>();
  for (const [i, variant] of variants.entries()) {
    demandKnown(variant, VARIANT_TYPES, `variants[${i}]`);
    const { name } = variant;
    if (name === '') throw new TypeError(`the name of variants[${i}] is empty`);
    if (name && names.has(name)) throw new TypeError(`two variants are named '${name}'`);
    if (name) names.add(name);
  }
}

const ADVICE = {
  ...Object.fromEntries(Object.keys(SHADER_TYPES).map((name) => [name, 'it goes in compile'])),
  include: "'includeDirs' says where #include looks",
  onComplete: "'preprocess' rewrites a shader",
  compress: "it is 'minify'",
};

/** Callers without types get an error here, not shaders compiled some other way than they meant. */
export function validateSettings(
  settings: Omit<Settings, 'compile'> & { compile?: unknown },
  types: Shapes,
  owner: string,
): void {
  demandKnown(settings, types, owner, ADVICE);
  demandChoice('preset', settings.preset, PRESETS);
  demandChoice('literals', settings.literals, [true, false, 'check']);
  demandChoice('stage', settings.stage, ['vertex', 'fragment', 'compute']);
  if (settings.wesl) demandKnown(settings.wesl, WESL_TYPES, 'wesl');
  if (settings.variants) validateVariants(settings.variants);
  if (typeof settings.compile === 'object') validateShaderOptions(settings.compile as ShaderOptions);
}

/** With its paths made absolute. */
export function anchored<Given extends SharedSettings>(settings: Given, folder: string): Given {
  const { includeDirs, root, wesl } = settings;
  const pathOf = (path: string) => resolve(folder, path);
  // vite-plugin-glsl's `root` starts with a slash, and yet lies in the project.
  const rootOf = (path: string) => pathOf(isFolder(join(folder, path)) ? `./${path}` : path);
  const packages = Object.entries(wesl?.packages ?? {}).map(([name, path]) => [name, pathOf(path)]);
  return {
    ...settings,
    includeDirs: includeDirs?.map(pathOf),
    root: root === undefined ? root : rootOf(root),
    wesl: wesl && { ...wesl, root: wesl.root && pathOf(wesl.root), packages: Object.fromEntries(packages) },
  };
}

const isTable = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What `over` gives takes the place of what `under` does. Tables, such as `defines`, are merged entry by entry. */
export function overruled<Table extends object>(under: Table, over: Table): Table {
  const merged = { ...under } as Record<string, unknown>;
  for (const [name, value] of Object.entries(over)) {
    const earlier = merged[name];
    if (value === undefined) continue;
    if (name === 'includeDirs') merged[name] = [...value, ...((earlier as string[] | undefined) ?? [])];
    else merged[name] = isTable(earlier) && isTable(value) ? overruled(earlier, value) : value;
  }
  return merged as Table;
}

/** The options that settings give one shader. Those that are meant for every shader pass over one that they cannot apply to. */
export function optionsIn({ defines, compile = {} }: Settings, from: Language, to: string): ShaderOptions {
  const mayChangeApi = from === 'glsl' || (from !== to && to !== 'spirv');
  return {
    ...overruled<ShaderOptions>({ defines }, compile),
    runtimeMacros: from === 'glsl' && to === 'glsl' ? compile.runtimeMacros : undefined,
    flipY: mayChangeApi ? compile.flipY : undefined,
    workarounds: to === 'glsl' ? compile.workarounds : undefined,
  };
}
