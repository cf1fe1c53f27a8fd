import { describe, expect, test } from 'vitest';
import { WGSL_TARGET } from '../../src/driver/targets/wgsl';
import { compile, reflect } from '../../src/entries';
import { dawnError } from '../support/dawn.js';
import { fault } from '../support/faults.js';
import { bindingsInUse, makeShaderDataDefinitions, makeStructuredView, WgslReflect } from '../support/hosts.js';
import { parseIr } from '../support/ir/parse';
import { inCore } from '../support/passes.js';
import { SETTINGS } from '../support/shaders.js';

const names = (items) => items.map(({ name }) => name);

async function compiled(source, options = { minify: true }) {
  const { code } = compile(source, options);
  expect(await dawnError(code), code).toBeNull();
  return code;
}

describe('minify', () => {
  test('lets webgpu-utils fill a uniform by name', async () => {
    const { uniforms, structs } = makeShaderDataDefinitions(await compiled(fault('names.wgsl')));
    const view = makeStructuredView(uniforms.params);
    view.set({ tint: [1, 2, 3], gain: 4 });
    expect([...new Float32Array(view.arrayBuffer)]).toEqual([1, 2, 3, 4]);
    expect(Object.keys(structs)).toEqual(['Params']);
  });

  test('lets it find the offsets that @size and @align give', async () => {
    const rest = Array.from({ length: 20 }, (_, i) => `m${i}: vec2f`);
    const code = await compiled(`struct U { first: vec2f, @size(32) wide: vec2f, @align(64) late: vec2f, ${rest} }
      @group(0) @binding(0) var<uniform> u: U; @fragment fn main() { _ = u; }`);
    const { fields } = makeShaderDataDefinitions(code).uniforms.u.typeDefinition;
    expect([fields.wide.offset, fields.late.offset, fields.m0.offset, fields.m1.offset]).toEqual([8, 64, 72, 80]);
  });

  const SCENE = `
    struct Light { colour: vec3f }
    struct Scene { lights: array<Light, 2> }
    struct Vertex { @location(0) corner: vec4f }
    struct Varyings { @builtin(position) clip: vec4f, @location(0) shade: vec3f }
    @group(0) @binding(0) var<storage> scene: Scene;
    @group(0) @binding(1) var unusedMap: texture_2d<f32>;
    @vertex fn main(input: Vertex, @location(1) lightIndex: u32) -> Varyings {
      return Varyings(input.corner, scene.lights[lightIndex].colour);
    }`;
  const LOOKED_UP = 'Light colour Scene lights Vertex corner scene unusedMap lightIndex'.split(' ');
  const survivors = (code) => [...LOOKED_UP, 'Varyings', 'shade', 'input'].filter((name) => code.includes(name));

  test('keeps bindings, and the structs and members of buffers and vertex inputs, and no more', async () => {
    expect(survivors(await compiled(SCENE))).toEqual(LOOKED_UP);
  });

  test('renames them all with mangle, save what keepNames lists', async () => {
    expect(survivors(await compiled(SCENE, { minify: true, mangle: true }))).toEqual([]);
    expect(survivors(await compiled(SCENE, { minify: true, mangle: true, keepNames: ['scene'] }))).toEqual(['scene']);
  });

  test('keeps them in a translation too', async () => {
    const source = `#version 450
      layout(binding = 0) uniform Grade { vec4 gain; } grade;
      layout(location = 0) in vec4 corner;
      void main() { gl_Position = corner * grade.gain; }`;
    const { uniforms, entry } = new WgslReflect(
      await compiled(source, { from: 'glsl', stage: 'vertex', to: 'wgsl', minify: true }),
    );
    expect(uniforms).toMatchObject([{ name: 'grade', type: { name: 'Grade', members: [{ name: 'gain' }] } }]);
    expect(names(entry.vertex[0].inputs)).toEqual(['corner']);
  });

  test('gives no local the name of a binding', async () => {
    const code = await compiled(`@group(0) @binding(0) var<storage, read_write> a: atomic<i32>;
      @fragment fn main() -> @location(0) i32 { let old = atomicAdd(&a, 1); return old * old; }`);
    expect(bindingsInUse(code)).toEqual(['main a']);
  });

  test.each([
    ['a builtin', 'length', 'length(v)'],
    ['a binding', 'gain', 'v.x * gain'],
  ])('keeps a vertex input that has the name of %s that a helper uses', async (_, name, value) => {
    const code = await compiled(`@group(0) @binding(0) var<uniform> gain: f32;
      fn helper(v: vec2f) -> f32 { return ${value}; }
      @vertex fn main(@location(0) ${name}: vec2f) -> @builtin(position) vec4f { return vec4f(helper(${name})); }`);
    expect(names(reflect(code).entry.vertex[0].inputs)).toEqual([name]);
  });

  test.each([
    ['gain', ['inline']],
    ['select', ['if-to-select']],
    ['corner', []],
  ])('weighs an input named %s alike as a parameter and as a global', (name, barred) => {
    const binding = '@gain = global ptr<uniform, f32, read> [group=0, binding=0]';
    const entry = 'entry main @main, _, _, _, _';
    const asGlobal = `${binding}
      @${name}.2 = global ptr<input, f32, read> [location=0]
      fn @main() {}
      ${entry}, @${name}.2 [stage=vertex]`;
    inCore([parseIr(asGlobal)], {}, ({ core }) => expect(WGSL_TARGET.passesLeftOut(core, {}, {})).toEqual(barred));
  });

  test('calls no builtin that a binding hides', async () => {
    const code = await compiled(`@group(0) @binding(0) var<uniform> select: f32;
      @fragment fn main(@location(0) x: f32) -> @location(0) f32 { var y = 1.0; if x > select { y = 2; } return y; }`);
    expect(names(reflect(code).uniforms)).toEqual(['select']);
  });

  test('refuses a name that the output cannot do without, unless it may be mangled', async () => {
    const source = `struct vec3f { a: vec3<f32> } @group(0) @binding(0) var<uniform> u: vec3f;
      @fragment fn main() -> @location(0) vec3<f32> { return u.a; }`;
    const diagnostic = { code: 'hidden-builtin', span: { start: 7, end: 12 }, help: 'rename it, or set mangle' };
    expect(() => compile(source, { minify: true })).toThrow(
      expect.objectContaining({
        diagnostics: [expect.objectContaining({ ...diagnostic, span: expect.objectContaining(diagnostic.span) })],
      }),
    );
    await compiled(source, { minify: true, mangle: true });
  });
});

