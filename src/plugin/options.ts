import { CHECK_TYPES, COMPILE_TYPES, demandTypes } from '../driver/option-types';
import type { CompileOptions, LinkOptions } from '../entries';
import { didYouMean } from '../text/suggest';
import type { ShaderRequest } from './request';

/** The options of `compile` and `link`, less those that the import and the plugin decide. */
export type ShaderOptions = Omit<LinkOptions, 'to' | 'fileNames' | 'include' | 'sourceMap'>;

export interface PluginOptions {
  /** By default, whether the bundler builds for production. `whitespace` only strips comments and spaces. */
  minify?: boolean | 'whitespace';
  /** Where `#include` looks, after the folder of the file that asks. */
  includeDirs?: readonly string[];
  /** Globs or patterns for shader files to leave to other plugins. */
  exclude?: readonly (string | RegExp)[];
  /** Options for every shader, or a function that gives each its own. */
  compile?: ShaderOptions | ((request: ShaderRequest) => ShaderOptions | undefined);
}

const PLUGIN_TYPES: Record<keyof PluginOptions, string[]> = {
  minify: ['boolean or string'],
  includeDirs: ['array', 'string'],
  exclude: ['array', 'string or regexp'],
  compile: ['object or function'],
};

const SHADER_TYPES = { ...CHECK_TYPES, ...COMPILE_TYPES };

/** Callers without types get an error here, not shaders compiled some other way than they meant. */
export function validated(options: PluginOptions = {}): PluginOptions {
  demandTypes(options, PLUGIN_TYPES);
  for (const name of Object.keys(options).filter((name) => !(name in PLUGIN_TYPES))) {
    const advice = name in SHADER_TYPES && name !== 'include' ? 'it goes in compile' : suggestion(name, PLUGIN_TYPES);
    throw new TypeError(`the plugin has no option '${name}'; ${advice}`);
  }
  validateMinify(options);
  if (typeof options.compile === 'object') validateShaderOptions(options.compile);
  return options;
}

const suggestion = (name: string, types: object): string =>
  didYouMean(name, Object.keys(types)) ?? `it has ${Object.keys(types).join(', ')}`;

function validateMinify({ minify }: Pick<PluginOptions, 'minify'>): void {
  if (typeof minify === 'string' && minify !== 'whitespace')
    throw new TypeError(`minify must be true, false or 'whitespace', not ${JSON.stringify(minify)}`);
}

function validateShaderOptions(options: ShaderOptions): void {
  demandTypes({ compile: options }, { compile: ['object'] });
  demandTypes(options, SHADER_TYPES);
  for (const name of Object.keys(options).filter((name) => !(name in SHADER_TYPES)))
    throw new TypeError(`compile has no option '${name}'; ${suggestion(name, SHADER_TYPES)}`);
  validateMinify(options);
}

/** What an import is compiled with. Its query overrules `compile`, which overrules the defaults. */
export function optionsFor(request: ShaderRequest, plugin: PluginOptions, isProduction: boolean): CompileOptions {
  const { from, to, stage, entryPoint, choices } = request;
  const given = (typeof plugin.compile === 'function' ? plugin.compile(request) : plugin.compile) ?? {};
  validateShaderOptions(given);
  for (const name of ['from', 'to', 'stage', 'entryPoint'] as const) {
    if (((given as CompileOptions)[name] ?? request[name]) !== request[name])
      throw new TypeError(`compile cannot set ${name}, which the import's name and query decide`);
  }
  const minify = given.minify ?? plugin.minify ?? isProduction;
  // Options that are meant for every shader pass over those that they cannot apply to.
  const mayChangeApi = from === 'glsl' || (from !== to && to !== 'spirv');
  return {
    ...given,
    from,
    to,
    stage,
    entryPoint,
    minify,
    optimize: given.optimize ?? (minify === true ? 'size' : 'none'),
    runtimeMacros: from === 'glsl' && to === 'glsl' ? (given.runtimeMacros ?? true) : undefined,
    flipY: mayChangeApi ? given.flipY : undefined,
    workarounds: to === 'glsl' ? given.workarounds : undefined,
    ...choices,
  };
}
