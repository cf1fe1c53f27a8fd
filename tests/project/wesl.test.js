import { describe, expect, it } from 'vitest';
import { link } from 'wesl/core';
import { check } from '../../src/entries';
import { open, saidOf } from './open.js';

const UTIL = 'fn half(x: f32) -> f32 {\n  return x / 2;\n}';
const using = (path) =>
  `import ${path}::half;\n@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return half(x); }`;

describe('a module is found', () => {
  it.each([
    ['beside the shader', { 'a.wesl': using('package::util'), 'util.wesl': UTIL }],
    ['from a .wgsl file, by super', { 'x/a.wgsl': using('super::util'), 'x/util.wgsl': UTIL }],
    ['under shaders/', { 'shaders/x/a.wesl': using('package::y::util'), 'shaders/y/util.wesl': UTIL }],
    [
      "under wesl.toml's root",
      { 'gpu/x/a.wesl': using('package::util'), 'gpu/util.wesl': UTIL, 'wesl.toml': 'root = "gpu"' },
    ],
    [
      'in a crate beside its own',
      { 'crates/app/src/a.wesl': using('maths::util'), 'crates/maths/src/util.wesl': UTIL },
    ],
    [
      'where the settings say',
      { 'a.wesl': using('maths'), 'x/y/lib.wesl': UTIL },
      { wesl: { packages: { maths: 'x/y' } } },
    ],
    [
      'in a package from npm',
      {
        'a.wesl': using('my_maths::util'),
        'node_modules/my-maths/package.json':
          '{ "type": "module", "exports": { ".": { "import": "./weslBundle.js" } } }',
        'node_modules/my-maths/weslBundle.js': `export default ${JSON.stringify({ name: 'my_maths', modules: { 'util.wesl': UTIL } })};`,
      },
    ],
  ])('%s', async (_, files, settings) => {
    const { said, compile } = await open(files, settings);
    expect(said).toEqual([]);
    expect(compile({ minify: true }).code).toMatch(/return \w\/2;/);
  });
});

it.each([
  ['a name', UTIL.replace('x / 2', 'y / 2'), 'package::util', 'util.wesl:2:10 error unknown-name'],
  ['a type', UTIL.replace('x / 2', 'x / 2u'), 'package::util', 'util.wesl:2:10 error no-overload'],
  ['the syntax', UTIL.replace('/ 2', '/ '), 'package::util', 'util.wesl:2:14 error syntax'],
  ['an item', UTIL.replace('half', 'halve'), 'package::util', 'a.wesl:1:23 error unknown-name'],
  ['a module', UTIL, 'package::utl', 'a.wesl:1:22 error invalid-include'],
])('a mistake in %s is reported in the file that has it', async (_, util, path, expected) => {
  expect(await saidOf({ 'a.wesl': using(path), 'util.wesl': util })).toEqual([expected]);
});

it('a missing item is reported at its own import, though another has its name in a path', async () => {
  const files = {
    'a.wesl': 'import package::view::x;\nimport package::view::view;\nconst a = x + view;',
    'view.wesl': 'const x = 1;',
  };
  expect(await saidOf(files)).toEqual(['a.wesl:2:23 error unknown-name']);
});

