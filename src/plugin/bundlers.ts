// What differs from one bundler to the next.
import { resolve } from 'node:path';
import type { UnpluginOptions } from 'unplugin';
import { SHADER_ID, type ShaderRequest, splitId } from './request';

/** What the plugin and the bundler's own hooks tell each other. */
export interface Session {
  isProduction: boolean;
  /** Files whose change may mend a shader that failed. */
  readonly suspects: Set<string>;
  mayRead?: (request: ShaderRequest) => boolean;
}

type BundlerHooks = Pick<UnpluginOptions, 'vite' | 'rollup' | 'webpack' | 'esbuild'>;

export const bundlerHooks = (session: Session): BundlerHooks => ({
  vite: {
    configResolved({ isProduction }) {
      session.isProduction = isProduction;
    },
    // A request to the development server names any path it likes, and Vite checks only the files that it reads itself.
    async configureServer({ environments: { client } }) {
      const { isFileLoadingAllowed, normalizePath } = await import('vite');
      session.mayRead = ({ file, link = file }) =>
        [file, link].every((path) => isFileLoadingAllowed(client.config, normalizePath(path)));
    },
    // Vite does not link a module that never loaded to its includes.
    hotUpdate({ file }) {
      if (!session.suspects.has(resolve(file)) || this.environment.name !== 'client') return;
      session.suspects.clear();
      this.environment.hot.send({ type: 'full-reload' });
    },
  },

  rollup: {
    buildStart() {
      session.isProduction = !this.meta.watchMode;
    },
    // Rollup alone takes a query for part of the file's name.
    async resolveId(id, importer) {
      const [path, query] = splitId(id);
      if (!query || !SHADER_ID.test(id)) return null;
      const resolved = await this.resolve(path, importer);
      return resolved && { ...resolved, id: resolved.id + query };
    },
  },

  webpack({ options }) {
    session.isProduction = (options.mode ?? 'production') === 'production';
    // `new URL('a.wgsl', import.meta.url)` asks for the file itself. unplugin has put this plugin's rule first.
    Object.assign(options.module.rules[0] as object, { dependency: { not: 'url' } });
  },

  esbuild: {
    config({ minify }) {
      session.isProduction = minify ?? false;
    },
    loader: 'js',
  },
});
