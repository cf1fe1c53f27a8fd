import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { FLAGS } from '../../src/cli/flags';
import { compile, PASS_NAMES, reflect } from '../../src/entries';
import { cwd, list, read, save, sinter } from './sandbox.js';

const BLUR = readFileSync('examples/blur.wgsl', 'utf8');
const LIGHTING = readFileSync('examples/lighting.wgsl', 'utf8');
const BAD = 'fn f() -> f32 {\n  return missing;\n}\n';
const OPTIMISED = compile(BLUR).code;

beforeEach(() => save({ 'a.wgsl': BLUR }));

describe('SPIR-V input', () => {
  const { code } = compile(BLUR, { to: 'spirv' });

  it('is known by its extension, and stays SPIR-V unless told otherwise', () => {
    save({ 'a.spv': code });
    expect(sinter('a.spv -o b.spv').status).toBe(0);
    expect(readFileSync(join(cwd, 'b.spv'))).toEqual(Buffer.from(compile(code, { from: 'spirv' }).code.buffer));
    expect(sinter('- --from spirv --to wgsl', code).stdout).toBe(compile(code, { from: 'spirv', to: 'wgsl' }).code);
  });

  it('has a fault placed by its word', () => {
    save({ 'cut.spv': code.subarray(0, 6) });
    const { status, stderr } = sinter('check cut.spv');
    expect([status, stderr]).toEqual([1, 'cut.spv: word 5: error: the module is cut short [malformed]\n\n']);
  });
});

describe('link and other targets', () => {
  const VERTEX = 'attribute vec4 p; varying vec4 a, b; void main() { gl_Position = a = p; b = sin(p); }';
  const FRAGMENT = 'precision highp float; varying vec4 a, b; uniform float k; void main() { gl_FragColor = a * k; }';

  it('links two stages, in either order, and says where the uniforms went', () => {
    save({ 'a.vert': VERTEX, 'a.frag': FRAGMENT });
    const { stdout, status } = sinter('link a.frag a.vert --to wgsl --group 2 --out-dir out --json');
    expect(status).toBe(0);
    expect(list('out')).toEqual(['a.frag.wgsl', 'a.vert.wgsl']);
    expect(read('out/a.vert.wgsl')).not.toContain('sin(');
    expect(JSON.parse(stdout).fragment.glsl.uniformBlock).toMatchObject({
      group: 2,
      uniforms: [{ name: 'k', offset: 0 }],
    });
    expect(sinter('link a.vert a.frag').stdout).toMatch(/^\/\/ vertex\n.*gl_Position.*\/\/ fragment\n.*gl_FragColor/s);
  });

  it('lays a mismatch at the fragment stage', () => {
    save({ 'a.vert': 'void main() {}', 'a.frag': FRAGMENT });
    expect(sinter('link a.vert a.frag')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^a\.frag:1:\d+: .*\[link\]/),
    });
  });

  it('writes SPIR-V as bytes', () => {
    expect(sinter('a.wgsl --to spirv --out-dir out').status).toBe(0);
    expect(readFileSync(join(cwd, 'out/a.wgsl.spv'))).toEqual(Buffer.from(compile(BLUR, { to: 'spirv' }).code.buffer));
  });
});

describe('GLSL', () => {
  const MAIN = '#include "near.glsl"\nvoid main() { gl_Position = vec4(NEAR, FAR, GIVEN, ON); }';
  const FLAGS_FOR_MAIN = '-I lib -D GIVEN=3 -D ON';
  beforeEach(() =>
    save({
      'src/sky.VS': MAIN,
      'src/near.glsl': '#define NEAR 1\n#include <deep/far.glsl>',
      'lib/deep/far.glsl': '#include "beside.glsl"',
      'lib/deep/beside.glsl': '#define FAR 2',
    }),
  );

  it('takes macros and includes, and the language and stage from the name', () => {
    expect(sinter(`src --to ir --out-dir out ${FLAGS_FOR_MAIN}`)).toMatchObject({ status: 0, stderr: '' });
    expect(list('out')).toEqual(['sky.VS.ir']);
    expect(read('out/sky.VS.ir')).toContain('vec4f(1.0, 2.0, 3.0, 1.0)');
    expect(sinter(`check src ${FLAGS_FOR_MAIN}`).status).toBe(0);
    expect(sinter('check src').stderr).toContain("cannot find 'deep/far.glsl'");
  });

  it('needs a stage where the name gives none', () => {
    expect(sinter('- --from glsl', 'void main() {}').status).toBe(2);
    expect(sinter('- --stage fragment --to ir', 'void main() {}').stdout).toContain('[stage=fragment]');
  });
});

