import wasm from 'core.wasm';
import { describe, expect, it } from 'vitest';
import { Decoration, ExecutionMode, Spv } from '../../assembly/shared/spirv-grammar';
import { Core } from '../../src/core/binding';
import { Engine } from '../../src/core/engine';
import { check, compile, reflect, ShaderError } from '../../src/entries';
import { SPIRV_READER } from '../../src/spirv/reader';
import { assemble, kernel, operandsOf } from '../support/assemble.js';
import { mangleSpirv } from '../support/mutate-spirv.js';
import { generateProgram } from '../support/programs/generate.js';
import { render } from '../support/programs/tree.js';
import { Random } from '../support/random.js';
import { refusalOf } from '../support/refusals.js';

const from = 'spirv';
const toWgsl = (words, options) => compile(words, { from, to: 'wgsl', verify: true, ...options }).code;
const again = (words) => compile(words, { from, verify: true }).code;

const SCENE = `
struct Light { colour: vec3f, @size(32) range: f32, turn: mat3x3f }
struct Varyings {
  @builtin(position) position: vec4f,
  @location(2) @interpolate(linear, centroid) uv: vec2f,
  @location(5) @interpolate(flat) layer: u32,
}
@id(7) override gain = 2.0;
@group(0) @binding(0) var<uniform> light: Light;
@group(1) @binding(0) var shadows: texture_depth_2d_array;
@group(1) @binding(1) var compare: sampler_comparison;
@group(1) @binding(2) var plain: sampler;
@group(1) @binding(3) var idle: texture_2d<f32>;
@group(2) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
@group(2) @binding(1) var image: texture_storage_2d<rgba8unorm, write>;

fn paint(surface: texture_storage_2d<rgba8unorm, write>, at: vec2u) { textureStore(surface, at, vec4(gain)); }

@vertex fn place(@location(3) point: vec3f, @location(4) spare: f32, @builtin(instance_index) i: u32) -> Varyings {
  return Varyings(vec4(light.turn * point, light.range), point.xy, i);
}
@fragment fn shade(in: Varyings) -> @location(1) vec4f {
  _ = idle;
  return vec4(textureSampleCompare(shadows, compare, in.uv, in.layer, gain), textureSample(shadows, plain, in.uv, 0), 0, 1);
}
@compute @workgroup_size(4, 2) fn count(@builtin(global_invocation_id) id: vec3u) {
  if atomicCompareExchangeWeak(&counts[id.x], 0, 1).exchanged { paint(image, id.xy); }
  storageBarrier();
}`;
const scene = compile(SCENE, { to: 'spirv', optimize: 'none', debug: true }).code;

describe('the source', () => {
  const bytes = new Uint8Array(scene.buffer);
  const unaligned = Uint8Array.from([0, ...bytes]).subarray(1);

  it.each([
    ['bytes', bytes],
    ['an unaligned view', unaligned],
    ['an ArrayBuffer', scene.buffer],
    ['big-endian', bytes.map((_, i) => bytes[i ^ 3])],
  ])('may be %s', (_, source) => expect(again(source)).toEqual(again(scene)));

  it('must suit `from`', () => {
    expect(() => compile(scene)).toThrow(TypeError);
    expect(() => compile(SCENE, { from })).toThrow(TypeError);
    expect(() => compile(scene, { from, to: 'wgsl', sourceMap: true })).toThrow(RangeError);
  });
});