describe('conditions', () => {
  const BLOCKS = `@if(A) {
    const first = 1;
    @if(B) const second = 2;
    @else const second = 3;
    struct S { @if(B) b: f32, a: f32 };
  } @elif(B) {
    const first = 4; // }
    const second = 5;
  }
  @else { const first = 6; fn unused() {} const second = 7; }
  @fragment fn main() -> @location(0) i32 { return 10 * first + second; }`;

  it.each([
    [{ A: true, B: true }, 12],
    [{ A: true }, 13],
    [{ B: true }, 45],
    [{}, 67],
  ])('%o pick among blocks of declarations', async (conditions, result) => {
    const { said, compile } = await open({ 'a.wesl': BLOCKS }, { wesl: { conditions } });
    expect([said, compile({ minify: true }).code]).toEqual([[], expect.stringContaining(`return ${result};`)]);
  });

  it('leave the errors in a block at their places', async () => {
    expect(await saidOf({ 'a.wesl': BLOCKS.replace('= 7', '= typo') })).toEqual(['a.wesl:10:58 error unknown-name']);
    expect(await saidOf({ 'a.wesl': '@if(A) {\nconst a = 1;' })).toEqual([expect.stringContaining('error syntax')]);
  });

  it.each([
    [{ A: true, B: true }, 13],
    [{ A: true }, 14],
    [{}, 21],
  ])('%o pick among blocks of statements whose variables are used after them', async (conditions, result) => {
    const text = `@fragment fn main() -> @location(0) i32 {
      var sum = 1;
      if sum == 0 { return 0; } else if sum == 1 {
        @if(A) {
          let tens = 1;
          switch sum { case 1: { @if(B) { let step = 2; } @else { let step = 3; } sum += step; } default {} }
          for (var i = 0; i < 2; i++) { let tens = 0; sum += tens; }
        } @else { let tens = 2; { let tens = 3; } }
        sum += 10 * tens;
      }
      return sum;
    }`;
    const { said, compile } = await open({ 'a.wesl': text }, { wesl: { conditions } });
    expect([said, compile({ minify: true }).code]).toEqual([[], expect.stringContaining(`return ${result};`)]);
  });

  it('leave a block of statements a scope where that is valid, as wesl does', async () => {
    const text = 'const x = 1;\n@fragment fn main() -> @location(0) i32 { @if(!A) { let x = 2; } return x; }';
    expect((await open({ 'a.wesl': text })).compile({ minify: true }).code).toContain('return 1;');
  });

  it.each([
    ['fn f() { @if(A) let a = typo; }', 'a.wesl:1:25 warning unknown-name'],
    ['fn f() { @if(!A) {} @else { { let a = 1; } _ = a; } }', 'a.wesl:1:48 warning unknown-name'],
    ['@if(A) { fn f(a: Typo) {} }', 'a.wesl:1:18 warning unknown-name'],
    ['@if(A) const a = package::b::typo;', 'a.wesl:1:18 warning unknown-name'],
    [
      '@if(!A) import package::b::x;\n@else import package::typo::x;\nconst a = x;',
      'a.wesl:2:29 warning invalid-include',
    ],
    ['@if(A) fn f(s: package::b::S) { _ = s.typo; }', 'a.wesl:1:39 warning unknown-member'],
    [
      '@if(A) fn f(s: package::b::S) { _ = s.size.x + 1.e2 + frexp(1.f).fract + package::b::y + z; }\n@if(B) const z = 1;',
    ],
    ['@if(A) fn f() { _ = constants::N; }'],
    ['@if(NATIVE) var<private> a: binding_array<u64>;\n@if(NATIVE) const b = 1lu;'],
  ])('hide no name that is never declared: %s', async (text, ...expected) => {
    const b = 'const x = 1;\n@if(B) const y = 1;\nstruct S { a: f32, @if(B) size: vec2f }';
    expect(await saidOf({ 'a.wesl': text, 'b.wesl': b })).toEqual(expected);
  });

  it('may be left to the host in a check, but not in output', async () => {
    const files = { 'a.wesl': 'struct In { @if(UV) uv: vec2f, id: u32 }\nfn f(in: In) -> f32 { return in.uv.x; }' };
    const { diagnostics, compile } = await open(files);
    expect(diagnostics).toMatchObject([{ severity: 'warning', help: expect.stringContaining('valid with UV') }]);
    expect(compile).toThrow("has no member 'uv'");
    expect(await saidOf(files, { wesl: { conditions: { UV: false } } })).toEqual(['a.wesl:2:33 error unknown-member']);
  });
});

it("takes constants from the settings, also in an imported declaration's attributes", async () => {
  const files = {
    'a.wesl': '@fragment fn main() -> @location(0) f32 { return package::b::level; }',
    'b.wesl': '@group(constants::GROUP) @binding(0) var<uniform> level: f32;',
  };
  const { said, compile } = await open(files);
  expect(said).toEqual(['b.wesl:1:8 info unchecked']);
  expect(compile).toThrow("'constants::GROUP' has no value");
  expect((await open(files, { wesl: { constants: { GROUP: 2 } } })).compile().reflection.uniforms[0].group).toBe(2);
});

it('gives the modules of every condition for linking at run time', async () => {
  const files = {
    'a.wesl': '@if(A) import package::b::x;\n@else import package::c::x;\nconst y = x;',
    'b.wesl': 'const x = 1;',
    'c.wesl': 'const x = 2;',
  };
  const weslSrc = (await open(files)).shader.modules();
  for (const [A, value] of [
    [true, 1],
    [false, 2],
  ]) {
    const { dest } = await link({ weslSrc, rootModuleName: Object.keys(weslSrc)[0], conditions: { A } });
    expect(check(`${dest}\nconst_assert y == ${value};`)).toEqual([]);
  }
});
