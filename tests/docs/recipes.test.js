// Makes the project of each recipe and runs its commands, and then again with a mistake in each of its shaders.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { install } from '../project/open.js';
import { projectWith } from '../support/projects.js';

const PROGRAMS = {
  sinter: 'dist/cli.js',
  vite: 'node_modules/vite/bin/vite.js',
  tsc: 'node_modules/typescript/bin/tsc',
};
const FUNCTIONS = Object.entries(PROGRAMS).map(([name, path]) => `${name}() { "$NODE" '${resolve(path)}' "$@"; };`);

const RECIPES = readFileSync('docs/recipes.md', 'utf8')
  .replaceAll('\r', '')
  .split(/^## /m)
  .slice(1)
  .map((section) => {
    const blocks = [...section.matchAll(/^```\w+ ?(.*)\n([\s\S]*?)^```/gm)];
    const { '': commands, ...files } = Object.fromEntries(blocks.map(([, path, text]) => [path, text]));
    return [section.split('\n')[0], files, commands];
  });

function run(files, commands) {
  const cwd = install(
    projectWith({ 'package.json': '{ "type": "module" }', ...files }),
    'sinter',
    'three',
    'wesl',
    'glslify',
  );
  const env = { ...process.env, NODE: process.execPath, NODE_ENV: 'production' };
  return spawnSync('bash', ['-ec', `${FUNCTIONS.join('')}\n${commands}`], { cwd, env, encoding: 'utf8' });
}

/** The first name in the last value of a shader's last function. */
const LAST_VALUE = /(?<=(?:return |[^!<>=]= )(?:vec4\()?)(?=[a-z\d])\w+(?![\s\S]*(?:return |[^!<>=]= ))/i;

describe.each(RECIPES)('%s', (_, files, commands) => {
  it('works', () => {
    const { status, stdout, stderr } = run(files, commands);
    expect([status, `${stdout}${stderr}`]).toEqual([0, expect.not.stringMatching(/error|warning|unchecked/)]);
  });

  // glslify's modules reach Sinter with no map.
  const shaders = Object.keys(files).filter(
    (path) => /main\(|mainImage|fn |wave\(f|square\(f/.test(files[path]) && !path.includes('config'),
  );
  it.each(shaders)('reports a typo in %s at its line', (path) => {
    const text = files[path].replace(LAST_VALUE, 'typo');
    const line = text.slice(0, text.indexOf('typo')).split('\n').length;
    const { status, stderr } = run({ ...files, [path]: text }, commands);
    expect([status, stderr]).toEqual([1, expect.stringMatching(`${path}:${line}:\\d+: error: .*'typo'`)]);
  });
});