describe('the interface', () => {
  const summary = (source) =>
    Object.values(reflect(source).entry)
      .flat()
      .map(({ name, inputs, outputs, workgroupSize, bindGroupLayouts, overrides }) => ({
        name,
        ports: [inputs, outputs].map((ports) =>
          ports.map((port) => [port.location, port.interpolation, port.sampling]),
        ),
        workgroupSize,
        bindGroupLayouts,
        overrides: overrides.map(({ id, value }) => [id, value]),
      }));

  it.each(['none', 'speed'])('survives WGSL to SPIR-V to WGSL at %s', (optimize) => {
    const words = compile(SCENE, { to: 'spirv', optimize }).code;
    expect(summary(toWgsl(words, { optimize }))).toEqual(summary(SCENE));
  });

  it('keeps what only WGSL can say, by way of names', () => {
    const source = SCENE.replace('@id(7) ', '').replace('(flat)', '(flat, either)');
    expect(summary(toWgsl(compile(source, { to: 'spirv' }).code))).toEqual(summary(source));
  });

  it('keeps the offsets of a buffer', () => {
    const offsets = ({ uniforms }) => uniforms[0].type.members.map(({ name, offset }) => [name, offset]);
    expect(offsets(reflect(toWgsl(scene)))).toEqual(offsets(reflect(SCENE)));
    expect(offsets(reflect(scene, { from }))).toEqual(offsets(reflect(SCENE)));
  });

  it('is reflected with its inputs and outputs', () => {
    const [{ inputs, outputs }] = reflect(scene, { from }).entry.vertex;
    expect([inputs, outputs].map((ports) => ports.map(({ location }) => location))).toEqual([
      [3, 4, 'instance_index'],
      ['position', 2, 5],
    ]);
  });

  it('can be narrowed to one entry point, and specialised', () => {
    const code = toWgsl(scene, { entryPoint: 'count', overrides: { 7: 0.25 } });
    expect(code).toContain('0.25');
    expect(code).not.toContain('@vertex');
    expect(check(scene, { from, entryPoint: 'other' })).toMatchObject([{ code: 'unknown-entry-point' }]);
    expect(check(scene, { from, overrides: { gian: 1 } })).toMatchObject([{ code: 'invalid-override' }]);
  });

  it.each([
    [{ 7: 1e39 }, "1e+39 is no value for 'gain'"],
    [{ gain: Number.NaN }, "NaN is no value for 'gain'"],
    [{ gian: 1 }, "there is no specialisation constant 'gian'", "did you mean 'gain'?"],
  ])('refuses the overrides %j', (overrides, message, help) => {
    const [diagnostic] = check(scene, { from, overrides });
    expect([diagnostic.message, diagnostic.help]).toEqual([message, help]);
  });

  it('lists its entry points if the options name none of them', () => {
    expect(check(scene, { from, entryPoint: 'place', stage: 'compute' })).toMatchObject([
      { message: "there is no compute entry point 'place'", help: 'the entry points are place, shade, count' },
    ]);
  });

  describe('of a storage texture that is handed on', () => {
    const handOn = (...textures) => {
      const levels = Array.from({ length: 40 }, (_, i) => i);
      const functions = levels.map(
        (i) => `%f${i} = Function %void 0 %takes; %p${i} = FunctionParameter %toImage; %top${i} = Label
          ${i > 0 ? `%call${i} = FunctionCall %void %f${i - 1} %p${i}` : ''}; Return; FunctionEnd`,
      );
      const calls = textures.map((name) => `%with${name} = FunctionCall %void %f${levels.at(-1)} %${name}`);
      return kernel(`${calls.join(';')}; Return`, {
        decorations: `Decorate %source Decoration.Binding 1; Decorate %source Decoration.NonWritable
          Decorate %target Decoration.Binding 2; Decorate %target Decoration.NonReadable`,
        declarations: `%Image = TypeImage %float Dim.D2 0 0 0 2 ImageFormat.Rgba8
          %toImage = TypePointer StorageClass.UniformConstant %Image; %takes = TypeFunction %void %toImage
          %source = Variable %toImage StorageClass.UniformConstant
          %target = Variable %toImage StorageClass.UniformConstant; ${functions.join(';')}`,
      });
    };

    it('gives each parameter its access', () => {
      const { code } = compile(handOn('target'), { from, to: 'ir', optimize: 'none', verify: true });
      expect(code.match(/^fn .*write>/gm)).toHaveLength(40);
      expect(code).not.toContain('rgba8unorm, read_write');
    });

    it('has one access for each parameter', () => {
      expect(check(handOn('source', 'target'), { from })).toMatchObject([
        { code: 'unsupported', message: expect.stringContaining('two kinds of access') },
      ]);
    });
  });

  it("never writes a module's names as code", () => {
    const words = (name) =>
      assemble(`Capability Capability.Shader; MemoryModel 0 1
        EntryPoint ExecutionModel.Fragment %main "${name}"; Name %a "loop"; Name %b "loop"; Name %c "} fn"
        Decorate %a Decoration.SpecId 1; Decorate %b Decoration.SpecId 2; Decorate %c Decoration.SpecId 3
        %void = TypeVoid; %fn = TypeFunction %void; %bool = TypeBool
        %a = SpecConstantTrue %bool; %b = SpecConstantTrue %bool; %c = SpecConstantTrue %bool
        %main = Function %void 0 %fn; %entry = Label; Return; FunctionEnd`);
    expect(reflect(toWgsl(words('main'))).overrides.map(({ id }) => id)).toEqual([1, 2, 3]);
    expect(() => toWgsl(words('a() {} fn b'))).toThrow('cannot name an entry point');
  });

  it('goes to GLSL ES', () => {
    const words = compile(SCENE.replace('linear', 'perspective'), { to: 'spirv' }).code;
    const { code } = compile(words, { from, to: 'glsl', stage: 'vertex' });
    expect(check(code, { from: 'glsl', stage: 'vertex' })).toEqual([]);
  });

  it('keeps a vector that is off its alignment in its place', () => {
    const words = kernel(
      '%at = AccessChain %toFloat %tight %1 %0; %f = Load %float %at; %u = Bitcast %uint %f; Store %out %u; Return',
      {
        decorations: `Decorate %Tight Decoration.Block; Decorate %tight Decoration.Binding 1
        MemberDecorate %Tight 0 Decoration.Offset 0; MemberDecorate %Tight 1 Decoration.Offset 4`,
        declarations: `%vec3 = TypeVector %float 3; %Tight = TypeStruct %float %vec3
        %toTight = TypePointer StorageClass.Uniform %Tight; %toFloat = TypePointer StorageClass.Uniform %float
        %tight = Variable %toTight StorageClass.Uniform`,
      },
    );
    expect(operandsOf(again(words), Spv.MemberDecorate).map((operands) => operands.at(-1))).toContain(4);
    expect(toWgsl(words)).toContain('array<f32, 3>');
  });
});

