// What Vulkan has and WebGPU lacks. tests/oracles/ runs such translations beside their sources.
import { describe, expect, it } from 'vitest';
import { Capability, Spv } from '../../assembly/shared/spirv-grammar';
import { compile, link, reflect } from '../../src/entries';
import { analyze } from '../../src/entries/amd';
import { assemble, kernel, operandsOf } from '../support/assemble.js';
import { compileFault, fault, LEVELS } from '../support/faults.js';
import { pipelineError } from '../support/pipelines.js';
import { refusalOf } from '../support/refusals.js';

const glsl = (text) => `#version 460\n${text}`;
const spirvOf = (source, stage) =>
  compile(source, { from: 'glsl', stage, to: 'spirv', optimize: 'none', debug: true }).code;
const toWgsl = (words, options) => compile(words, { from: 'spirv', to: 'wgsl', verify: true, ...options });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** Each binding of the output, as `name binding`. */
const bindingsOf = ({ reflection: { uniforms, storage, textures, samplers } }) =>
  [uniforms, storage, textures, samplers]
    .flat()
    .sort((a, b) => a.binding - b.binding)
    .map(({ name, binding }) => `${name} ${binding}`);

const VERTEX = spirvOf(
  glsl(`layout(binding = 0) uniform Camera { mat4 view; } camera;
    layout(location = 0) out vec2 uv; layout(location = 1) out float idle;
    void main() { gl_Position = camera.view[0]; uv = vec2(1); idle = 2.0; }`),
  'vertex',
);
const fragment = (declarations, colour) =>
  spirvOf(
    glsl(
      `${declarations} layout(location = 0) in vec2 at; layout(location = 0) out vec4 o; void main() { o = ${colour}; }`,
    ),
    'fragment',
  );

describe('bindings', () => {
  it.each([
    ['layout(binding = 1) uniform sampler2D t;', 'texture(t, at)', ['t 1', 't_sampler 501']],
    [
      'layout(binding = 1) uniform sampler s; layout(binding = 1) uniform texture2D t;',
      'texture(sampler2D(t, s), at)',
      ['t 1', 's 501'],
    ],
    [
      'layout(binding = 2) uniform sampler2D t[2];',
      'texture(t[0], at) + texture(t[1], at)',
      ['t_0 2', 't_1 32', 't_0_sampler 502', 't_1_sampler 532'],
    ],
    ['layout(binding = 3) uniform B { vec4 v; } b[2];', 'b[int(at.x)].v', ['b_0 3', 'b_1 33']],
    [
      'layout(binding = 1) uniform sampler2D t; layout(binding = 501) uniform B { vec4 v; } b;',
      'texture(t, at) + b.v',
      ['t_sampler 0', 't 1', 'b 501'],
    ],
    ['layout(binding = 700) uniform sampler2D t;', 'texture(t, at)', ['t_sampler 0', 't 700']],
  ])('%s', async (declarations, colour, expected) => {
    const result = toWgsl(fragment(declarations, colour));
    expect(bindingsOf(result)).toEqual(expected);
    expect(await pipelineError(result)).toBeNull();
  });

  it('are the same in stages that are translated apart, which then make one pipeline', async () => {
    const stages = { vertex: VERTEX, fragment: fragment('layout(binding = 1) uniform sampler2D t;', 'texture(t, at)') };
    const apart = { vertex: toWgsl(stages.vertex), fragment: toWgsl(stages.fragment) };
    expect(bindingsOf(link(stages, { to: 'wgsl' }).fragment)).toEqual(bindingsOf(apart.fragment));
    expect(await pipelineError(apart)).toBeNull();
  });

  it('that GLSL shares are parted too, and shown in the reflection', () => {
    expect(compileFault('shared-binding.frag', { to: 'wgsl' }).reflection.glsl.samplers).toEqual([
      { name: 't', texture: { group: 0, binding: 1 } },
      { name: 's', sampler: { group: 0, binding: 501 } },
    ]);
  });

  it('move by the name of a block, of its variable or of an element', () => {
    const words = fragment(
      'layout(binding = 0) uniform A { vec4 v; } a; layout(binding = 1) uniform B { vec4 v; } b[2];',
      'a.v + b[0].v + b[1].v',
    );
    const bindings = { a: { binding: 7 }, 'B[1]': { binding: 8 } };
    expect(bindingsOf(toWgsl(words, { bindings }))).toEqual(['b_0 1', 'a 7', 'b_1 8']);
  });
});