describe.each(SETTINGS)('wgsl_reflect reads output that is %s', (_, options) => {
  const inMain = (body) => `@group(0) @binding(0) var<storage, read_write> a: array<i32>;
    @compute @workgroup_size(1) fn main() { ${body} }`;

  test.each([
    ['a number taken from an element', fault('minus-one.wgsl')],
    ['a condition that starts with a bracket', inMain('if ((a[0] & 1) != 0) { a[1] = 1; }')],
    ['a loop that starts with one', inMain('while ((a[0] & 3) != 0) { a[0]++; }')],
    ['a selector that starts with one', inMain('switch ((a[0] & 3) + 1) { case 1: { a[1] = 1; } default: {} }')],
    ['two extensions', `enable f16; enable subgroups; ${inMain('a[0] = i32(subgroupAdd(f16(a[1])));')}`],
  ])('%s', async (_, source) => {
    expect(names(new WgslReflect(await compiled(source, options)).storage)).toEqual(['a']);
  });

  test('a binding that only the end of an inlined function uses', async () => {
    const code = await compiled(
      `@group(0) @binding(1) var<uniform> late: i32;
      fn work() { a[0]++; if a[1] > 0 { a[2]++; if a[3] > 0 { return; } } a[4]++; a[5] = late; }
      ${inMain('work(); a[6]++;')}`,
      options,
    );
    expect(bindingsInUse(code).sort()).toEqual(['main a', 'main late']);
  });
});

