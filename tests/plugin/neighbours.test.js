// The plugin beside the other plugins, rules and features of each bundler.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { createServer } from 'vite';
import glsl from 'vite-plugin-glsl';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compile } from '../../src/entries';
import sinter from '../../src/plugin';
import { projectWith } from '../support/projects.js';
import { bundle } from './bundlers.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const MINIFIED = compile(BLUR, { minify: true }).code;
const FILES = { 'a.wgsl': BLUR, 'main.js': "export { default } from './a.wgsl';" };
const TAKEN = /a\.wgsl: another .* takes this file too/;

describe.each([
  ['before', (other, own) => [other, ...own]],
  ['after', (other, own) => [...own, other]],
])('with a plugin for text %s it', (_, ordered) => {
  const beside = (other) => (config) => ({ ...config, plugins: ordered(other, config.plugins) });

  it('vite build fails, and says why', async () => {
    await expect(bundle('vite', FILES, { adapt: beside(glsl()) })).rejects.toThrow(TAKEN);
  });

  it.each(['client', 'ssr'])("Vite's server fails for the %s", async (environment) => {
    const plugins = ordered(glsl(), [sinter.vite()]);
    const root = projectWith(FILES);
    const server = await createServer({ root, plugins, configFile: false, logLevel: 'silent', server: { ws: false } });
    onTestFinished(() => server.close());
    await expect(server.environments[environment].transformRequest('/a.wgsl')).rejects.toThrow(TAKEN);
  });

  it('Vite shares out the files as the two are told to', async () => {
    const chunk = 'float chunk;';
    const files = {
      ...FILES,
      'b.glsl': chunk,
      'main.js': `${FILES['main.js']} export { default as b } from './b.glsl';`,
    };
    const setup = { options: { exclude: ['**/*.glsl'] }, adapt: beside(glsl({ include: '**/*.glsl' })) };
    expect({ ...(await bundle('vite', files, setup)).exports }).toEqual({ default: MINIFIED, b: chunk });
  });

  it.each([
    (text) => `export default ${JSON.stringify(text)};`,
    (text) => `const text = \`${text.replace(/[\\`$]/g, '\\$&')}\`; export { text as default };`,
  ])('Rollup fails, however the text is quoted', async (wrap) => {
    const other = { name: 'text', transform: (text, id) => (id.endsWith('.wgsl') ? wrap(text) : null) };
    await expect(bundle('rollup', FILES, { adapt: beside(other) })).rejects.toThrow(TAKEN);
  });
});

describe('with a rule of webpack', () => {
  const LOADERS = {
    'raw.cjs': "module.exports = (text) => 'export default ' + JSON.stringify(text);",
    'banner.cjs': "module.exports = (code) => '// Banner\\n' + code;",
  };
  const build = (rule, files) =>
    bundle(
      'webpack',
      { ...FILES, ...LOADERS, ...files },
      { adapt: (config) => ({ ...config, module: { rules: [rule] } }) },
    );

  it.each([{ type: 'asset/source' }, { type: 'asset/resource' }, { loader: './raw.cjs' }])('%j fails', async (rule) => {
    await expect(build({ test: /\.wgsl$/, ...rule })).rejects.toThrow(TAKEN);
  });

  it('a loader of JavaScript does no harm', async () => {
    expect((await build({ loader: './banner.cjs' })).exports.default).toBe(MINIFIED);
  });

  it('?raw is left to it', async () => {
    const files = { 'main.js': "export { default } from './a.wgsl?raw';" };
    expect((await build({ resourceQuery: /raw/, type: 'asset/source' }, files)).exports.default).toBe(BLUR);
  });
});

it.each(['esbuild', 'webpack'])('%s gives the file itself for an import with a type', async (bundler) => {
  const main = `
    export { default as shader } from './a.wgsl';
    export { default as text } from './a.wgsl' with { type: 'text' };
    export { default as bytes } from './a.wgsl' with { type: 'bytes' };`;
  const adapt = (config) => ({ ...config, target: bundler === 'esbuild' ? 'es2022' : config.target });
  const { shader, text, bytes } = (await bundle(bundler, { ...FILES, 'main.js': main }, { adapt })).exports;
  expect([shader, text, new TextDecoder().decode(bytes)]).toEqual([MINIFIED, BLUR, BLUR]);
});

it('Rollup leaves an import with a type to the plugin that serves it', async () => {
  const files = { ...FILES, 'main.js': "export { default } from './a.wgsl' with { type: 'text' };" };
  const text = {
    name: 'text',
    transform: (code, id) => (id.endsWith('.wgsl') ? `export default ${JSON.stringify(code)};` : null),
  };
  const adapt = (config) => ({ ...config, plugins: [...config.plugins, text] });
  expect((await bundle('rollup', files, { adapt })).exports.default).toBe(BLUR);
});

it.each([
  ['by itself', () => undefined],
  ['where the configuration gives Workers the plugin too', (options) => ({ plugins: () => [sinter.vite(options)] })],
])("vite build compiles a Worker's shader, %s", async (_, workerConfig) => {
  const options = { compile: { overrides: { radius: 2 } } };
  const files = {
    'a.wgsl': BLUR,
    'worker.js': "import code from './a.wgsl'; postMessage(code);",
    'main.js': "export const start = () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });",
  };
  const { root } = await bundle('vite', files, {
    options,
    adapt: (config) => ({ ...config, worker: workerConfig(options) }),
  });
  const [script] = readdirSync(join(root, 'out/assets'));
  const posted = [];
  runInNewContext(readFileSync(join(root, 'out/assets', script), 'utf8'), { postMessage: (code) => posted.push(code) });
  expect(posted).toEqual([compile(BLUR, { ...options.compile, minify: true }).code]);
});
