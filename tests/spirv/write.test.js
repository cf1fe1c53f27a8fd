import { describe, expect, it } from 'vitest';
import { Capability, Decoration, MAGIC_NUMBER, Spv, Std450 } from '../../assembly/shared/spirv-grammar';
import { compile } from '../../src/entries';

const kernel = (
  body,
  declarations = '',
) => `@group(0) @binding(0) var<storage, read_write> out: array<i32>; ${declarations}
@compute @workgroup_size(8) fn main() { ${body} }`;

/** The operands of each instruction, by opcode. */
function disassemble(source, options) {
  const { code } = compile(source, { to: 'spirv', verify: true, ...options });
  const instructions = [];
  for (let at = 5; at < code.length; at += code[at] >>> 16)
    instructions.push([code[at] & 0xffff, ...code.subarray(at + 1, at + (code[at] >>> 16))]);
  return (op) => instructions.filter(([opcode]) => opcode === op).map(([, ...operands]) => operands);
}

it.each([
  [undefined, 0x10300],
  ['1.0', 0x10000],
  ['1.6', 0x10600],
])('writes version %s', (spirvVersion, word) => {
  expect([...compile(kernel(''), { to: 'spirv', spirvVersion }).code.subarray(0, 2)]).toEqual([MAGIC_NUMBER, word]);
});

it('gives no ID to an override that follows a specialised one', () => {
  const source = kernel('out[0] = twice;', 'override n: i32; override twice = 2 * n;');
  const decorations = disassemble(source, { optimize: 'none', overrides: { n: 3 } })(Spv.Decorate);
  expect(decorations.filter(([, decoration]) => decoration === Decoration.SpecId)).toHaveLength(1);
});

it('declares only the capabilities that it uses', () => {
  expect(disassemble(`enable f16; enable subgroups; ${kernel('out[0] = 1;')}`)(Spv.Capability)).toEqual([
    [Capability.Shader],
  ]);
  expect(disassemble(`enable f16; ${kernel('out[0] = i32(f16(out[1]));')}`)(Spv.Capability)).toEqual([
    [Capability.Shader],
    [Capability.Float16],
  ]);
});

it('keeps values in phis, not variables', () => {
  const find = disassemble(kernel('var sum = 0; for (var i = 0; i < out[0]; i++) { sum += i; } out[1] = sum;'));
  expect([Spv.Phi, Spv.LoopMerge, Spv.Variable].map((op) => find(op).length)).toEqual([2, 1, 1]);
});

describe("WGSL's defined behaviour", () => {
  const clamps = (options) =>
    disassemble(kernel('out[out[0]] = 1;'), options)(Spv.ExtInst).filter(([, , , op]) => op === Std450.UMin);

  it('clamps indices unless asked not to', () => {
    expect(clamps()).toHaveLength(2);
    expect(clamps({ robust: false })).toHaveLength(0);
  });

  it('guards a divisor only if it might be zero, and never takes a signed remainder', () => {
    expect(disassemble(kernel('out[0] /= out[1];'))(Spv.Select)).toHaveLength(1);
    const find = disassemble(kernel('out[0] %= 3;'));
    expect([Spv.Select, Spv.SRem, Spv.SDiv].map((op) => find(op).length)).toEqual([0, 0, 1]);
  });

  it('clears a workgroup array in a loop, not with one store', () => {
    const find = disassemble(kernel('out[0] = tile[out[1]][2];', 'var<workgroup> tile: array<array<i32, 512>, 2>;'));
    expect([Spv.LoopMerge, Spv.ControlBarrier, Spv.ConstantNull].map((op) => find(op).length)).toEqual([1, 1, 0]);
  });
});

it('numbers overrides, and reflection says how', () => {
  const source = kernel('out[0] = a + b + c;', 'override a = 1; @id(0) override b = 2; override c = a * 2;');
  expect(
    disassemble(source)(Spv.Decorate)
      .filter(([, kind]) => kind === Decoration.SpecId)
      .map(([, , id]) => id),
  ).toEqual([1, 0]);
  expect(compile(source, { to: 'spirv' }).reflection.overrides.map(({ id }) => id)).toEqual([1, 0, undefined]);
});

it('declares a long chain of overrides without recursion', () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => `override n${i + 1} = n${i} ^ 1;`).join('');
  const source = kernel('out[0] = tile[0];', `override n0 = 2; ${chain} var<workgroup> tile: array<i32, n20000>;`);
  expect(disassemble(source, { optimize: 'none', verify: false })(Spv.SpecConstantOp)).toHaveLength(20_000);
});

