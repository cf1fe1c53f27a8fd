import { createUnplugin, type UnpluginInstance } from 'unplugin';
import { esbuildHooks, esbuildLiteralHooks, leavingTypedImports } from './bundlers/esbuild';
import { rollupHooks } from './bundlers/rollup';
import { pageHooks, viteHooks } from './bundlers/vite';
import { webpackHook, webpackLiteralHook } from './bundlers/webpack';
import { transformHook } from './literals';
import { loadHook } from './load';
import { type PluginOptions, validated } from './options';
import type { Session } from './session';

export type { Config } from '../project/config';
export type { Preprocessed, Settings, ShaderOptions } from '../project/settings';
export type { PluginOptions } from './options';
export type { ShaderRequest } from './request';

type Plugins = Pick<UnpluginInstance<PluginOptions | undefined, true>, 'vite' | 'rollup' | 'webpack' | 'esbuild'>;

// There are two, since literals are read before the bundler's other transforms, and rivals are looked for after them.
const plugins: UnpluginInstance<PluginOptions, true> = createUnplugin<PluginOptions, true>((options, meta) => {
  const session: Session = { options, isProduction: false, loaded: new Set(), suspects: new Set() };
  if (meta.framework === 'esbuild') meta.esbuildHostName = 'sinter';
  return [
    {
      name: 'sinter',
      enforce: 'pre',
      load: loadHook(session, meta),
      vite: viteHooks(session, () => plugins.vite(options)),
      rollup: rollupHooks(session),
      webpack: webpackHook(session),
      esbuild: esbuildHooks(session),
    },
    {
      name: 'sinter:literals',
      enforce: 'pre',
      transform: transformHook(session, meta),
      vite: pageHooks(session),
      webpack: webpackLiteralHook(session),
      esbuild: esbuildLiteralHooks(),
    },
  ];
});

/** Lets a bundle import shaders. Call the member for your bundler, as in `sinter.vite()`. */
const sinter: Plugins = {
  vite: (options) => plugins.vite(validated(options)),
  rollup: (options) => plugins.rollup(validated(options)),
  webpack: (options) => plugins.webpack(validated(options)),
  esbuild: (options) => leavingTypedImports(plugins.esbuild(validated(options))),
};

export default sinter;

export const { vite, rollup, webpack, esbuild } = sinter;
