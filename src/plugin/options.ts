import type { CompileOptions } from '../index';
import type { ShaderRequest } from './request';

/** The options of `compile`, less those that the import and the plugin decide. */
export type ShaderOptions = Omit<
  CompileOptions,
  'from' | 'to' | 'stage' | 'entryPoint' | 'fileName' | 'include' | 'minify' | 'sourceMap'
>;

export interface PluginOptions {
  /** By default, whether the bundler builds for production. */
  minify?: boolean;
  /** Where `#include` looks, after the folder of the file that asks. */
  includeDirs?: readonly string[];
  /** Globs or patterns for shader files to leave to other plugins. */
  exclude?: readonly (string | RegExp)[];
  /** Options for every shader, or a function that gives each its own. */
  compile?: ShaderOptions | ((request: ShaderRequest) => ShaderOptions | undefined);
}