describe.each(LEVELS)('push constants at %s', (optimize) => {
  const pushed = (members, colour, options) =>
    toWgsl(fragment(`layout(push_constant) uniform P { ${members} } p;`, colour), { optimize, ...options });

  it('keep their offsets as immediates, though they hold arrays', async () => {
    const result = pushed('float a; float b[3]; layout(row_major) mat2x3 m;', 'vec4(p.m[1], p.b[int(at.x)])');
    const [{ size, type }] = result.reflection.immediates;
    expect([size, type.members.map(({ offset }) => offset)]).toEqual([40, [0, 4, 16]]);
    expect(await pipelineError(result)).toBeNull();
  });

  it.each([
    ['mat4 m; vec4 v;', {}, ['large-push-constants']],
    ['mat4 m; vec4 v;', { pushConstants: 'uniform' }, []],
    ['float f[4]; mat2 m; vec4 v;', { pushConstants: 'uniform' }, []],
  ])('%s become a buffer with %j', async (members, options, codes) => {
    const result = pushed(members, 'p.v + p.m[1][1]', options);
    expect([bindingsOf(result), result.reflection.immediates, codesOf(result)]).toEqual([['p 999'], [], codes]);
    expect(result.code).not.toContain('requires');
    expect(await pipelineError(result)).toBeNull();
  });
});

describe('the base of a draw', () => {
  const words = spirvOf(fault('base-vertex.vert'), 'vertex');

  it.each([
    [undefined, ['base-index']],
    ['override', []],
  ])('is an override with baseIndices: %s', async (baseIndices, codes) => {
    const result = toWgsl(words, { baseIndices, minify: true });
    expect(result.reflection.overrides).toMatchObject([{ name: 'sinterBaseVertex' }]);
    expect(codesOf(result)).toEqual(codes);
    expect(await pipelineError(result, { constants: { sinterBaseVertex: -3 } })).toBeNull();
  });

  it('is a uniform on request', () => {
    expect(toWgsl(words, { baseIndices: 'uniform' }).reflection.glsl.uniformBlock).toMatchObject({
      binding: 998,
      uniforms: [{ name: 'sinterBaseVertex', type: 'i32', offset: 0 }],
    });
  });
});

describe('an image with no format', () => {
  const formatsOf = ({ code }) => code.match(/(?<=texture_storage_2d<)\w+/g);
  const images = (options) =>
    compile(
      glsl(`layout(local_size_x = 1) in;
        layout(binding = 0) writeonly uniform image2D a[2];
        layout(binding = 2, rgba32f) writeonly uniform image2D b;
        void main() { imageStore(a[0], ivec2(0), vec4(1)); imageStore(a[1], ivec2(0), vec4(1)); imageStore(b, ivec2(0), vec4(1)); }`),
      { from: 'glsl', stage: 'compute', to: 'wgsl', verify: true, ...options },
    );

  it('is refused with the name of the option', () => {
    expect(refusalOf(() => compileFault('no-format.comp', { to: 'wgsl' }))).toMatchObject({
      message: "WGSL needs the format of 'target'",
      help: expect.stringContaining("'imageFormats'"),
    });
  });

  it('takes the one for all, or its own', () => {
    expect(formatsOf(images({ imageFormats: 'rgba8unorm' }))).toEqual(['rgba8unorm', 'rgba8unorm', 'rgba32float']);
    const imageFormats = { a: 'r32float', b: 'rgba16float' };
    expect(formatsOf(images({ imageFormats }))).toEqual(['r32float', 'r32float', 'rgba16float']);
  });

  it('refuses a format of another kind of number, or of no kind', () => {
    expect(refusalOf(() => images({ imageFormats: 'r32uint' })).message).toContain("does not suit 'a[0]'");
    expect(() => images({ imageFormats: 'rgba8' })).toThrow(/must be one of: r8unorm/);
  });
});

