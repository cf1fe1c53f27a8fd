import { execFileSync, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, it } from 'vitest';
import * as sinter from '../../src/entries';
import { SETTINGS, shadersIn } from '../support/shaders.js';
import { digest } from './digest.js';

const sources = shadersIn('examples').map(([, source]) => source);
const expected = digest(sinter, sources, SETTINGS);

const script = `
  import * as sinter from '${new URL('../../dist/index.js', import.meta.url)}';
  import { digest } from '${new URL('digest.js', import.meta.url)}';
  console.log(digest(sinter, ${JSON.stringify(sources)}, ${JSON.stringify(SETTINGS)}));`;

// The package's launcher finds Deno's binary even where install scripts have not run.
const DENO = createRequire(import.meta.url).resolve('deno/bin.cjs');

it.each([
  ['Node', ['--input-type=module']],
  ['Deno, with no permissions', [DENO, 'run', '--no-prompt', '--no-config', '--no-lock', '--ext=js', '-']],
])('the built package gives the same bytes in %s', (_, args) => {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1' };
  expect(execFileSync(process.execPath, args, { input: script, encoding: 'utf8', env })).toBe(`${expected}\n`);
});

it.each(['index', 'wgsl', 'glsl', 'spirv', 'amd'])('an uncaught error from %s is short and has its name', (entry) => {
  const input = `
    import * as sinter from '${new URL(`../../dist/${entry}.js`, import.meta.url)}';
    (sinter.compile ?? sinter.analyze)(${entry === 'spirv' ? 'new Uint32Array(5)' : "'?'"}, { stage: 'fragment' });`;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
  expect(stderr).toMatch(/^ShaderError: /m);
  expect(stderr.length).toBeLessThan(5000);
});