test("stripping leaves a preprocessor's lines as they are", () => {
  const { code } = compile(fault('directives.wgsl'), { minify: 'whitespace' });
  expect(code).toBe('#ifdef X\nconst k=1;\n#endif\nfn f(){}');
});

test('stripping leaves an import of several lines as it is', () => {
  const directive = '#import a::{\n  b,\n  c::{d}\n}\n';
  expect(compile(`${directive}fn f() {}`, { minify: 'whitespace' }).code).toBe(`${directive}fn f(){}`);
});

test('a vertex input may have the name of a struct that a helper makes', async () => {
  const source = `struct S { a: f32 } @group(0) @binding(0) var<uniform> u: S;
fn h() -> f32 { var s = u; for (var i = 0; i < i32(u.a); i++) { s = S(s.a * 2); } return s.a; }
@vertex fn main(@location(0) S: vec4f) -> @builtin(position) vec4f { return S * h(); }`;
  expect(await dawnError(compile(source, { minify: true }).code)).toBeNull();
});

describe.each([...SETTINGS, ['mangled', { minify: true, mangle: true }]])('a library that is %s', (_, options) => {
  test('calls no builtin that the joined code may declare', async () => {
    const library = 'fn limited(x: f32) -> f32 { return clamp(x, 0, 1); }';
    const user = 'fn saturate(x: f32) -> f32 { return limited(x); }';
    expect(await dawnError((await compiled(library, options)) + user)).toBeNull();
  });

  test('keeps all that it declares', async () => {
    const user = 'fn user() -> Color { const n: f32 = PI; return Color(luminance(Light(vec3f(), n).dir)); }';
    expect(await dawnError((await compiled(fault('library.wgsl'), options)) + user)).toBeNull();
  });

  test('declares nothing new, which the joined code might declare too', async () => {
    const rows = Array.from({ length: 12 }, (_, i) => `m${i}: mat4x4<f32>`);
    const library = `struct Big { ${rows} } const TABLE = array(1.5, 2.5, 3.5, 4.5, 5.5, 6.5);
      fn look(i: i32) -> f32 { return TABLE[i] + TABLE[i + 1] + TABLE[i + 2]; }
      fn sum(${rows}) -> mat4x4<f32> { return m0 + m11; }`;
    const declared = (await compiled(library, options)).match(/(?<=\b(struct|const|alias|fn) )\w+/g);
    expect(declared).toEqual(['Big', 'TABLE', 'look', 'sum']);
  });

  test('lets each function go on using its bindings', async () => {
    const library = '@group(0) @binding(0) var<uniform> u: f32; fn idle() { let unread = u; }';
    const { entry } = reflect(`${await compiled(library, options)} @fragment fn main() { idle(); }`);
    expect(names(entry.fragment[0].resources)).toEqual(['u']);
  });

  test('keeps its directives, assertions and filters', async () => {
    const library = `enable f16; const_assert 1 < 2;
      @diagnostic(off, derivative_uniformity) @must_use
      fn slope(x: f32) -> f32 { if x > 0 { return dpdx(x); } return 0; }`;
    const code = await compiled(library, options);
    expect(code).toMatch(/^enable f16;\s*const_assert.*@diagnostic.*@must_use/s);
    expect(await dawnError(`${code} @fragment fn main(@location(0) x: f16) { _ = slope(f32(x)); }`)).toBeNull();
  });
});

test("a library's function that takes a pointer is written, and not quoted", async () => {
  expect(await compiled('fn bump(p: ptr<function, i32>) { *p = *p + 2; }')).toContain('{*a+=2;}');
});

test('a library with a very long name takes linear time', () => {
  const source = `const ${'a'.repeat(1_000_000)}=1;`;
  expect(compile(source, { minify: true }).code.length).toBe(source.length);
});
