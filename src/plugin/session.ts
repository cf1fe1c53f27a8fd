import { type FileSettings, Project } from '../project/config';
import type { Files } from '../project/files';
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

/** The config is looked for anew each time, since it may have changed while the bundler watches. */
export const configFor = (file: string, { options }: Session, files: Files): Promise<FileSettings> =>
  new Project(options.config).settingsFor(file, files);