describe('compiling', () => {
  it.each([
    ['', {}],
    ['-O none --verify', { optimize: 'none' }],
    ['--to ir', { to: 'ir' }],
    ['--minify --keep-name weight', { minify: true, keepNames: ['weight'] }],
    ['--minify-whitespace', { minify: 'whitespace' }],
    ['--override radius=1 --override horizontal=false', { overrides: { radius: 1, horizontal: false } }],
    ['--override radius=1 --unroll off', { overrides: { radius: 1 }, unroll: false }],
    ['--override radius=2 --unroll 2 --fast-math', { overrides: { radius: 2 }, unroll: 2, fastMath: true }],
    ['--skip-pass inline', { skipPasses: ['inline'] }],
  ])('prints what the library gives for "%s"', (flags, options) => {
    expect(sinter(`a.wgsl ${flags}`)).toMatchObject({ status: 0, stdout: compile(BLUR, options).code, stderr: '' });
  });

  it('reads standard input', () => {
    const { code } = compile(LIGHTING, { entryPoint: 'vertexMain', dropUnusedBindings: true });
    expect(sinter('- --entry-point vertexMain --drop-unused-bindings', LIGHTING).stdout).toBe(code);
  });

  it('keeps the IR and the times off standard output', () => {
    const { stdout, stderr } = sinter('a.wgsl --print-after inline --time-passes');
    expect(stdout).toBe(OPTIMISED);
    expect(stderr).toMatch(/^; after inline\n.*fn @main.*\nread +1 /s);
  });

  it('writes a source map that leads back to the input', () => {
    sinter('a.wgsl --source-map -o out/b.wgsl');
    expect(JSON.parse(read('out/b.wgsl.map'))).toMatchObject({ version: 3, sources: ['../a.wgsl'] });
  });

  it('takes files as people save them', () => {
    const saved = `\ufeff// größe 色\n${BLUR}`.replaceAll('\n', '\r\n').trimEnd();
    save({ 'in/My Shaders/B.WGSL': saved, 'in/notes.txt': 'no shader' });
    expect(sinter('in --out-dir out').status).toBe(0);
    expect(list('out')).toEqual(['My Shaders', join('My Shaders', 'B.WGSL')]);
    expect(read('out/My Shaders/B.WGSL')).toBe(OPTIMISED);
  });

  it("appends the target's extension, and does not read its own output", () => {
    expect(['. --out-dir out', '. --out-dir out --to ir'].map((args) => sinter(args).status)).toEqual([0, 0]);
    expect(list('out')).toEqual(['a.wgsl', 'a.wgsl.ir']);
  });

  it("goes on after a bad file, and leaves that file's old output alone", () => {
    save({ 'bad.wgsl': BAD, 'out/bad.wgsl': 'old' });
    const { status, stderr } = sinter('bad.wgsl a.wgsl --out-dir out');
    expect([status, read('out/bad.wgsl'), read('out/a.wgsl')]).toEqual([1, 'old', OPTIMISED]);
    expect(stderr).toContain('1 of 2 files failed');
    expect(list('out')).toEqual(['a.wgsl', 'bad.wgsl']);
  });

  it('goes on after a missing file', () => {
    const { status, stderr } = sinter('gone.wgsl a.wgsl --out-dir out');
    expect([status, list('out')]).toEqual([2, ['a.wgsl']]);
    expect(stderr).toContain('cannot read gone.wgsl: no such file or directory');
  });
});