describe('meaning', () => {
  const constants = `%nan = Constant %float 0x7fc00000; %one = Constant %float 0x3f800000; %most = Constant %uint 0xfffffffe
    %Pair = TypeStruct %uint %uint`;
  const high = (op, a, b) => `%pair = ${op} %Pair ${a} ${b}; %result = CompositeExtract %uint %pair 1`;

  it.each([
    ['%result = ShiftRightArithmetic %uint %most %1', 0xffffffff],
    ['%result = SDiv %uint %most %2', 0xffffffff],
    ['%signed = UDiv %int %most %2; %result = Bitcast %uint %signed', 0x7fffffff],
    ['%result = ExtInst %uint %std Std450.SMax %most %3', 3],
    [high('UMulExtended', '%most', '%most'), 0xfffffffc],
    [high('SMulExtended', '%most', '%3'), 0xffffffff],
    [high('IAddCarry', '%most', '%2'), 1],
    [high('ISubBorrow', '%2', '%2'), 0],
  ])('%s', (body, value) => {
    const code = toWgsl(kernel(`${body}; Store %out %result; Return`, { declarations: constants }));
    expect(Number(/m0 = (\w+?)u?;/.exec(code)[1])).toBe(value);
  });

  const comparing = (op) =>
    again(
      kernel(`%f = Bitcast %float %x; %c = ${op} %bool %f %one; %r = Select %uint %c %3 %5; Store %out %r; Return`, {
        declarations: constants,
      }),
    );

  it('keeps how a comparison treats NaN', () => {
    expect(operandsOf(comparing('FUnordLessThan'), Spv.FOrdLessThan)).toEqual([]);
    expect(operandsOf(comparing('FOrdNotEqual'), Spv.FUnordNotEqual)).toEqual([]);
  });

  it('makes a NaN from its bits', () => {
    const words = kernel(
      '%f = Bitcast %float %x; %g = FAdd %float %f %nan; %r = Bitcast %uint %g; Store %out %r; Return',
      {
        declarations: constants,
      },
    );
    expect(operandsOf(again(words), Spv.Constant).map(([, , bits]) => bits)).toContain(0x7fc00000);
    expect(check(toWgsl(words))).toEqual([]);
  });

  it('keeps precision, contraction and coherence', () => {
    const words = kernel(
      '%f = Bitcast %float %x; %g = FMul %float %f %f; %r = Bitcast %uint %g; Store %out %r; Return',
      {
        decorations: `Decorate %g Decoration.NoContraction; Decorate %g Decoration.RelaxedPrecision
        MemberDecorate %Block 0 Decoration.Coherent`,
      },
    );
    expect(operandsOf(again(words), Spv.Decorate).map(([, decoration]) => decoration)).toEqual(
      expect.arrayContaining([Decoration.NoContraction, Decoration.RelaxedPrecision, Decoration.Coherent]),
    );
  });

  it("keeps a barrier's scope and semantics", () => {
    const words = kernel('MemoryBarrier %1 %order; Return', { declarations: '%order = Constant %uint 0x48' });
    const output = again(words);
    const constantOf = (id) => operandsOf(output, Spv.Constant).find(([, result]) => result === id)[2];
    expect(operandsOf(output, Spv.MemoryBarrier).map((ids) => ids.map(constantOf))).toEqual([[1, 0x48]]);
  });

  it('keeps early fragment tests, or refuses them', () => {
    const words = assemble(`Capability Capability.Shader; MemoryModel 0 1
      EntryPoint ExecutionModel.Fragment %main "main"; ExecutionMode %main ExecutionMode.EarlyFragmentTests
      %void = TypeVoid; %fn = TypeFunction %void; %main = Function %void 0 %fn; %entry = Label; Kill; FunctionEnd`);
    expect(operandsOf(again(words), Spv.ExecutionMode).map(([, mode]) => mode)).toContain(
      ExecutionMode.EarlyFragmentTests,
    );
    expect(() => toWgsl(words)).toThrow('early fragment tests');
  });
});

