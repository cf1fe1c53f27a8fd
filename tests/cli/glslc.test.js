import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { CLI, cwd, list, read, save, shell, sinter } from './sandbox.js';

const KERNEL = `#version 450
#ifndef N
#define N 2
#endif
layout(binding = 0) buffer Data { int values[]; };
void main() { for (int i = 0; i < N; i++) values[i] += i * 1; }
`;
const including = (...names) => KERNEL.replace('\n', `\n${names.map((name) => `#include "${name}"\n`).join('')}`);
/** Sinter's own rules take these for OpenGL's. */
const VERTEX = '#version 330\nlayout(location = 0) in vec4 p;\nvoid main() { gl_Position = p; }\n';
const FRAGMENT = '#version 330\nflat in float f;\nout vec4 c;\nvoid main() { c = gl_FragCoord * f; }\n';
const WEBGL = 'attribute vec4 p;\nvoid main() { vec4 q = p; gl_Position = q * 2.0; }\n';
const WARNED = KERNEL.replace('\n', '\n#extension GL_NO_such_thing : enable\n');

const OK = { status: 0, stderr: '' };
const wordsIn = (name) => new Uint32Array(new Uint8Array(readFileSync(join(cwd, name))).buffer);
const moduleOf = (options, source = KERNEL) =>
  compile(source, { from: 'glsl', stage: 'compute', to: 'spirv', optimize: 'none', spirvVersion: '1.0', ...options })
    .code;
const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

beforeEach(() => save({ 'k.comp': KERNEL, 'a.vert': WEBGL }));

describe("glslc's flags", () => {
  it.each([
    ['-c k.comp -o out', {}],
    ['-O k.comp -o out', { optimize: 'speed' }],
    ['k.comp -oout -O', { optimize: 'speed' }],
    ['k.comp -Os -o out', { optimize: 'size' }],
    ['-c -O size k.comp -o out', { optimize: 'size' }],
    ['-O -O0 -x glsl k.comp -o out', {}],
    ['-g k.comp -o out', { debug: true, fileName: 'k.comp' }],
    ['--target-env=vulkan1.1 k.comp -o out', { spirvVersion: '1.3' }],
    ['--target-env vulkan1.2 k.comp -o out', { spirvVersion: '1.5' }],
    ['--target-spv=spv1.4 --target-env=vulkan1.3 k.comp -o out', { spirvVersion: '1.4' }],
    ['-c -DN=1 -DN=3 -fentry-point=main -fpreserve-bindings k.comp -o out', { defines: { N: '3' } }],
  ])('%s', (args, options) => {
    expect(sinter(args)).toMatchObject(OK);
    expect(wordsIn('out')).toEqual(moduleOf(options));
  });

  it.each([
    ['a.vert', {}],
    ['a.vert -O none', { optimize: 'none' }],
    ['-O size a.vert', { optimize: 'size' }],
    ['-Osize a.vert', { optimize: 'size' }],
    ['-Os a.vert', { optimize: 'size' }],
    ['-O a.vert', {}],
    ['-O0 a.vert --to ir', { optimize: 'none', to: 'ir' }],
  ])('leave %s as text', (args, options) => {
    const { code } = compile(WEBGL, { from: 'glsl', stage: 'vertex', ...options });
    expect(sinter(args)).toMatchObject({ ...OK, stdout: code });
  });

  it("leave Sinter's defaults to a call that has none of them, or whose output is text", () => {
    sinter('k.comp -o a.spv');
    expect(wordsIn('a.spv')).toEqual(moduleOf({ optimize: 'speed', spirvVersion: '1.3' }));
    sinter('-O a.spv -o b.spv');
    expect(wordsIn('b.spv')[1]).toBe(0x10300);
    sinter('-O a.vert -o b.vert');
    expect(read('b.vert')).toContain('gl_Position');
  });

  it('are taken for granted under the name glslc', () => {
    symlinkSync(CLI, join(cwd, 'glslc'));
    expect(shell('"$NODE" glslc k.comp')).toMatchObject(OK);
    expect(wordsIn('a.spv')).toEqual(moduleOf({}));
  });

  it("take any source for Vulkan's, whatever a config says", () => {
    save({ 'a.vert': VERTEX, 'a.frag': FRAGMENT, 'sinter.config.json': '{"compile":{"flipY":"texture"}}' });
    expect(sinter('-c a.vert -o v').status).toBe(0);
    const asVulkans = VERTEX.replace('330', '450');
    expect(wordsIn('v')).toEqual(moduleOf({ stage: 'vertex' }, asVulkans));
    expect(sinter('-c a.frag')).toMatchObject(OK);
  });

  it('define VULKAN, and a macro with no value as empty', () => {
    save({ 'k.comp': `${KERNEL}#if VULKAN != 100 || EMPTY + 1 != 1\n#error no\n#endif\n` });
    expect(sinter('-c -DEMPTY k.comp')).toMatchObject(OK);
  });

  it('name outputs as glslc does, and give each input the stage before it', () => {
    save({
      'src/a.vert': VERTEX,
      'src/b.glsl': KERNEL,
      'src/c.vert': KERNEL.replace('\n', '\n#pragma shader_stage(compute)\n'),
    });
    expect(sinter('-c -MD src/a.vert src/c.vert -fshader-stage=comp src/b.glsl').status).toBe(0);
    expect(read('a.vert.spv.d')).toBe('a.vert.spv: src/a.vert\n');
    for (const name of ['b.spv', 'c.vert.spv']) expect(wordsIn(name)).toEqual(moduleOf({}));
  });

  it('go with a folder and --out-dir', () => {
    save({ 'src/k.comp': KERNEL });
    expect(sinter('src -MD --out-dir out')).toMatchObject(OK);
    expect(list('out')).toEqual(['k.comp.spv', 'k.comp.spv.d']);
  });

  it('write numbers for C', () => {
    const numbers = sinter('-mfmt=num k.comp -o -').stdout;
    expect(numbers.split(',').map(Number)).toEqual([...moduleOf({})]);
    expect(sinter('-mfmt=c k.comp -o -').stdout).toBe(`{${numbers.trim()}}\n`);
  });

  it('hide warnings, or fail for them', () => {
    save({ 'k.comp': WARNED });
    expect(sinter('-Werror -MD k.comp')).toMatchObject({ status: 1, stderr: expect.stringContaining('error') });
    expect(list('.')).toEqual(['a.vert', 'k.comp']);
    expect(sinter('-c k.comp').stderr).toContain('warning');
    expect(sinter('-w -Werror k.comp')).toMatchObject(OK);
  });

  it("answer a probe for an extension in glslang's words", () => {
    const { status, stderr } = sinter('-o - -fshader-stage=compute -', WARNED.replace('enable', 'require'));
    expect([status, stderr]).toEqual([1, expect.stringContaining('extension not supported: GL_NO_such_thing')]);
  });

  it.each([
    ['-c k.comp -O fast', "not 'fast'"],
    ['-c', 'no input'],
    ['-S k.comp', "glslc's -S"],
    ['-finvert-y k.comp', "glslc's -finvert-y"],
    ['-std=450 k.comp', "glslc's -std"],
    ['--target-env=opengl k.comp', "not 'opengl'"],
    ['-fshader-stage=geom k.comp', "not 'geom'"],
    ['-c vertex.geom', 'not a vertex, fragment or compute shader'],
    ['-c k.comp --to wgsl', 'ask for SPIR-V'],
    ['-c k.comp -o -MD', '-o needs a value'],
    ['-c -I -MD k.comp', '-I needs a value'],
    ['-MF d k.comp', '-MF needs -MD'],
    ['-MD k.comp -o -', '-MD needs -MF'],
    ['-MD -MF k.comp k.comp', 'k.comp is an input'],
    ['-MD -MF out k.comp -o out', 'both be written'],
    ['-c k.comp b.comp -o out', '-o takes one input'],
    ['-c k.comp src/k.comp', 'both be written'],
    ['-x glsl k.comp b.comp', 'need -c'],
  ])('refuse %s', (args, message) => {
    expect(sinter(args)).toMatchObject(refusal(message));
    expect(list('.')).toEqual(['a.vert', 'k.comp']);
  });
});

describe('a depfile', () => {
  it('lists what was read, spelled as its folder was given', () => {
    save({ 'k.comp': including('a.h', 'b.h'), 'one/a.h': '#include "c.h"\n', 'one/c.h': '', 'two/b.h': '' });
    expect(shell('cd one; sinter ../k.comp -I. -I "$(dirname "$PWD")/two" -MD -MF ../d -MT "x y"')).toMatchObject(OK);
    expect(read('d')).toMatch(/^x y: \.\.\/k\.comp a\.h c\.h \/\S+\/two\/b\.h\n$/);
    expect(sinter('-M k.comp -Ione -I two').stdout).toBe('k.comp.spv: k.comp one/a.h one/c.h two/b.h\n');
    expect(existsSync(join(cwd, 'k.comp.spv'))).toBe(false);
  });

  const HEADERS = ['a b.h', 'c#d.h', 'e$f.h', 'g:h.h'];
  const COMMAND = `"${process.execPath}" "${CLI}" k.comp -o 'k 1.spv' -MD -MF k.d && echo built`;
  const TOOLS = {
    make: { Makefile: `k\\ 1.spv:\n\t@${COMMAND}\n-include k.d\n` },
    ninja: { 'build.ninja': `rule c\n  command = ${COMMAND}\n  description = c\n  depfile = k.d\nbuild k$ 1.spv: c\n` },
  };

  for (const [tool, files] of Object.entries(TOOLS)) {
    it.skipIf(spawnSync(tool, ['--version']).error)(
      `has ${tool} rebuild for each header, and only then`,
      () => {
        save({ ...files, 'k.comp': including(...HEADERS), ...Object.fromEntries(HEADERS.map((name) => [name, ''])) });
        const builds = () => {
          const { status, stdout } = shell(tool);
          expect(status).toBe(0);
          return stdout.includes('built');
        };
        const setTime = (name, seconds) => utimesSync(join(cwd, name), seconds, seconds);
        expect([builds(), builds()]).toEqual([true, false]);
        for (const name of HEADERS) {
          setTime(name, Date.now() / 1000 + 100);
          expect(builds(), name).toBe(true);
          setTime(name, 1000);
          expect(builds(), name).toBe(false);
        }
      },
      60_000,
    );
  }
});

describe('--batch', () => {
  it.each([1, 2])('makes each call, on %i threads', (threads) => {
    const calls = [
      '# Variants',
      '-c k.comp -DN=3 -o a -MD\r',
      '',
      `-O k.comp "-DN=(1 + 4)" -o 'b c'`,
      '-c k.comp -DN=x -o bad',
      'a.vert',
    ];
    const { status, stdout, stderr } = sinter(`--batch - -j ${threads}`, calls.join('\n'));
    expect([status, stdout]).toEqual([1, sinter('a.vert').stdout]);
    expect(stderr).toMatch(/bad was not written\n.*1 of 4 files failed/);
    expect(wordsIn('a')).toEqual(moduleOf({ defines: { N: '3' } }));
    expect(wordsIn('b c')).toEqual(moduleOf({ defines: { N: '5' }, optimize: 'speed' }));
    expect(read('a.d')).toBe('a: k.comp\n');
  });

  it('may be empty', () => expect(sinter('--batch -', '')).toMatchObject(OK));

  it.each([
    ['k.comp -o a.spv', 'both be written'],
    ['a.spv -o b.spv', 'another input'],
    ['-c i.comp -I lib -o lib/i.h', 'includes lib/i.h'],
    ['check k.comp', 'calls:2: a batch only compiles'],
    ['k.comp --watch', 'calls:2: --watch'],
    ['k.comp "-DN=1', 'calls:2: a quote is not closed'],
    ['-', 'standard input'],
  ])('writes nothing if a line is %s', (line, message) => {
    save({ calls: `k.comp -o a.spv\n${line}\n`, 'i.comp': including('i.h'), 'lib/i.h': '' });
    expect(sinter('--batch calls')).toMatchObject(refusal(message));
    expect(existsSync(join(cwd, 'a.spv'))).toBe(false);
  });

  it.each(['-DN=1', 'k.comp', '-c', '-O'])('takes no %s of its own', (args) => {
    expect(sinter(`--batch - ${args}`, '')).toMatchObject(refusal('only --jobs'));
  });
});