describe('an input attachment', () => {
  const words = assemble(`
    Capability Capability.Shader; Capability Capability.InputAttachment
    MemoryModel AddressingModel.Logical MemoryModel.GLSL450
    EntryPoint ExecutionModel.Fragment %main "main" %out; ExecutionMode %main ExecutionMode.OriginUpperLeft
    Decorate %out Decoration.Location 0; Decorate %albedo Decoration.InputAttachmentIndex 2
    Decorate %albedo Decoration.DescriptorSet 0; Decorate %albedo Decoration.Binding 1
    %void = TypeVoid; %fn = TypeFunction %void; %float = TypeFloat 32; %vec4 = TypeVector %float 4
    %int = TypeInt 32 1; %ivec2 = TypeVector %int 2; %here = ConstantNull %ivec2
    %Input = TypeImage %float Dim.SubpassData 2 0 0 2 ImageFormat.Unknown
    %toInput = TypePointer StorageClass.UniformConstant %Input; %albedo = Variable %toInput StorageClass.UniformConstant
    %toOut = TypePointer StorageClass.Output %vec4; %out = Variable %toOut StorageClass.Output
    %main = Function %void 0 %fn; %entry = Label
    %image = Load %Input %albedo; %texel = ImageRead %vec4 %image %here; Store %out %texel; Return; FunctionEnd`);

  it('is a texture at the same binding in WGSL, and in GLSL at the true position', async () => {
    const result = toWgsl(words);
    expect(result.code).toMatch(/@builtin\(position\) (\w+)[\s\S]*textureLoad\(\w+, vec2i\(\1\.xy\), 0\)/);
    expect(await pipelineError(result)).toBeNull();
    const { code } = compile(words, { from: 'spirv', to: 'glsl', flipY: 'canvas', verify: true });
    expect(code).toMatch(/texelFetch\(\w+, ivec2\(gl_FragCoord.xy\), 0\)/);
  });

  it('stays one in SPIR-V, and is a load on an AMD GPU', () => {
    const { code } = compile(words, { from: 'spirv', verify: true });
    expect(operandsOf(code, Spv.TypeImage).map((operands) => operands.slice(2))).toEqual([[6, 0, 0, 0, 2, 0]]);
    expect(operandsOf(code, Spv.Decorate).map((operands) => operands.slice(1))).toContainEqual([43, 2]);
    expect(operandsOf(code, Spv.ImageRead)).toHaveLength(1);
    expect(analyze(words, { from: 'spirv' })).toHaveLength(1);
  });
});

describe('a module', () => {
  it('is not held to a capability or an acceleration structure that it does not use, and keeps both as SPIR-V', () => {
    const words = kernel('Store %out %1; Return', {
      head: 'Capability Capability.RayQueryKHR',
      decorations: 'Decorate %scene Decoration.DescriptorSet 0; Decorate %scene Decoration.Binding 1',
      declarations: `%Scene = TypeAccelerationStructureKHR; %toScene = TypePointer StorageClass.UniformConstant %Scene
        %scene = Variable %toScene StorageClass.UniformConstant`,
    });
    expect(bindingsOf(toWgsl(words))).toEqual(['buffer0_0 0']);
    const { code } = compile(words, { from: 'spirv', verify: true });
    expect(operandsOf(code, Spv.Capability)).toContainEqual([Capability.RayQueryKHR]);
    expect(operandsOf(code, Spv.TypeAccelerationStructureKHR)).toHaveLength(1);
  });

  it.each([
    ['Capability Capability.RayQueryKHR', '%Query = TypeRayQueryKHR', '', 'uses ray queries'],
    ['Capability Capability.ShaderClockKHR', '', '%time = ReadClockKHR %uint %3', 'uses clocks'],
    ['', '', '%texel = ImageTexelPointer %toWord %buffer %0 %0', 'uses atomic operations on images'],
    ['Capability 9999', '', '%time = ReadClockKHR %uint %3', 'this instruction is not supported'],
  ])('with %s %s %s is refused for WGSL in words', (head, declarations, body, words) => {
    const { code, message } = refusalOf(() => toWgsl(kernel(`${body}; Return`, { head, declarations })));
    expect([code, message]).toEqual(['unsupported', expect.stringContaining(words)]);
    expect(message).not.toMatch(/\d/);
  });

  it('loses its debugPrintf, with a warning', () => {
    const head = '%print = ExtInstImport "NonSemantic.DebugPrintf"; %format = String "x is %u"';
    const result = toWgsl(kernel('%none = ExtInst %void %print 1 %format %x; Store %out %5; Return', { head }));
    expect([codesOf(result), result.code]).toEqual([['dropped-printing'], expect.stringContaining('= 5u')]);
  });

  it('may have a struct without members', () => {
    const declarations =
      '%Empty = TypeStruct; %toEmpty = TypePointer StorageClass.Private %Empty; %one = ConstantComposite %Empty; %v = Variable %toEmpty StorageClass.Private %one';
    const body = '%other = CompositeConstruct %Empty; Store %v %other; Store %out %5; Return';
    for (const optimize of LEVELS) expect(toWgsl(kernel(body, { declarations }), { optimize }).code).toContain('= 5u');
  });
});

