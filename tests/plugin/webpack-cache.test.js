// Each build is a process of its own, as a user's are, and has the built package.
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { projectWith, writeFiles } from '../support/projects.js';

const FILES = {
  'a.frag': `precision highp float;
#include "level.glsl"
uniform float gain;
void main() { float first = sin(gain), second = cos(gain); gl_FragColor = vec4(first, first * LEVEL, second, second); }`,
  'one/level.glsl': '#ifndef LEVEL\n#define LEVEL .125\n#endif',
  'two/level.glsl': '#define LEVEL .375',
  'main.js': "export { default } from './a.frag';",
  'package.json': '{ "type": "module" }',
};

const script = (options) => `
  import sinter from './sinter/dist/plugin.js';
  import webpack from 'webpack';
  const config = {
    mode: 'production',
    entry: './main.js',
    cache: { type: 'filesystem', cacheDirectory: process.cwd() + '/cache' },
    optimization: { minimize: false, concatenateModules: false },
    output: { library: { type: 'commonjs2' } },
    plugins: [sinter.webpack({ includeDirs: ['one'], ${options} })],
  };
  webpack(config, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
    console.log(stats.toJson().modules.find(({ name }) => name === './a.frag').built ? 'built' : 'cached');
  });`;

function project() {
  const root = projectWith(FILES);
  for (const part of ['dist', 'package.json']) cpSync(part, join(root, 'sinter', part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  const build = (options = '', env = {}) => {
    const settings = { cwd: root, input: script(options), env: { ...process.env, ...env }, encoding: 'utf8' };
    const state = execFileSync(process.execPath, ['--input-type=module'], settings).trim();
    return { state, text: readFileSync(join(root, 'dist/main.js'), 'utf8') };
  };
  return { root, build };
}

/** With its macro left open, the shader would only be stripped, and keep every name. */
const keeping = (pattern) => `compile: { defines: { LEVEL: 0.25 }, keepNames: [${pattern}] }`;

it.each([
  ['a value', 'compile: { defines: { LEVEL: 0.25 } }', 'compile: { defines: { LEVEL: 0.625 } }', '.625'],
  ['a pattern', keeping(/first/), keeping(/second/), 'second'],
  ['minify', '', 'minify: false', 'float first = sin(gain)'],
  ['includeDirs', '', "includeDirs: ['two']", '.375'],
])('builds anew when %s changes', (_, before, after, sign) => {
  const { build } = project();
  expect(build(before).text).not.toContain(sign);
  expect(build(after).text).toContain(sign);
});

it('builds anew when a function gives other options, though its text is the same', () => {
  const { build } = project();
  const options = 'compile: () => ({ defines: { LEVEL: process.env.LEVEL } })';
  build(options, { LEVEL: '.25' });
  expect(build(options, { LEVEL: '.625' }).text).toContain('.625');
  expect(build(options, { LEVEL: '.625' }).state).toBe('cached');
});

it('builds anew when an include comes to be found elsewhere', () => {
  const { root, build } = project();
  build();
  writeFiles(root, { 'level.glsl': '#define LEVEL .875' });
  expect(build().text).toContain('.875');
});

it('builds anew with another Sinter, and not otherwise', () => {
  const { root, build } = project();
  expect([build().state, build().state]).toEqual(['built', 'cached']);
  appendFileSync(join(root, 'sinter/dist/index.js'), '\n// A later release.\n');
  expect(build().state).toBe('built');
});