it('takes no memory for each block in each switch around it', () => {
  const levels = Array.from({ length: 100 }, (_, i) => i);
  const words = kernel(
    [
      ...levels.map((i) => `SelectionMerge %merge${i} 0; Switch %x %case${i}; %case${i} = Label`),
      ...Array.from({ length: 5000 }, (_, i) => `Branch %block${i}; %block${i} = Label`),
      ...levels.toReversed().map((i) => `Branch %merge${i}; %merge${i} = Label`),
      'Return',
    ].join(';'),
  );
  const core = new Core(new Engine(() => wasm));
  const before = core.wasm.memory.buffer.byteLength;
  expect(SPIRV_READER.check(core, words, {})).toEqual([]);
  expect(core.wasm.memory.buffer.byteLength - before).toBeLessThan(8 << 20);
});

it.each([
  [
    'float of 64 bits',
    kernel('%wide = ConvertUToF %double %x; %back = ConvertFToU %uint %wide; Store %out %back; Return', {
      head: 'Capability Capability.Float64',
      declarations: '%double = TypeFloat 64',
    }),
  ],
  ['volatile memory', kernel('Return', { decorations: 'Decorate %buffer Decoration.Volatile' })],
  ['not relaxed', kernel('%old = AtomicIAdd %uint %out %1 %2 %1; Return')],
])('takes for SPIR-V what it refuses for WGSL: %s', (message, words) => {
  expect([check(words, { from }), check(again(words), { from })]).toEqual([[], []]);
  expect(refusalOf(() => toWgsl(words))).toMatchObject({
    code: 'unsupported',
    message: expect.stringContaining(message),
  });
});

