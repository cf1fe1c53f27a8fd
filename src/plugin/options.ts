import type { CompileOptions } from '../entries';
import type { FileSettings } from '../project/config';
import {
  anchored,
  optionsIn,
  overruled,
  type Settings,
  SHARED_TYPES,
  type ShaderOptions,
  type SharedSettings,
  validateMinify,
  validateSettings,
  validateShaderOptions,
} from '../project/settings';
import type { ShaderRequest } from './request';

export type Patterns = string | RegExp | readonly (string | RegExp)[];

/** Each overrules the project's config. Paths start at the working folder. */
export interface PluginOptions extends SharedSettings {
  /** By default, whether the bundler builds for production. `whitespace` only strips comments and spaces. */
  minify?: boolean | 'whitespace';
  /** Globs or patterns for the shader files to take, in place of those with a shader's extension. */
  include?: Patterns;
  /** Globs or patterns for files to leave to other plugins. */
  exclude?: Patterns;
  /** The config to use in place of the nearest, or `false` for none. */
  config?: string | false;
  /** `false` keeps the bundler from watching the files that shaders include. */
  watch?: boolean;
  /** Options for every shader, or a function that gives each its own. */
  compile?: ShaderOptions | ((request: ShaderRequest) => ShaderOptions | undefined);
}

const PLUGIN_TYPES: Record<keyof PluginOptions, string[]> = {
  minify: ['boolean or string'],
  include: ['array or string or regexp', 'string or regexp'],
  exclude: ['array or string or regexp', 'string or regexp'],
  compile: ['object or function'],
  config: ['string or boolean'],
  watch: ['boolean'],
  ...SHARED_TYPES,
};

export function validated(options: PluginOptions = {}): PluginOptions {
  validateSettings(options, PLUGIN_TYPES, 'the plugin');
  validateMinify(options.minify);
  return options;
}

export const listOf = (patterns: Patterns = []): (string | RegExp)[] => [patterns].flat();

/** The config's settings for a file, overruled by the plugin's options. Only an import has a `request`. */
export function settingsOf(config: FileSettings, plugin: PluginOptions, request?: ShaderRequest): Settings {
  const { minify, include, exclude, config: path, watch, compile: given, ...shared } = plugin;
  const compile = (typeof given === 'function' ? request && given(request) : given) ?? {};
  validateShaderOptions(compile);
  const wesl = { ...shared.wesl, conditions: { ...shared.wesl?.conditions, ...request?.conditions } };
  return overruled<Settings>(config, {
    ...anchored({ ...shared, wesl }, '.'),
    compile: overruled({ minify }, compile),
  });
}

/** What an import is compiled with. Its query overrules the settings, which overrule the defaults. */
export function optionsFor(request: ShaderRequest, settings: Settings, isProduction: boolean): CompileOptions {
  const { from, to, stage, entryPoint, choices } = request;
  const given = optionsIn(settings, from, to);
  for (const name of ['from', 'to', 'stage', 'entryPoint'] as const) {
    if (((given as CompileOptions)[name] ?? request[name]) !== request[name])
      throw new TypeError(`compile cannot set ${name}, which the import's name and query decide`);
  }
  const minify = given.minify ?? isProduction;
  return {
    ...given,
    from,
    to,
    stage,
    entryPoint,
    minify,
    optimize: given.optimize ?? (minify === true ? 'size' : 'none'),
    runtimeMacros: from === 'glsl' && to === 'glsl' ? (given.runtimeMacros ?? true) : undefined,
    ...choices,
  };
}