describe('link', () => {
  const scaled = fragment('layout(constant_id = 4) const float gain = 1.0;', 'vec4(at, 0, gain)');

  it.each(['wgsl', 'glsl', undefined])('takes SPIR-V to %s, and drops what the fragment stage ignores', (to) => {
    const { vertex } = link({ vertex: VERTEX, fragment: scaled }, { to, verify: true, overrides: { gain: 2 } });
    const [{ outputs }] = reflect(vertex.code, { from: to ?? 'spirv', stage: 'vertex' }).entry.vertex;
    expect(outputs.filter(({ locationType }) => locationType !== 'builtin')).toHaveLength(1);
  });

  const pairOf = (sent, code, received, colour) => ({
    vertex: glsl(`${sent} void main() { gl_Position = vec4(1); ${code} }`),
    fragment: glsl(`${received} layout(location = 0) out vec4 o; void main() { o = ${colour}; }`),
  });
  const asSpirv = (stages) => ({
    vertex: spirvOf(stages.vertex, 'vertex'),
    fragment: spirvOf(stages.fragment, 'fragment'),
  });
  const varyingsOf = ({ vertex, fragment }) => [
    vertex.code.match(/^(flat )?out .*/gm).map((line) => line.replace('out ', '')),
    fragment.code.match(/^(flat )?in .*/gm).map((line) => line.replace('in ', '')),
  ];

  it('gives both stages the same varyings in GLSL, and uniforms of their own', () => {
    const stages = pairOf(
      'layout(binding = 0) uniform U { vec2 v; } u; layout(location = 1) out vec2 a[2];',
      'a[0] = u.v; a[1] = -u.v;',
      'layout(binding = 1) uniform U { vec4 w; } u; layout(location = 1) flat in vec2 b[2];',
      'vec4(b[0], b[1]) + u.w',
    );
    const linked = link(asSpirv(stages), { to: 'glsl', provokingVertex: 'first', verify: true });
    const varyings = ['flat vec2 varying_1;', 'flat vec2 varying_2;'];
    expect(varyingsOf(linked)).toEqual([varyings, varyings]);
    expect(linked.vertex.code).toContain('u_vertex');
    expect(linked.fragment.code).toContain('u_fragment');
  });

  it.each(LEVELS)('lets an input leave off the last components of its output, at %s', async (optimize) => {
    const stages = pairOf(
      'layout(location = 0) out vec4 a; layout(location = 1) out ivec2 b;',
      'a = vec4(1, 2, 3, 4); b = ivec2(5, 6);',
      'layout(location = 0) in vec3 c; layout(location = 1) flat in int d;',
      'vec4(c, d)',
    );
    const options = { optimize, provokingVertex: 'first', verify: true };
    for (const sources of [stages, asSpirv(stages)]) {
      const linked = link(sources, { ...options, to: 'wgsl' });
      expect(linked.fragment.code).toMatch(/\.xyz.*\.x\b|\.x\b.*\.xyz/s);
      expect(await pipelineError(linked)).toBeNull();
      const [sent, received] = varyingsOf(link(sources, { ...options, to: 'glsl' }));
      expect(received).toEqual(sent);
    }
  });

  it.each(['vec4', 'ivec2'])('refuses to read a vec3 as %s', (type) => {
    const stages = pairOf(
      'layout(location = 0) out vec3 a;',
      '',
      `layout(location = 0) flat in ${type} a;`,
      'vec4(a.x)',
    );
    expect(() => link(stages, { to: 'wgsl' })).toThrow('another type');
  });

  /** A stage with two floats at location 0, which it writes or reads. */
  const sharing = (model, space, body, decorations = '') =>
    assemble(`
      Capability Capability.Shader; Capability Capability.TransformFeedback
      MemoryModel AddressingModel.Logical MemoryModel.GLSL450
      EntryPoint ExecutionModel.${model} %main "main" %a %b %out
      ExecutionMode %main ExecutionMode.${model === 'Vertex' ? 'Xfb' : 'OriginUpperLeft'}
      Name %a "a"; Name %b "b"; Decorate %out Decoration.Location 1; ${decorations}
      Decorate %a Decoration.Location 0; Decorate %b Decoration.Location 0; Decorate %b Decoration.Component 1
      %void = TypeVoid; %fn = TypeFunction %void; %float = TypeFloat 32; %zero = ConstantNull %float
      %toShared = TypePointer StorageClass.${space} %float; %toOut = TypePointer StorageClass.Output %float
      %a = Variable %toShared StorageClass.${space}; %b = Variable %toShared StorageClass.${space}
      %out = Variable %toOut StorageClass.Output
      %main = Function %void 0 %fn; %entry = Label; ${body}; Return; FunctionEnd`);

  it.each([
    ['the component that is read', '', ['@b']],
    [
      'what transform feedback captures',
      'Decorate %a Decoration.XfbBuffer 0; Decorate %a Decoration.XfbStride 4; Decorate %a Decoration.Offset 0',
      ['@a', '@b'],
    ],
  ])('keeps %s', (_, decorations, outputs) => {
    const vertex = sharing('Vertex', 'Output', 'Store %a %zero; Store %b %zero', decorations);
    const fragment = sharing('Fragment', 'Input', '%read = Load %float %b; Store %out %read');
    const { code } = link({ vertex, fragment }, { to: 'ir', verify: true }).vertex;
    expect(code.match(/@\w+(?= = global ptr<output)/g)).toEqual(outputs);
  });

  it.each(['', 'readonly'])(
    'gives one access to a buffer that both stages read, if the first says "%s"',
    async (access) => {
      const buffer = (qualifier) => `layout(binding = 0) ${qualifier} buffer B { vec4 v; };`;
      const linked = (colour) => link(pairOf(buffer(access), 'gl_Position = v;', buffer(''), colour), { to: 'wgsl' });
      expect(await pipelineError(linked('v'))).toBeNull();
      expect(() => linked('v++')).toThrow("the fragment stage cannot write to 'B'");
    },
  );

  it('takes both stages from one module, and asks which of several', () => {
    const { code } = compile(
      `@vertex fn a() -> @builtin(position) vec4f { return vec4(1); } @vertex fn b() -> @builtin(position) vec4f { return vec4(2); }
      @fragment fn c() -> @location(0) vec4f { return vec4(3); }`,
      { to: 'spirv' },
    );
    const stages = { vertex: code, fragment: code };
    expect(() => link(stages, { to: 'wgsl' })).toThrow('entryPoints has to choose a vertex stage among: a, b');
    const linked = link(stages, { to: 'wgsl', entryPoints: { vertex: 'b' } });
    expect([linked.vertex.code, linked.fragment.code].map((text) => text.match(/fn \w+/g))).toEqual([
      ['fn b'],
      ['fn c'],
    ]);
  });

  it('refuses an override that neither stage has, and a mixture of languages', () => {
    expect(() => link({ vertex: VERTEX, fragment: scaled }, { overrides: { gian: 2 } })).toThrow(/"gian".*gain/);
    expect(() => link({ vertex: VERTEX, fragment: 'void main() {}' })).toThrow(TypeError);
  });
});

