import { describe, expect, it } from 'vitest';
import { projectWith } from '../support/projects.js';
import { open, saidOf } from './open.js';

const main = (includes) =>
  `#version 300 es\nprecision highp float;\n${includes}\nout vec4 o;\nvoid main() { o = vec4(one()); }\n`;
const ONE = 'float one() { return 1.0; }';

describe('in GLSL', () => {
  it.each([
    ['#include lib/one.glsl', 'src/lib/one.glsl'],
    ['#include ./lib/one;', 'src/lib/one.glsl'],
    ['  #include lib/one.frag; // why', 'src/lib/one.frag'],
    ["#include '../one'", 'one.glsl'],
    ['#include "lib/one.v2";', 'src/lib/one.v2.glsl'],
    ['#include /shared/one.glsl', 'shared/one.glsl'],
    ['#include /node_modules/noise/one', 'node_modules/noise/one.glsl'],
    ['#include "@scope/noise/one.glsl"', 'node_modules/@scope/noise/one.glsl'],
  ])('%s finds %s', async (line, path) => {
    const { said, shader } = await open({ 'src/a.frag': main(line), [path]: ONE });
    expect(said).toEqual([]);
    expect(shader.text()).toContain(ONE);
  });

  it.each([
    [{ root: '/shared/' }, '#include /one', 'shared/one.glsl'],
    [{ defaultExtension: 'frag' }, '#include one', 'one.frag'],
    [{ importKeywords: ['@import'] }, '@import one;', 'one.glsl'],
    [{ includeDirs: ['lib'] }, '#include <one>', 'lib/one.glsl'],
  ])('follows %o', async (settings, line, path) => {
    expect(await saidOf({ 'a.frag': main(line), [path]: ONE }, settings)).toEqual([]);
  });

  it('takes a root that lies outside the project', async () => {
    const root = projectWith({ 'one.glsl': ONE });
    expect(await saidOf({ 'a.frag': main('#include /one') }, { root })).toEqual([]);
  });

  it('passes over a directive in a comment', async () => {
    const text = main('// #include gone\n/*\n#include gone;\n*/\n#include one');
    expect(await saidOf({ 'a.frag': text, 'one.glsl': ONE })).toEqual([]);
  });

  it('includes a file twice, unless it is told to remove duplicates', async () => {
    const files = { 'a.frag': main('#include one\n#include two'), 'one.glsl': ONE, 'two.glsl': '#include one' };
    expect(await saidOf(files)).toEqual(['a.frag:4:1 error redeclared']);
    expect(await saidOf(files, { warnDuplicatedImports: true })).toContain('two.glsl:1:1 warning repeated-include');
    const { said, shader } = await open(files, { removeDuplicatedImports: true });
    expect(said).toEqual([]);
    expect(shader.text().split(ONE)).toHaveLength(2);
  });

  it.each(['vertex.glsl', 'water.vertex.glsl', 'water_vert.glsl', 'vertexShader.glsl', 'x.vs'])(
    '%s gives the stage',
    async (name) => {
      expect(await saidOf({ [name]: 'void main() { gl_Position = vec4(0.0); }' })).toEqual([]);
      expect(await saidOf({ [name]: 'void main() { discard; }' })).toEqual([`${name}:1:15 error wrong-stage`]);
    },
  );

  it('checks a file with no stage and no main as a library, in either version', async () => {
    expect(await saidOf({ 'lib.glsl': 'uint f(sampler3D s) { return uint(texture(s, vec3(0.0)).x); }' })).toEqual([]);
    expect(await saidOf({ 'lib.glsl': 'vec4 f(sampler2D s) { return texture2D(s, vec2(0.0)); }' })).toEqual([]);
    const files = { 'lib.glsl': '#include "part.glsl"', 'part.glsl': '\nfloat f() { return typo; }' };
    expect(await saidOf(files)).toEqual(['part.glsl:2:20 error unknown-name']);
  });
});

describe('in WGSL', () => {
  const HALF = 'fn half(x: f32) -> f32 { return x / 2; } // no line break';

  it('counts a file once at module scope, also in a cycle', async () => {
    const { said, shader } = await open({
      'a.wgsl': '#include "half.wgsl"\n#include b\nfn a() -> f32 { return half(b()); }',
      'b.wgsl': '#include "./half.wgsl"\n#include "a.wgsl"\nfn b() -> f32 { return half(1); }',
      'half.wgsl': HALF,
    });
    expect(said).toEqual([]);
    expect(shader.text().match(/fn \w+/g)).toEqual(['fn half', 'fn b', 'fn a']);
  });

  it('puts statements in each time', async () => {
    const files = { 'a.wgsl': 'fn f() {\nvar x = 0;\n#include step\n#include step\n}', 'step.wgsl': 'x++;' };
    expect((await open(files)).shader.text().match(/x\+\+/g)).toHaveLength(2);
  });

  it('reports an error in the file that has it, and the way there', async () => {
    const { said, diagnostics } = await open({
      'a.wgsl': '\ufeff// é\r\n#include "b.wgsl"\r\nconst after = tpyo;',
      'b.wgsl': '\ufeff\r\n\r\nconst b = typo;',
    });
    expect(said.sort()).toEqual(['a.wgsl:3:15 error unknown-name', 'b.wgsl:3:11 error unknown-name']);
    const { related } = diagnostics.find(({ file }) => file.name.endsWith('b.wgsl'));
    expect(related).toMatchObject([{ span: { line: 2, column: 1 } }]);
  });

  it('names a file that is missing, and remembers where it looked', async () => {
    const { said, files, root } = await open({ 'a.wgsl': '\n#include "gone.wgsl"' });
    expect(said).toEqual(['a.wgsl:2:1 error invalid-include']);
    expect([...files.missing]).toContain(`${root}/gone.wgsl`);
  });

  it('refuses includes that double without end', async () => {
    const chain = Array.from({ length: 30 }, (_, i) => [`${i}.wgsl`, `#include ${i + 1}\n#include ${i + 1}\n`]);
    const files = { 'a.wgsl': 'fn f() {\n#include 0\n}', ...Object.fromEntries(chain), '30.wgsl': ';' };
    await expect(open(files)).rejects.toMatchObject({ diagnostics: [{ code: 'limit' }] });
  });

  it('maps output to each file', async () => {
    const files = {
      'a.wgsl': '#include half\n@fragment fn f(@location(0) x: f32) -> @location(0) f32 { return half(x); }',
    };
    const { map } = (await open({ ...files, 'half.wgsl': HALF })).compile({ sourceMap: true, optimize: 'none' });
    expect(map.sourcesContent.toSorted()).toEqual([files['a.wgsl'], HALF]);
  });
});
