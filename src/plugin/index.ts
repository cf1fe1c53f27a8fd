import { createUnplugin, type UnpluginInstance } from 'unplugin';
import { esbuildHooks, leavingTypedImports } from './bundlers/esbuild';
import { rollupHooks } from './bundlers/rollup';
import { viteHooks } from './bundlers/vite';
import { webpackHook } from './bundlers/webpack';
import { loadHook } from './load';
import { type PluginOptions, validated } from './options';
import type { Session } from './session';

export type { PluginOptions, ShaderOptions } from './options';
export type { ShaderRequest } from './request';

type Plugins = Pick<UnpluginInstance<PluginOptions | undefined, false>, 'vite' | 'rollup' | 'webpack' | 'esbuild'>;

const plugins: UnpluginInstance<PluginOptions, false> = createUnplugin<PluginOptions, false>((options, meta) => {
  const session: Session = { options, isProduction: false, loaded: new Set(), suspects: new Set() };
  return {
    name: 'sinter',
    enforce: 'pre',
    load: loadHook(session, meta),
    vite: viteHooks(session, () => plugins.vite(options)),
    rollup: rollupHooks(session),
    webpack: webpackHook(session),
    esbuild: esbuildHooks(session),
  };
});

/** Lets a bundle import shaders. Call the member for your bundler, as in `sinter.vite()`. */
const sinter: Plugins = {
  vite: (options) => plugins.vite(validated(options)),
  rollup: (options) => plugins.rollup(validated(options)),
  webpack: (options) => plugins.webpack(validated(options)),
  esbuild: (options) => leavingTypedImports(plugins.esbuild(validated(options))),
};

export default sinter;