it('loads a texture and asks for its size once, to clamp both the coordinates and the layer', () => {
  const texture = '@group(0) @binding(1) var t: texture_2d_array<i32>;';
  const find = disassemble(kernel('out[0] = textureLoad(t, vec2(7, 8), 9, 0).x;', texture));
  expect([Spv.Load, Spv.ImageQuerySizeLod, Spv.ImageFetch].map((op) => find(op).length)).toEqual([1, 1, 1]);
});

it('inlines a call that passes part of a variable, even at none', () => {
  const find = disassemble(kernel('put(&out[1]);', 'fn put(p: ptr<storage, i32, read_write>) { *p = 1; }'), {
    optimize: 'none',
  });
  expect(find(Spv.FunctionParameter)).toEqual([]);
});

it('adds names and lines only on request', () => {
  const source = kernel('out[0] = 1;');
  expect([Spv.Name, Spv.Line].flatMap(disassemble(source))).toEqual([]);
  expect(disassemble(source, { debug: true })(Spv.Line).map(([, line]) => line)).toEqual([2]);
});

it.each([
  ['fn f() {}', {}, 'needs an entry point'],
  [`enable subgroups; ${kernel('out[0] = subgroupAdd(1);')}`, { spirvVersion: '1.0' }, 'need SPIR-V 1.3'],
  [
    kernel('out[0] = tile[0];', 'override n = 4.0; var<workgroup> tile: array<i32, i32(sqrt(n))>;'),
    {},
    'cannot compute',
  ],
  [
    'override n = 1; @compute @workgroup_size(n) fn a() {} @compute @workgroup_size(1) fn b() {}',
    {},
    'holds for every compute entry point',
  ],
])('refuses %s', (source, options, message) => {
  expect(() => compile(source, { to: 'spirv', ...options })).toThrow(message);
});

describe('from GLSL', () => {
  const fragment = (source) => disassemble(source, { from: 'glsl', stage: 'fragment' });
  const valuesOf = (decorations, kind) =>
    decorations.filter((words) => words.at(-2) === kind).map((words) => words.at(-1));
  const HEAD = '#version 300 es\nprecision highp float; out vec4 o;';

  it('binds a block that holds a bool', () => {
    const find = fragment(`${HEAD} uniform B { bool b; }; void main() { o = vec4(b); }`);
    expect(valuesOf(find(Spv.Decorate), Decoration.Binding)).toEqual([0]);
  });

  it("starts WebGL's outputs at zero", () => {
    const storesIn = (body) => fragment(`${HEAD} uniform float u; void main() { ${body} }`)(Spv.Store);
    expect(storesIn('if (u > 0.) o = vec4(u);')).toHaveLength(2);
    expect(storesIn('o = vec4(u);')).toHaveLength(1);
  });

  it('leaves out an attribute that only unreachable code reads', () => {
    const source = 'attribute vec4 a, b; void main() { gl_Position = a; return; gl_Position = b; }';
    const find = disassemble(source, { from: 'glsl', stage: 'vertex' });
    expect(valuesOf(find(Spv.Decorate), Decoration.Location)).toEqual([0]);
    // The model, the function, two words of name, `a` and the position.
    expect(find(Spv.EntryPoint)[0]).toHaveLength(6);
  });

  it('gives each member of a block a location, if any has one', () => {
    const find = fragment(`#version 450
layout(location = 1) in B { mat2 a; vec4 b; layout(location = 6) vec4 c; }; out vec4 o; void main() { o = b + c; }`);
    expect(valuesOf(find(Spv.MemberDecorate), Decoration.Location)).toEqual([1, 3, 6]);
    expect(valuesOf(find(Spv.Decorate), Decoration.Location)).toEqual([0]);
  });
});

describe("GLSL's memory qualifiers", () => {
  const options = { from: 'glsl', stage: 'compute' };
  const shader = (declaration, statement) =>
    `#version 450\nlayout(local_size_x = 1) in;\n${declaration}\nvoid main() { ${statement} }`;

  it.each([
    ['layout(binding = 0) buffer B { uint n; };', 'n++;', 0],
    ['layout(binding = 0) coherent buffer B { uint n; };', 'n++;', 1],
    ['layout(binding = 0) buffer B { coherent uint n; };', 'n++;', 1],
    ['layout(binding = 0) coherent buffer B { bool b; };', 'b = !b;', 1],
    ['layout(binding = 0, r32f) coherent uniform image2D i;', 'imageStore(i, ivec2(0), vec4(1));', 1],
  ])('%s', (declaration, statement, count) => {
    const decorations = disassemble(shader(declaration, statement), options)(Spv.Decorate);
    expect(decorations.filter(([, decoration]) => decoration === Decoration.Coherent)).toHaveLength(count);
  });

  it('keeps each read of what is volatile, or refuses it', () => {
    const source = shader('layout(binding = 0) volatile buffer B { uint n; };', 'n = n * n;');
    expect(disassemble(source, options)(Spv.Load)).toHaveLength(2);
    expect(() => compile(source, { ...options, to: 'wgsl' })).toThrow(
      "3:37: 'volatile' is supported only where SPIR-V",
    );
  });
});