describe('points', () => {
  const stages = {
    vertex: 'attribute vec4 at; void main() { gl_Position = at; gl_PointSize = 8.0; }',
    fragment: 'precision mediump float; void main() { gl_FragColor = vec4(gl_PointCoord, 0, 1); }',
  };

  it('are refused with the name of the option', () => {
    expect(refusalOf(() => link(stages, { to: 'wgsl' }))).toMatchObject({
      message: 'WGSL has nothing like gl_PointSize',
      help: expect.stringContaining("points: 'quads'"),
    });
    const alone = () => compile(stages.vertex, { from: 'glsl', stage: 'vertex', to: 'wgsl', points: 'quads' });
    expect(alone).toThrow(/needs link/);
  });

  it.each(LEVELS)('become quads at %s, which the reflection describes', async (optimize) => {
    const result = link(stages, { to: 'wgsl', points: 'quads', optimize, verify: true });
    const { points, uniformBlock } = result.vertex.reflection.glsl;
    expect(points).toMatchObject({ topology: 'triangle-strip', stepMode: 'instance', vertexCount: 4 });
    expect(uniformBlock.uniforms).toEqual([{ name: points.targetSize, type: 'vec2f', offset: 0 }]);
    expect(await pipelineError(result)).toBeNull();
  });

  it('become quads though a member of a block has an interpolation of its own', async () => {
    const block = (way) => `layout(location = 0) ${way} B { vec2 a; noperspective float n; } b;`;
    const vertex = glsl(`${block('out')} void main() { gl_Position = vec4(1); b.a = vec2(1); b.n = 2.0; }`);
    const fragment = glsl(
      `${block('in')} layout(location = 0) out vec4 o; void main() { o = vec4(b.a * b.n, gl_PointCoord); }`,
    );
    expect(await pipelineError(link({ vertex, fragment }, { to: 'wgsl', points: 'quads' }))).toBeNull();
  });

  it('are left alone where none are drawn, and for a target that has them', () => {
    expect(link(stages, { to: 'wgsl', points: 'none' }).vertex.reflection.glsl.points).toBeUndefined();
    expect(link(stages, { points: 'quads' }).vertex.code).toContain('gl_PointSize');
  });
});
