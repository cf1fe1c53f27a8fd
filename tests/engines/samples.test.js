// The samples of docs/engines.md need a browser, so they are held against the types of the installed engines.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { install } from '../project/open.js';
import { projectWith } from '../support/projects.js';

it("the samples have the engines' types", { timeout: 300_000 }, () => {
  const samples = [...readFileSync('docs/engines.md', 'utf8').matchAll(/^```js\n(.*?)^```/gms)];
  expect(samples).not.toEqual([]);
  const compilerOptions = { module: 'preserve', target: 'es2022', strict: true, noEmit: true, skipLibCheck: true };
  const project = projectWith({
    ...Object.fromEntries(samples.map(([, code], i) => [`sample-${i}.ts`, code])),
    'page.d.ts': 'declare const canvas: HTMLCanvasElement;',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  install(project, 'sinter', 'playcanvas', '@babylonjs');
  const tsc = resolve('node_modules/typescript/bin/tsc');
  expect(spawnSync(process.execPath, [tsc, '-p', project], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});
