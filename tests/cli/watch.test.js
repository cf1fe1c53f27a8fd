import { spawn } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { CLI, cwd, read, save, shell } from './sandbox.js';

const PATIENTLY = { timeout: 30_000 };

const shader = (n) => `@fragment fn main() -> @location(0) vec4f { return vec4f(${n}); }`;
const INCLUDER = '#include "k.glsl"\nvoid main() { gl_Position = vec4(K); }';

/** Gives a function that makes a change, and waits until the command has said something. */
function watch(args) {
  const child = spawn(process.execPath, [CLI, ...args.split(' '), '--watch'], { cwd });
  onTestFinished(() => child.kill());
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  return async (change, said) => {
    log = '';
    change();
    await vi.waitFor(() => expect(log).toMatch(said), PATIENTLY);
  };
}

const remove = (path) => rmSync(join(cwd, path), { recursive: true });

it('redoes what changed, what is new, and what includes a change', async () => {
  save({ 'in/a.wgsl': shader(1), 'in/b.vert': INCLUDER, 'lib/k.glsl': '#define K 5' });
  const after = watch('in -I lib --out-dir in/out');
  await after(() => {}, '2 files done');
  await after(() => save({ 'in/a.wgsl': 'bad' }), '1 of 1 file failed');
  await after(() => save({ 'in/new/c.wgsl': shader(3) }), '1 file done');
  await after(() => save({ 'lib/k.glsl': '#define K 6' }), '1 file done');
  expect(read('in/out/new/c.wgsl')).toContain('3');
  expect(read('in/out/b.vert')).toContain('6.0');
});

it('hears of a file that it was given, and of an include, whenever they appear', async () => {
  const after = watch('a.vert --out-dir out');
  await after(() => {}, 'cannot read a.vert');
  await after(() => save({ 'a.vert': INCLUDER.replace('k.glsl', 'new/k.glsl') }), "cannot find 'new/k.glsl'");
  await after(() => save({ 'new/k.glsl': '#define K 5' }), '1 file done');
  await after(() => remove('new/k.glsl'), "cannot find 'new/k.glsl'");
  await after(() => save({ 'new/k.glsl': '#define K 6' }), '1 file done');
  expect(read('out/a.vert')).toContain('6.0');
});

it('stops when its results have nowhere to go', () => {
  save({ 'a.wgsl': shader(1) });
  expect(shell('ulimit -f 0; sinter stats a.wgsl --watch > out').status).toBe(2);
});

describe.each([
  ['a folder', 'top/in', 'top/in'],
  ['the folder above', 'top/in', 'top'],
  ['a folder below', 'top', 'top/in'],
  ['the folder of a glob', 'top/in/*.vert', 'top/in'],
  ['the folder of a file', 'top/in/a.vert', 'top/in'],
  ['a folder of includes', 'top/in', 'lib'],
])('hears %s again', (_, inputs, folder) => {
  const output = inputs === 'top' ? 'out/in/a.vert' : 'out/a.vert';
  const filesWith = (n) =>
    folder === 'lib' ? { 'lib/k.glsl': `#define K ${n}` } : { 'top/in/a.vert': INCLUDER.replace('(K)', `(${n})`) };
  const expectOutput = (n) => vi.waitFor(() => expect(read(output)).toContain(`${n}.0`), PATIENTLY);

  it.each([
    ['deleted, and later made anew', (after) => after(() => remove(folder), /no shaders|cannot (read|find)/)],
    ['deleted, and at once made anew', () => remove(folder)],
    ['moved away for another', () => renameSync(join(cwd, folder), join(cwd, 'old'))],
  ])('once it is %s', async (_, takeAway) => {
    save({ 'top/in/a.vert': INCLUDER, 'lib/k.glsl': '#define K 5' });
    const after = watch(`${inputs} -I lib --out-dir out`);
    await after(() => {}, '1 file done');
    await takeAway(after);
    for (const n of [6, 7, 8]) {
      save(filesWith(n));
      await expectOutput(n);
    }
  });
});