describe('check', () => {
  it('is silent about a good shader', () => {
    expect(sinter('check .')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  it('shows the code under a diagnostic', () => {
    const { status, stderr } = sinter('check -', BAD);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^<stdin>:2:10: error: .*missing.*\n {4}2 \| {3}return missing;\n {6}\| {10}\^{7}\n/);
  });

  it('prints JSON', () => {
    save({ 'bad.wgsl': BAD });
    const { status, stdout } = sinter('check . --json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([{ file: 'bad.wgsl', severity: 'error', span: { line: 2, column: 10 } }]);
  });

  it("applies a pipeline's rules to overrides", () => {
    const source = 'override n = 1; @compute @workgroup_size(n) fn main() {}';
    expect([2, 0].map((n) => sinter(`check - --override n=${n}`, source).status)).toEqual([0, 1]);
  });
});

it('reflects', () => {
  expect(JSON.parse(sinter('reflect a.wgsl').stdout)).toEqual(reflect(BLUR));
});

it('prints its version, and help that the manual covers', () => {
  expect(sinter('--version').stdout).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  const help = sinter('--help').stdout;
  const manual = readFileSync('docs/cli.md', 'utf8');
  for (const name of PASS_NAMES) expect(help).toContain(name);
  for (const name of Object.keys(FLAGS)) for (const text of [help, manual]) expect(text).toContain(`--${name}`);
});

it("gives a command's help only the options that it takes", () => {
  const options = sinter('report --help').stdout.match(/(?<=^ {2}.{4})--[\w-]+/gm);
  expect(options).toEqual(['--markdown', '--budget', '--tolerance', '--at-least', '--at-most', '--help', '--version']);
});

it.each([
  ['', 'no input'],
  ['stat a.wgsl --json', "'stat' is neither a command nor a file; did you mean 'stats'?"],
  ['help', 'see sinter --help'],
  ['--gpu raven stats a.wgsl', "'stats' must come before the options"],
  ['a.wgsl --frob', "Unknown option '--frob'"],
  ['a.wgsl -O fast', "--optimize takes none, quick, speed, size; not 'fast'"],
  ['a.wgsl --override radius=', '--override takes KEY=VALUE'],
  ['a.wgsl --override radius=wide', '--override takes KEY=VALUE'],
  ['a.wgsl --unroll many', '--unroll takes'],
  ['a.wgsl --skip-pass frob', '--skip-pass takes'],
  ['a.wgsl --minify-whitespace --entry-point main', 'only strips'],
  ['a.wgsl --json', '--json does not apply'],
  ['check a.wgsl --minify', '--minify does not apply to check'],
  ['a.wgsl --source-map', '--source-map needs'],
  ['a.wgsl b.wgsl -o c.wgsl', '2 inputs need --out-dir'],
  ['a.wgsl -o b.wgsl --out-dir out', 'not both'],
  ['a.wgsl -o .', 'cannot write .'],
  ['a.wgsl -o out/', 'for a folder, give --out-dir'],
  ['a.wgsl --out-dir=', 'the value of --out-dir is empty'],
  ['a.wgsl --output=', 'the value of --output is empty'],
  ['a.wgsl --group=', 'the value of --group is empty'],
  ['a.wgsl -I lib --include-dir=', 'the value of --include-dir is empty'],
  ['stats a.wgsl --root=', 'the value of --root is empty'],
  ['a.wgsl --mangle', '--mangle needs --minify'],
  ['a.wgsl -U A=1', '-U takes NAME'],
  ['a.wgsl -U A -D A(x)=x', 'give -D or -U for A, not both'],
  ['a.wgsl --provoking-vertex last', '--provoking-vertex takes first, either'],
  ['link a.vert a.frag --transform-feedback a --no-transform-feedback', 'not both'],
  ['a.wgsl --jobs 0', '--jobs takes a whole number from 1'],
  ['- --watch', '--watch takes neither'],
  ['check *.frag', '*.frag matches no shaders'],
  ['stats a.wgsl --gpu vega', '--gpu takes raven, navi21, gfx1100, gfx1200'],
  ['stats a.wgsl --at-least waves', '--at-least takes STATISTIC=N'],
  ['stats a.wgsl --at-most spils=0', "did you mean 'spills'?"],
  ['stats a.wgsl --target-env=vulkan1.2 -o a.spv', '-o does not apply to stats'],
  ['stats -fshader-stage=vert a.glsl -fshader-stage=frag b.glsl', 'stats takes one -fshader-stage'],
  ['asm a.wgsl --variant high', "a.wgsl has no variant 'high'"],
  ['stats a.wgsl --gpu raven --wave 32', 'raven has only --wave 64'],
  ['pressure a.wgsl b.wgsl', 'pressure takes one file'],
  ['reflect a.wgsl b.wgsl', 'reflect takes one file'],
])('refuses the call "%s"', (args, message) => {
  expect(sinter(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