describe('a bad module', () => {
  it.each([
    ['type-mismatch', 'do not fit', kernel('%sum = FAdd %float %x %x; Return')],
    [
      'type-mismatch',
      'do not fit this instruction',
      kernel('%less = QuantizeToF16 %half %tiny; Return', {
        declarations: '%half = TypeFloat 16; %tiny = Constant %half 1',
      }),
    ],
    [
      'limit',
      'type is too large',
      kernel('Return', { declarations: '%many = Constant %uint 0x40000000; %Huge = TypeArray %uint %many' }),
    ],
    ['malformed', 'is not a value', kernel('%sum = IAdd %uint %x %uint; Return')],
    ['malformed', 'defined twice', kernel('%x = IAdd %uint %1 %1; Return')],
    ['malformed', 'too few operands', kernel('%sum = IAdd %uint %x; Return')],
    ['malformed', 'magic number', new TextEncoder().encode(SCENE)],
    ['limit', 'bound on IDs', kernel('Return').with(3, 0xffffffff)],
  ])('is %s: %s', (code, message, words) => {
    expect(check(words, { from })).toMatchObject([{ code, message: expect.stringContaining(message) }]);
  });

  it('cannot ask for cubic work with constants of one name and ID', () => {
    const ids = Array.from({ length: 3000 }, (_, i) => `%same${i}`);
    const words = kernel('Return', {
      decorations: ids.map((id) => `Decorate ${id} Decoration.SpecId 1`).join(';'),
      declarations: ids.map((id) => `${id} = SpecConstant %uint 1`).join(';'),
    });
    expect(check(words, { from })).toMatchObject([{ code: 'limit' }]);
  });

  it('cannot get a name that is no UTF-8 into the output', () => {
    const words = compile('@compute @workgroup_size(1) fn main() {}', { to: 'spirv' }).code;
    const bytes = Buffer.from(words.buffer, words.byteOffset, words.byteLength);
    bytes[bytes.indexOf('main')] = 0xff;
    expect(check(words, { from })).toMatchObject([{ code: 'malformed', message: expect.stringContaining('UTF-8') }]);
  });

  it('is placed by its word, or by its line if it has one', () => {
    expect(() => again(kernel('Return', { head: 'Capability' }))).toThrow(/^word 7: /);
    const words = kernel('Line %file 12 3; %sum = FAdd %float %x %x; Return', { head: '%file = String "a.hlsl"' });
    const [{ span }] = check(words, { from });
    expect([words[span.start] & 0xffff, span.line, span.column]).toEqual([Spv.FAdd, 12, 3]);
  });

  it('is refused wherever it is cut', () => {
    const bytes = new Uint8Array(kernel('Return').buffer);
    for (let length = 0; length < bytes.length; length++)
      expect(check(bytes.subarray(0, length), { from }), `${length} bytes`).toHaveLength(1);
  });

  it('gives a result or a diagnostic, however it is damaged', () => {
    const programs = [1, 2].map(
      (seed) => compile(render(generateProgram(seed)), { to: 'spirv', optimize: 'quick' }).code,
    );
    let compiled = 0;
    for (let seed = 1; seed <= 600; seed++) {
      const random = new Random(seed);
      const damaged = mangleSpirv(random.chance(0.7) ? scene : random.pick(programs), random);
      try {
        compile(damaged, { from, to: random.pick(['spirv', 'wgsl']), verify: true });
        compiled++;
      } catch (error) {
        expect(error, `seed ${seed}: ${error.message}`).toBeInstanceOf(ShaderError);
      }
    }
    expect(compiled).toBeGreaterThan(30);
  });
});
