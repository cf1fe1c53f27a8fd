import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { cwd, list, read, save, shell, sinter } from './sandbox.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const LIGHTING = readFileSync('examples/lighting.wgsl', 'utf8');
const OPTIMISED = compile(BLUR).code;
const RED = '@fragment fn main() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }';

const link = (name, target) => symlinkSync(target, join(cwd, name));
const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

beforeEach(() => save({ 'a.wgsl': BLUR }));

describe('outputs', () => {
  it.each(['a.wgsl -o ./a.wgsl', '. --out-dir .', 'a.wgsl -o link'])('never replace an input unasked: %s', (args) => {
    link('link', 'a.wgsl');
    expect(sinter(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--overwrite') });
    expect(read('a.wgsl')).toBe(BLUR);
    expect(sinter(`${args} --overwrite`).status).toBe(0);
    expect(read('a.wgsl')).toBe(OPTIMISED);
  });

  it('never replace a different input', () => {
    save({ 'in/a.wgsl': LIGHTING, 'in/in/a.wgsl': BLUR });
    expect(sinter('in --out-dir . --overwrite').stderr).toContain('another input');
    expect(read('in/a.wgsl')).toBe(LIGHTING);
  });

  it('are never shared', () => {
    save({ 'other/a.wgsl': LIGHTING });
    expect(sinter('a.wgsl other/a.wgsl --out-dir out').stderr).toContain('would both be written to');
    expect(existsSync(join(cwd, 'out'))).toBe(false);
  });

  it.each([
    ['a folder', () => mkdirSync(join(cwd, 'out/x'))],
    ['a folder that is yet to be made', () => {}],
  ])('are never shared through a link to %s', (_, prepare) => {
    save({ 'in/x/deep/a.wgsl': BLUR, 'in/y/deep/a.wgsl': LIGHTING, 'out/notes.txt': '' });
    prepare();
    link('out/y', 'x');
    expect(sinter('in --out-dir out')).toMatchObject(refusal('would both be written to'));
    expect(existsSync(join(cwd, 'out/x/deep'))).toBe(false);
  });

  it('go where a dangling link points', () => {
    save({ 'deep/er/notes.txt': '' });
    link('shortcut', 'deep/er');
    link('second', 'shortcut/../new/b.wgsl');
    link('first', 'second');
    expect(sinter('a.wgsl -o first').status).toBe(0);
    expect(read('deep/new/b.wgsl')).toBe(OPTIMISED);
    for (const name of ['first', 'second']) expect(lstatSync(join(cwd, name)).isSymbolicLink()).toBe(true);
  });

  it('leave a circle of links alone', () => {
    link('circle', 'circle');
    expect(sinter('a.wgsl -o circle')).toMatchObject(refusal('cannot write circle: too many symbolic links'));
  });

  it.each(['in', 'in/**'])('are not read back through a linked output folder: %s', (inputs) => {
    save({ 'in/a.wgsl': BLUR, 'in/built/a.wgsl': 'from an earlier run' });
    link('out', 'in/built');
    expect(sinter(`${inputs} --out-dir out`).status).toBe(0);
    expect(list('in/built')).toEqual(['a.wgsl']);
  });

  it.each([
    ['-o b.spv', 'spirv'],
    ['-o b.SPV', 'spirv'],
    ['-o b.frag', 'glsl'],
    ['-o b.glsl', 'glsl'],
    ['-o b.ir', 'ir'],
    ['-o b.txt', 'wgsl'],
    ['--to ir -o b.wgsl', 'ir'],
  ])('take their language from their name, unless it is given: %s', (flags, to) => {
    expect(sinter(`- ${flags}`, RED).status).toBe(0);
    const { code } = compile(RED, { to });
    expect(readFileSync(join(cwd, flags.split(' ').at(-1)))).toEqual(Buffer.from(code.buffer ?? code));
  });

  it('take their stage from their name', () => {
    save({
      'both.wgsl': `${RED} @vertex fn place() -> @builtin(position) vec4f { return vec4f(1); }`,
      'red.wgsl': RED,
    });
    expect(sinter('both.wgsl -o both.vert').status).toBe(0);
    expect(read('both.vert')).toContain('gl_Position');
    expect(sinter('red.wgsl -o red.vert').status).toBe(2);
  });

  it('are text where SPIR-V goes to the name of a text', () => {
    save({ 'red.spv': compile(RED, { to: 'spirv' }).code });
    sinter('red.spv -o red.wgsl');
    expect(read('red.wgsl')).toContain('@fragment');
  });
});

describe('a file that is included', () => {
  const BASE = readFileSync('tests/faults/overwrite/base.frag', 'utf8');

  beforeEach(() => cpSync('tests/faults/overwrite', join(cwd, 'in'), { recursive: true }));

  it.each([1, 2])('is replaced after all that include it, on %i threads', (threads) => {
    save({ 'in/quarter.frag': '#define K .25\n#include "lib/via.glsl"', 'in/lib/via.glsl': '#include "../base.frag"' });
    expect(sinter(`in --out-dir in --overwrite -j ${threads}`)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('3 files done'),
    });
    const valueIn = (name) => /gl_FragColor = vec4\((.*)\)/.exec(read(`in/${name}.frag`))[1];
    expect(['base', 'half', 'quarter'].map(valueIn)).toEqual(['1.0', '0.5', '0.25']);
  });

  it('stays while a file that includes it fails', () => {
    save({ 'in/typo.frag': '#defin K .25\n#include "base.frag"' });
    const { status, stderr } = sinter('in --out-dir in --overwrite');
    expect([status, read('in/base.frag')]).toEqual([1, BASE]);
    expect(stderr).toContain('base.frag is left as it was');
  });

  it.each([
    ['in/half.frag -o in/base.frag'],
    ['in/half.frag -o link'],
    ['other/base.frag -I in --out-dir in', { 'other/base.frag': '#include <half.frag>' }],
    ['b.frag -o in/base.frag', { 'b.frag': '#ifdef X\n/* */ # include "in/base.frag"\n#endif\nvoid main() {}' }],
    ['- --stage fragment -o in/base.frag', {}, '#include "in/half.frag"'],
    ['link a.vert base.frag --out-dir in', { 'a.vert': 'void main() {}', 'base.frag': '#include "in/half.frag"' }],
  ])('is never replaced unasked: %s', (args, files = {}, input = '') => {
    save(files);
    link('link', 'in/base.frag');
    expect(sinter(args, input)).toMatchObject(refusal('; pass --overwrite to replace it'));
    expect(read('in/base.frag')).toBe(BASE);
    expect(sinter(`${args} --overwrite`, input).status).toBe(0);
    expect(read('in/base.frag')).not.toBe(BASE);
  });

  it('is not one that a comment names', () => {
    save({ 'b.frag': '// #include "in/base.frag"\n/*\n#include "in/base.frag"\n*/ void main() {}' });
    expect(sinter('b.frag -o in/base.frag').status).toBe(0);
  });
});

describe('with no room to write', () => {
  const withoutRoom = (blocks, command) => shell(`ulimit -f ${blocks}; ${command}`);

  beforeEach(() => {
    save({ 'a.vert': 'void main() {}', 'a.frag': 'void main() {}', 'lighting.wgsl': LIGHTING });
    save({ stats: JSON.stringify({ file: 'a', entry: 'main', gpu: 'navi21', vgprs: 1 }) });
  });

  it.each(['a.wgsl', 'check a.wgsl --json', 'stats a.wgsl', 'link a.vert a.frag', 'report stats stats', '--help'])(
    '"%s" says so in one line',
    (args) => {
      const stderr = 'sinter: cannot write standard output: file too large\n';
      expect(withoutRoom(0, `sinter ${args} > out`)).toMatchObject({ status: 2, stderr });
    },
  );

  it('an output that is cut short is no success', () => {
    expect(withoutRoom(1, 'sinter lighting.wgsl > out')).toMatchObject(refusal('cannot write standard output'));
  });

  it('an old output stays whole', () => {
    save({ 'out/b.wgsl': 'old' });
    expect(withoutRoom(1, 'sinter lighting.wgsl -o out/b.wgsl')).toMatchObject(refusal('cannot write out/b.wgsl'));
    expect([list('out'), read('out/b.wgsl')]).toEqual([['b.wgsl'], 'old']);
  });

  it('messages that are lost change no status', () => {
    expect(withoutRoom(0, 'sinter check a.wgsl lighting.wgsl 2> log').status).toBe(0);
  });
});
