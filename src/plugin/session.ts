import type { PluginOptions } from './options';
import type { ShaderRequest } from './request';

/** What the plugin and the bundler's own hooks tell each other. */
export interface Session {
  readonly options: PluginOptions;
  isProduction: boolean;
  /** The IDs of the modules that the plugin has made. */
  readonly loaded: Set<string>;
  /** Files whose change may mend a shader that failed. */
  readonly suspects: Set<string>;
  /** `context` is that of the bundler's `load` hook. */
  mayRead?: (request: ShaderRequest, context: object) => boolean;
}
