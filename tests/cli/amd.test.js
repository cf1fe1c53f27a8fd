import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { analyze } from '../../dist/amd.js';
import { compile } from '../../dist/index.js';
import { cwd, save, sinter } from './sandbox.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const LIGHTING = readFileSync('examples/lighting.wgsl', 'utf8');

beforeEach(() => save({ 'in/blur.wgsl': BLUR, 'in/lit/lighting.wgsl': LIGHTING }));

const statsOf = (args) => sinter(`stats ${args} --json`).stdout.trim().split('\n').map(JSON.parse);

describe('stats', () => {
  it.each([
    ['--verify', {}],
    ['--gpu gfx1100 --wave 32', { gpu: 'gfx1100', waveSize: 32 }],
    ['--override radius=1', { overrides: { radius: 1 } }],
  ])('prints what the library gives for "%s"', (flags, options) => {
    const [{ statistics, gpu, waveSize }] = analyze(BLUR, options);
    expect(statsOf(`in/blur.wgsl ${flags}`)).toMatchObject([{ version: 1, gpu, wave_size: waveSize, ...statistics }]);
  });

  it('names files alike wherever they lie', () => {
    const files = (args) => [...new Set(statsOf(args).map(({ file }) => file))];
    for (const args of ['in', join(cwd, 'in'), 'in/**/*.wgsl', 'in/blur.wgsl in/lit'])
      expect(files(args)).toEqual(['blur.wgsl', 'lit/lighting.wgsl']);
    expect(files('in/lit --root in')).toEqual(['lit/lighting.wgsl']);
  });

  it('prints a table with one heading and a row for each entry point', () => {
    const rows = (args) => sinter(`stats ${args}`).stdout.trimEnd().split('\n');
    expect(rows('in')).toHaveLength(2 + analyze(LIGHTING).length);
    expect(rows('in/lit --entry-point vertexMain')).toEqual([
      expect.stringMatching(/VGPRs.*Shader \(navi21, wave64\)$/),
      expect.stringMatching(/lighting\.wgsl:vertexMain \(vertex\)$/),
    ]);
  });

  it('says why a file has no row', () => {
    const stderr = 'sinter: <stdin> has no entry point\n';
    expect(sinter('stats -', 'fn helper() {}')).toMatchObject({ status: 0, stdout: '', stderr });
  });

  it('lets a budget catch a shader that broke', () => {
    save({ before: sinter('stats in --json').stdout, 'in/blur.wgsl': 'oops' });
    const after = sinter('stats in --json');
    expect(after.status).toBe(1);
    expect(sinter('report before - --budget', after.stdout)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Failing now:\n  blur.wgsl: 1:1'),
    });
  });
});

describe('pressure', () => {
  it('marks the line of the peak', () => {
    const { line } = analyze(BLUR)[0].pressure.peak;
    expect(sinter('pressure in/blur.wgsl').stdout).toContain(` ${line} > ${BLUR.split('\n')[line - 1]}\n`);
  });

  it('takes SPIR-V without lines', () => {
    save({ 'a.spv': compile(BLUR, { to: 'spirv' }).code });
    expect(sinter('pressure a.spv').stdout).toContain('no line information');
  });

  it('draws both graphs', () => {
    expect(sinter('pressure in/blur.wgsl --dot').stdout).toMatch(/^digraph.*cluster_logical0.*cluster_linear0/s);
  });

  it('needs an entry point', () => {
    expect(sinter('pressure -', 'fn f() {}')).toMatchObject({
      status: 2,
      stderr: 'sinter: <stdin> has no entry point\n',
    });
  });
});

describe('asm', () => {
  it('lists every instruction, under its source line', () => {
    const { stdout } = sinter('asm in/blur.wgsl');
    const code = stdout
      .replace(/ *;.*/g, '')
      .trim()
      .split(/\s*\n\s*/);
    expect(code).toEqual(analyze(BLUR, { assembly: true })[0].assembly.map(({ text }) => text.trim()));
    expect(stdout).toMatch(/^ {2}; \d+: /m);
  });

  it('refuses a GPU that has no machine code', () => {
    expect(sinter('asm in/blur.wgsl --gpu raven')).toMatchObject({ status: 2, stdout: '' });
  });
});
