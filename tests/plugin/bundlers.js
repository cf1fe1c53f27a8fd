// Each bundler behind one face. It bundles `main.js` of a project into one ES module.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as rollup from 'rollup';
import * as vite from 'vite';
import { afterEach, vi } from 'vitest';
import webpack from 'webpack';
import sinter from '../../src/plugin';
import { projectWith } from '../support/projects.js';

const outputOf = (root) => join(root, 'out/main.mjs');

const same = (config) => config;

const rollupConfig = (root, { options, warnings, adapt = same }) =>
  adapt({
    input: join(root, 'main.js'),
    output: { file: outputOf(root) },
    plugins: [sinter.rollup(options)],
    onwarn: ({ message }) => warnings.push(message),
  });

const viteConfig = (root, { options, warnings, adapt = same }) =>
  adapt({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [sinter.vite(options)],
    build: {
      outDir: 'out',
      lib: { entry: 'main.js', formats: ['es'], fileName: () => 'main.mjs' },
      // On a busy machine, Rolldown warns of the time that plugins take.
      rolldownOptions: { checks: { bundlerTimings: false }, onwarn: ({ message }) => warnings.push(message) },
    },
  });

const webpackConfig = (root, { options, isProduction, adapt = same }) =>
  adapt({
    mode: isProduction ? 'production' : 'development',
    devtool: false,
    context: root,
    entry: './main.js',
    experiments: { outputModule: true },
    output: { path: join(root, 'out'), filename: 'main.mjs', library: { type: 'module' } },
    plugins: [sinter.webpack(options)],
  });

const esbuildConfig = (root, { options, isProduction, adapt = same }) =>
  adapt({
    entryPoints: [join(root, 'main.js')],
    outfile: outputOf(root),
    bundle: true,
    format: 'esm',
    minify: isProduction,
    logLevel: 'silent',
    plugins: [sinter.esbuild(options)],
  });

/** Rollup's and Vite's watchers have the same events. */
function follow(watcher, onBuild) {
  watcher.on('event', ({ code, error, result }) => {
    result?.close();
    if (code === 'BUNDLE_END' || code === 'ERROR') onBuild(error ? [error.message] : []);
  });
  return () => watcher.close();
}

/** `build` throws for a bad shader. `watch` gives each build's errors to `onBuild`, and returns what stops it. */
export const BUNDLERS = {
  vite: {
    build: (root, setup) => vite.build(viteConfig(root, setup)),
    async watch(root, setup, onBuild) {
      const config = viteConfig(root, setup);
      return follow(await vite.build({ ...config, build: { ...config.build, watch: {} } }), onBuild);
    },
  },
  rollup: {
    async build(root, setup) {
      const config = rollupConfig(root, setup);
      await (await rollup.rollup(config)).write(config.output);
    },
    watch: (root, setup, onBuild) => follow(rollup.watch(rollupConfig(root, setup)), onBuild),
  },
  webpack: {
    async build(root, setup) {
      const { errors, warnings } = (await promisify(webpack)(webpackConfig(root, setup))).compilation;
      setup.warnings.push(...warnings.map(({ message }) => message));
      if (errors.length > 0) throw new AggregateError(errors, errors.map(({ message }) => message).join('\n'));
    },
    watch(root, setup, onBuild) {
      const watching = webpack(webpackConfig(root, setup)).watch({}, (_, { compilation }) =>
        onBuild(compilation.errors.map(({ message }) => message)),
      );
      return () => new Promise((resolve) => watching.close(resolve));
    },
  },
  esbuild: {
    async build(root, setup) {
      const { warnings } = await esbuild.build(esbuildConfig(root, setup));
      setup.warnings.push(...warnings.map(({ text }) => text));
    },
    async watch(root, setup, onBuild) {
      const config = esbuildConfig(root, setup);
      const report = ({ errors }) => void onBuild(errors.map(({ text }) => text));
      config.plugins.push({ name: 'report', setup: ({ onEnd }) => onEnd(report) });
      const context = await esbuild.context(config);
      await context.watch();
      return context.dispose;
    },
  },
};

export const bundleText = (root) => readFileSync(outputOf(root), 'utf8');

const runBundle = (root) => import(`data:text/javascript;base64,${readFileSync(outputOf(root), 'base64')}`);

export const exporting = (id) => `export { default as code, reflection } from ${JSON.stringify(id)};`;

afterEach(() => vi.unstubAllEnvs());

/** Builds and runs a project. `options` are the plugin's, and `adapt` may change the bundler's own configuration. */
export async function bundle(bundler, files, { isProduction = true, root = projectWith(files), ...setup } = {}) {
  const warnings = [];
  vi.stubEnv('NODE_ENV', isProduction ? 'production' : 'development');
  await BUNDLERS[bundler].build(root, { ...setup, isProduction, warnings });
  return { root, warnings, text: bundleText(root), exports: await runBundle(root) };
}
