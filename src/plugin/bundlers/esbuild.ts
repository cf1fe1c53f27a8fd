import { extname } from 'node:path';
import type { BuildOptions, Loader } from 'esbuild';
import type { EsbuildPlugin, UnpluginOptions } from 'unplugin';
import type { Session } from '../session';

export const esbuildHooks = (session: Session): UnpluginOptions['esbuild'] => ({
  config({ minify }) {
    session.isProduction = minify ?? false;
  },
  loader: 'js',
});

/** A script whose literals are minified keeps the loader that esbuild has for it. */
export function esbuildLiteralHooks(): UnpluginOptions['esbuild'] {
  let loaders: BuildOptions['loader'];
  return {
    config({ loader }) {
      loaders = loader;
    },
    loader: (_, path) => loaders?.[extname(path)] ?? (extname(path).replace(/\.[cm]?/, '') as Loader),
  };
}

/** `with { type: 'text' }` asks for the file itself, and unplugin does not pass an import's attributes on. */
export const leavingTypedImports = ({ name, setup }: EsbuildPlugin): EsbuildPlugin => ({
  name,
  setup: (build) =>
    setup({
      ...build,
      onLoad: (options, load) => build.onLoad(options, (file) => (file.with?.type ? undefined : load(file))),
    }),
});