it('writes a number of the source that has every bit set', () => {
  const source = `@group(4294967295u) @binding(4294967295u) var<uniform> u: vec4f;
    @fragment fn main(@location(4294967295u) p: vec4f) -> @location(0) vec4f { return p + u; }`;
  const decorations = disassemble(source)(Spv.Decorate).map(([, ...operands]) => operands);
  for (const decoration of [Decoration.DescriptorSet, Decoration.Binding, Decoration.Location])
    expect(decorations).toContainEqual([decoration, 0xffffffff]);
});

it('leaves zero bytes out of the name of the file', () => {
  const stringsFor = (fileName) => disassemble(kernel(''), { debug: true, fileName })(Spv.String);
  expect(stringsFor('\0virtual.wgsl')).toEqual(stringsFor('virtual.wgsl'));
});

describe('gives a driver no more work than glslang does', () => {
  const glsl = { from: 'glsl', stage: 'compute' };
  const shader = (body, declarations = '') =>
    `#version 450\nlayout(binding = 0) buffer B { int v[]; }; ${declarations} void main() { ${body} }`;

  it('leaves loops to it, unless `unroll` is given', () => {
    const source = shader('for (int i = 0; i < 4; i++) v[i] = i;');
    expect(disassemble(source, glsl)(Spv.LoopMerge)).toHaveLength(1);
    expect(disassemble(source, { ...glsl, unroll: 4 })(Spv.LoopMerge)).toHaveLength(0);
  });

  it("writes `%` as OpSMod only for Vulkan's GLSL", () => {
    const counts = (find) => [find(Spv.SMod).length, find(Spv.SRem).length];
    expect(counts(disassemble(shader('v[0] %= 2;'), glsl))).toEqual([1, 0]);
    expect(counts(disassemble(shader('v[0] -= v[0] / 4 * 4;'), glsl))[0]).toBe(0);
    const webGl = '#version 300 es\nout highp int o; void main() { o = int(gl_FragCoord.x) % 2; }';
    expect(counts(disassemble(webGl, { from: 'glsl', stage: 'fragment' }))).toEqual([0, 1]);
    expect(counts(disassemble(kernel('out[0] %= 2;')))[0]).toBe(0);
  });

  it('branches on `!a` in `a || b`, and merges `a` itself', () => {
    const find = disassemble(shader('if (v[0] > 0 || v[v[1]] > 0) v[2] = 1;'), glsl);
    const [[, negation, a]] = find(Spv.LogicalNot);
    expect(find(Spv.BranchConditional)[0][0]).toBe(negation);
    expect(find(Spv.Phi)[0]).toContain(a);
  });

  describe.each(['none', 'speed'])('at %s', (optimize) => {
    const use = 'a[v[0]] = 1; v[1] = a[v[2]];';

    it.each([
      ['local', shader(`int a[99]; ${use}`)],
      ['global', shader(use, 'int a[99];')],
    ])('does not clear a %s array', (_, source) => {
      const { code } = compile(source, { ...glsl, to: 'spirv', optimize });
      expect(disassemble(source, { ...glsl, optimize })(Spv.ConstantNull)).toEqual([]);
      expect(disassemble(code, { from: 'spirv', optimize })(Spv.ConstantNull)).toEqual([]);
    });

    it("still clears WGSL's", () => {
      const source = kernel('a[out[0]] = 1; out[1] = a[out[2]];', 'var<private> a: array<i32, 99>;');
      expect(disassemble(source, { optimize })(Spv.ConstantNull)).toHaveLength(1);
    });
  });
});

it('declares a pointer ahead if it leads to numbers that are only for storage, as the validator needs', () => {
  const source = `#version 460
    #extension GL_EXT_shader_16bit_storage : require
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Halves { uint16_t low; };
    layout(push_constant) uniform Pushed { Halves halves; uint value; };
    void main() { halves.low = uint16_t(value); }`;
  const instructions = disassemble(source, { from: 'glsl', stage: 'compute', spirvVersion: '1.5' });
  const [[pointer]] = instructions(Spv.TypeForwardPointer);
  expect(instructions(Spv.Bitcast).map(([type]) => type)).toEqual([pointer]);
});
