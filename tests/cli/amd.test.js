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
    ['--gpu gfx1200 --no-robust', { gpu: 'gfx1200', robust: false }],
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
      expect.stringMatching(/VGPRs.*Shader \(navi21\)$/),
      expect.stringMatching(/lighting\.wgsl:vertexMain \(vertex\)$/),
    ]);
  });

  it('says which model made each line', () => {
    save({ 'in/bad.wgsl': 'oops' });
    const models = new Set(statsOf('in').map(({ model }) => model));
    expect([...models]).toEqual([`Sinter ${sinter('--version').stdout.trim()}, following Mesa 25.0`]);
  });

  it('leaves the wave size to the driver', () => {
    save({ 'small.wgsl': '@compute @workgroup_size(32) fn main() {}' });
    expect(['', '--wave 64'].map((flags) => statsOf(`small.wgsl ${flags}`)[0].wave_size)).toEqual([32, 64]);
  });

  it("takes a build's flags for glslc", () => {
    save({
      'k.glsl': '#version 450\n#include "size.glsl"\nlayout(local_size_x = SIZE) in;\nvoid main() { EMPTY }',
      'lib/size.glsl': '#define SIZE (2 * HALF)',
    });
    const flags = '-c -O -fshader-stage=compute --target-env=vulkan1.2 -Ilib -DHALF=48 -DEMPTY';
    expect(statsOf(`${flags} k.glsl`)).toMatchObject([{ workgroup_size: 96, defines: { HALF: '48', EMPTY: '' } }]);
  });

  it('holds each shader to limits', () => {
    expect(sinter('stats in --at-least waves=1 --at-most spills=0').status).toBe(0);
    const { status, stdout, stderr } = sinter('stats in/blur.wgsl --at-least waves=99');
    expect([status, stdout]).toEqual([1, sinter('stats in/blur.wgsl').stdout]);
    expect(stderr).toMatch(/blur.wgsl:main \(compute\) has waves \d+, but must be at least 99/);
    expect(sinter('stats in/blur.wgsl --gpu raven --at-most spills=0')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no figure for spills on raven'),
    });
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

describe('variants', () => {
  const configure = (config) => save({ 'sinter.config.json': JSON.stringify(config) });
  const SIZED = '#version 450\nlayout(local_size_x = SIZE) in;\nvoid main() {}';
  const sized = (...sizes) => sizes.map((SIZE, i) => ({ name: `v${i}`, defines: { SIZE } }));

  it('have a row each, and one that fails stops no other', () => {
    save({ 'k.comp': SIZED });
    configure({ defines: { SIZE: 1, ALL: 1 }, variants: sized(8, 'oops', 128) });
    expect(statsOf('k.comp')).toMatchObject([
      { variant: 'v0', defines: { SIZE: 8, ALL: 1 }, workgroup_size: 8 },
      { variant: 'v1', error: expect.stringContaining('oops') },
      { variant: 'v2', workgroup_size: 128 },
    ]);
    expect(sinter('stats k.comp')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('k.comp:main (compute) [v2: ALL=1 SIZE=128]\n'),
      stderr: expect.stringContaining('k.comp failed as [v1]'),
    });
    expect(statsOf('k.comp -D SIZE=4').map((line) => line.workgroup_size)).toEqual([4, 4, 4]);
    expect(sinter('pressure k.comp --variant v2').stdout).toContain('wave64');
  });

  it('have only the settings that apply to their file', () => {
    configure({ variants: [{}, { overrides: { radius: 1 } }, { defines: { A: 1 } }] });
    const rows = statsOf('in').filter(({ stage }) => stage !== 'vertex');
    expect(rows.map(({ file, defines, overrides }) => [file, defines, overrides])).toEqual([
      ['blur.wgsl', undefined, undefined],
      ['blur.wgsl', undefined, { radius: 1 }],
      ['lit/lighting.wgsl', undefined, undefined],
    ]);
  });

  it('pass over an override that a file lacks, but not one that all lack', () => {
    save({ 'in/k.comp': SIZED.replace('SIZE', '1'), 'in/l.spv': compile(LIGHTING, { to: 'spirv' }).code });
    expect(sinter('stats in --override radius=1').status).toBe(0);
    expect(sinter('stats in --override radius=1 --override raduis=1')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no input has the override 'raduis'"),
    });
    expect(sinter('stats in/blur.wgsl --override raduis=1').stderr).toContain("did you mean 'radius'?");
    expect(sinter('stats in --override radius=1e99').status).toBe(1);
  });

  it.each([
    [[{ define: {} }], "variants[0] has no option 'define'; did you mean 'defines'?"],
    [[{ name: 'a' }, { name: 'a' }], "two variants are named 'a'"],
    [[{ overrides: { a: '1' } }], 'must be of type number or boolean'],
    [{ low: {} }, 'variants must be of type array'],
  ])('cannot be %j', (variants, message) => {
    configure({ variants });
    expect(sinter('stats in')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('pressure and asm', () => {
  const HELPER = `// Layers.
fn blend(uv: vec2f) -> vec4f {
  let base = textureSample(image, linear, uv);
  let dirt = textureSample(image, linear, uv * 3.0);
  return base * dirt;
}
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;`;
  const MAIN = '@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {\n  return blend(uv);\n}';
  const GLSL_HELPER = `\ufeffuniform sampler2D image;
vec4 blend(vec2 uv) {
  vec4 base = texture2D(image, uv);
  vec4 dirt = texture2D(image, uv * 3.0);
  return base * dirt;
}`.replaceAll('\n', '\r\n');
  const GLSL_MAIN = 'varying vec2 uv; void main() {\n  gl_FragColor = blend(uv);\n}';

  it.each([
    ['a.wgsl', `#include "b.wgsl"\n${MAIN}`, 'b.wgsl', HELPER, ''],
    ['a.wesl', `import package::b::blend;\n${MAIN}`, 'b.wesl', HELPER, ''],
    ['a.frag', `#include "b.glsl"\n${GLSL_MAIN}`, 'b.glsl', GLSL_HELPER, ''],
    ['a.frag', `#include "b.glsl"\n${GLSL_MAIN}`, 'b.glsl', GLSL_HELPER, '--prelude host'],
  ])('follow %s into its other files %#', (main, text, other, helper, flags) => {
    const precision = 'precision highp float;';
    save({
      [main]: text,
      [other]: flags ? helper : helper.replace('uniform sampler2D', `${precision} $&`),
      host: precision,
    });
    const { stdout } = sinter(`pressure ${main} ${flags}`);
    expect(stdout.replace(/ +/g, ' ')).toMatch(
      new RegExp(`\n in blend ${other}:4 \\w+ dirt = .*\n called by main ${main}:3 .*blend\\(uv\\);\n`),
    );
    expect(stdout).toMatch(
      new RegExp(`█ +3 > .*blend.*Line +${other}\n.*█ +4 > +\\w+ dirt.*base in blend +${other}:3`, 's'),
    );
    expect(sinter(`asm ${main} ${flags}`).stdout).toMatch(new RegExp(`; ${other}:3: \\w+ base = `));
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

  it.each(['gfx1100', 'gfx1200'])('has the code of %s', (gpu) => {
    expect(sinter(`asm in/blur.wgsl --gpu ${gpu}`).stdout).toMatch(new RegExp(`^; main .* on ${gpu}.*s_endpgm`, 's'));
  });

  it('refuses a GPU that has no machine code', () => {
    expect(sinter('asm in/blur.wgsl --gpu raven')).toMatchObject({ status: 2, stdout: '' });
  });
});
