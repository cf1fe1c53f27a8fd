// What Vulkan has and WebGPU lacks: each module runs on Vulkan beside its translation on Dawn.
import { describe, expect, it } from 'vitest';
import * as sinter from '../../src/entries';
import { differencesOnVulkan, runBeside, withStandIn } from '../support/beside/index.js';
import { fault } from '../support/faults.js';
import { glslang, interfaceOf, spirvAs, spirvError } from '../support/vulkan/index.js';

const stageOf = (stage) => (text) => interfaceOf(glslang(`#version 460\n${text}`, stage));
const [vertex, fragment] = ['vertex', 'fragment'].map(stageOf);
const compute = (text) => [stageOf('compute')(`layout(local_size_x = 8) in;\n${text}`)];

/** A fragment shader that has `at` and `o`, with a vertex shader for it. */
const painting = (text) =>
  withStandIn(fragment(`layout(location = 0) in vec4 at; layout(location = 0) out vec4 o;\n${text}`));

const agree = async (stages, settings) =>
  expect(await runBeside(sinter, stages, settings)).toEqual({ verdict: 'agreed' });

describe('the harness', () => {
  const MATRIX = 'layout(binding = 0) uniform B { mat4 m; };';
  const SAMPLERS = 'layout(binding = 0) uniform sampler2D t[2];';

  it.each([
    ['a transposed matrix', MATRIX, 'm * at', 'at * m'],
    [
      'the wrong texture',
      SAMPLERS,
      'texture(t[0], at.xy) - texture(t[1], at.xy)',
      'texture(t[1], at.xy) - texture(t[0], at.xy)',
    ],
    ['a picture upside down', '', 'gl_FragCoord.yyyy', '32.0 - gl_FragCoord.yyyy'],
  ])('sees %s', async (_, declarations, ...colours) => {
    const [right, wrong] = colours.map((colour) => painting(`${declarations} void main() { o = ${colour}; }`));
    const compile = (module, options) => sinter.compile(module === right[1].module ? wrong[1].module : module, options);
    expect(await runBeside({ ...sinter, compile }, right)).toMatchObject({ verdict: 'differed' });
  });

  it.each(['if (at.x < 9.0) discard; o = at;', 'o = vec4(0, 0, 0, 1);', 'o = sqrt(-1.0 - at * at);'])(
    'does not count %s',
    async (body) => {
      expect(await runBeside(sinter, painting(`void main() { ${body} }`))).toEqual({
        verdict: 'not compared',
        why: 'every run is blank',
      });
    },
  );
});

describe('textures', () => {
  it('of each shape go to several targets', () =>
    agree([
      vertex(`layout(location = 0) in vec3 position; layout(location = 1) in mat2x3 axes; layout(location = 3) in ivec2 mode;
        layout(binding = 0) uniform Camera { mat4 view; layout(row_major) mat3x2 skew; };
        layout(location = 0) out vec3 at; layout(location = 1) flat out int layer;
        void main() { gl_Position = view * vec4(position, 1); at = axes * (skew * position); layer = mode.y; }`),
      fragment(`layout(binding = 1) uniform sampler2DArray pages; layout(binding = 2) uniform samplerCube sky;
        layout(binding = 3) uniform sampler3D fog; layout(binding = 4) uniform sampler2DShadow shadow;
        layout(set = 1, binding = 0) uniform usampler2D counts;
        layout(location = 0) in vec3 at; layout(location = 1) flat in int layer;
        layout(location = 0) out vec4 a; layout(location = 1) out vec2 b; layout(location = 3) out uvec4 c;
        void main() {
          a = texture(pages, vec3(at.xy, layer)) + texture(sky, at) * texture(fog, at);
          b = vec2(texture(shadow, at), gl_FrontFacing);
          c = texelFetch(counts, ivec2(layer), 0);
        }`),
    ]));

  it('share a binding with a sampler, as DXC has them', () =>
    agree(
      painting(`layout(binding = 1) uniform texture2D a; layout(binding = 1) uniform sampler forA;
        layout(binding = 2) uniform sampler forB; layout(binding = 2) uniform texture2D b; layout(binding = 3) uniform sampler own;
        void main() { o = texture(sampler2D(a, forA), at.xy * 3.0) - texture(sampler2D(b, forB), at.zw * 3.0) * texture(sampler2D(a, own), -at.xy); }`),
    ));

  it('are compared though their type does not say so, as DXC has them', () =>
    agree(
      withStandIn(
        interfaceOf(
          spirvAs(`OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %at %out
      OpExecutionMode %main OriginUpperLeft
      OpDecorate %at Location 0 OpDecorate %out Location 0
      OpDecorate %map DescriptorSet 0 OpDecorate %map Binding 1 OpDecorate %way DescriptorSet 0 OpDecorate %way Binding 1
      %void = OpTypeVoid %fn = OpTypeFunction %void %float = OpTypeFloat 32 %vec2 = OpTypeVector %float 2
      %half = OpConstant %float 0.5 %zero = OpConstant %float 0
      %Map = OpTypeImage %float 2D 2 0 0 1 Unknown %Way = OpTypeSampler %Pair = OpTypeSampledImage %Map
      %toMap = OpTypePointer UniformConstant %Map %map = OpVariable %toMap UniformConstant
      %toWay = OpTypePointer UniformConstant %Way %way = OpVariable %toWay UniformConstant
      %toAt = OpTypePointer Input %vec2 %at = OpVariable %toAt Input
      %toOut = OpTypePointer Output %float %out = OpVariable %toOut Output
      %main = OpFunction %void None %fn %entry = OpLabel
      %1 = OpLoad %Map %map %2 = OpLoad %Way %way %3 = OpLoad %vec2 %at %4 = OpSampledImage %Pair %1 %2
      %lit = OpImageSampleDrefExplicitLod %float %4 %3 %half Lod %zero
      OpStore %out %lit OpReturn OpFunctionEnd`),
        ),
      ),
    ));

  const ARRAYS = `layout(binding = 1) uniform sampler2D maps[3]; layout(binding = 2) uniform texture2D plain[2];
    layout(binding = 3) uniform sampler ways[2]; layout(binding = 4) uniform Choice { int i, j; };
    vec4 look(vec2 p) { return textureLod(maps[i % 3], p, 0.5) - textureLod(sampler2D(plain[j & 1], ways[i & 1]), p * 3.0, 0.0); }`;

  it('in arrays are chosen at run time', async () => {
    await agree(painting(`${ARRAYS} void main() { o = look(at.xy); }`));
    await agree(
      compute(`${ARRAYS} layout(binding = 0) buffer B { vec4 v[]; };
      void main() { v[gl_GlobalInvocationID.x] = look(v[gl_GlobalInvocationID.x].xy); }`),
    );
  });
});

describe.each(['override', 'uniform'])('the bases of a draw, each as one %s,', (baseIndices) => {
  it('are subtracted as Slang does', () =>
    agree(
      withStandIn(
        vertex(`layout(location = 0) in vec2 position; layout(location = 0) out vec4 counts;
        void main() {
          int instance = gl_InstanceIndex - gl_BaseInstance;
          gl_Position = vec4(position * 0.5 + 0.4 * float(instance - 1), 0.5, 1);
          counts = vec4(gl_VertexIndex - gl_BaseVertex, instance, gl_VertexIndex, gl_InstanceIndex);
        }`),
      ),
      { options: { baseIndices }, scene: { draw: [6, 3, 7, 4] } },
    ));
});

describe.each(['immediate', 'uniform'])('push constants as %s', (pushConstants) => {
  it.each([
    ['int i; float f[5]; vec2 v[3];', 'vec4(p.f[p.i % 5], p.f[int(at.x * 9.0) % 5], p.v[p.i % 3])'],
    [
      'layout(row_major) mat2x3 r; mat3x2 c; int i;',
      'vec4(p.r * (p.c * at.xyz) + p.r[p.i & 1], p.c[p.i % 3][p.i & 1])',
    ],
    ['layout(row_major) mat3x2 r; layout(offset = 44) int i;', 'vec4(p.r * at.xyz, p.r[p.i % 3].y, p.r[2][p.i & 1])'],
    ['int i; layout(row_major) mat2 m[3];', 'vec4(p.m[p.i % 3] * at.xy, p.m[2][1])'],
    ['layout(offset = 8) Pair s[2]; int i;', 'vec4(p.s[p.i & 1].v, p.s[1].f[p.i % 3], p.s[0].f[2])'],
    ['layout(offset = 4) float f[3]; vec3 v[2]; bool b;', 'vec4(p.v[int(p.b)], p.f[2])'],
  ])('keep their bytes: %s', (members, colour) =>
    agree(
      painting(
        `struct Pair { vec2 v; float f[3]; }; layout(push_constant) uniform P { ${members} } p; void main() { o = ${colour}; }`,
      ),
      { options: { pushConstants } },
    ),
  );
});

it('push constants are parted between the stages, and too large for one', () =>
  agree([
    vertex(`layout(push_constant) uniform P { layout(row_major) mat4x3 model; }; layout(location = 0) in vec3 position;
      void main() { gl_Position = vec4(model * vec4(position, 1), 1); }`),
    fragment(`layout(push_constant) uniform P { layout(offset = 48) float gains[6]; vec4 tint; }; layout(location = 0) out vec4 o;
      void main() { o = tint * gains[int(gl_FragCoord.x) % 6]; }`),
  ]));

it.each(['immediate', 'uniform'])(
  'vectors lie off their alignment, as DXC packs them, with push constants as %s',
  (pushConstants) =>
    agree(
      [
        stageOf('compute')(`#extension GL_EXT_scalar_block_layout : require
      layout(local_size_x = 8) in;
      struct Light { float range; vec3 direction; int kind; ivec2 cell; float gain; };
      layout(push_constant, scalar) uniform P { Light pushed; };
      layout(binding = 0, scalar) uniform U { Light given[2]; };
      layout(binding = 1, scalar) buffer S { Light lights[]; };
      void main() {
        uint id = gl_GlobalInvocationID.x;
        lights[id + 16] = given[id & 1];
        lights[id].direction.zx += pushed.direction.xy * lights[id + 32].direction[id % 3];
        lights[id].cell[pushed.kind & 1] = pushed.cell.y;
      }`),
      ],
      { options: { pushConstants, verify: true } },
    ),
);

describe('arrays of blocks', () => {
  it('are read, written, counted and measured at a run-time index', () =>
    agree(
      compute(`layout(binding = 0) uniform Choice { int i; };
      layout(binding = 1) uniform U { layout(row_major) mat2x3 m; float f[2]; } u[3];
      layout(binding = 2) buffer S { uint total; int most; vec3 v[]; } s[2];
      void main() {
        uint id = gl_GlobalInvocationID.x;
        for (int k = 0; k < 2; k++) {
          int n = (i + k) % 3;
          s[k].v[id] += u[n].m * vec2(u[n].f[id & 1], s[n & 1].v.length());
          atomicAdd(s[n & 1].total, id + uint(k));
        }
        atomicMax(s[i & 1].most, int(id));
      }`),
    ));

  it('are read by both stages', () => {
    const blocks = 'layout(binding = 1) buffer S { mat3x2 m; int next; } s[3];';
    return agree([
      vertex(
        `${blocks} layout(location = 0) in vec3 position; void main() { gl_Position = vec4(s[gl_InstanceIndex].m * position, 0, 1); }`,
      ),
      fragment(`readonly ${blocks} layout(location = 0) out vec4 o; void main() { o = s[s[0].next % 3].m[1].xyxy; }`),
    ]);
  });
});

it.each(['rgba8unorm', 'rgba16float', 'r32float'])('an image with no format is written as %s', (format) =>
  agree(
    compute(`layout(binding = 0) writeonly uniform image2D target; layout(binding = 1, rgba8) readonly uniform image2D source;
      void main() { ivec2 at = ivec2(gl_GlobalInvocationID.x, 3); imageStore(target, at, imageLoad(source, imageSize(target) - 1 - at).gbra); }`),
    { options: { imageFormats: format }, scene: { unstated: format } },
  ),
);

describe('input attachments', () => {
  const stages = painting(`layout(input_attachment_index = 2, binding = 0) uniform subpassInput albedo;
    layout(input_attachment_index = 0, binding = 1) uniform usubpassInput kind;
    vec4 twice(subpassInput from) { return 2.0 * subpassLoad(from); }
    void main() { o = twice(albedo) * at + vec4(subpassLoad(kind)); }`);

  it('are loaded where the fragment is', () => agree(stages));

  it.each(['none', 'speed'])('stay so in SPIR-V at %s', (optimize) => {
    const rewrite = (module) => sinter.compile(module, { from: 'spirv', optimize }).code;
    expect(spirvError(rewrite(stages[1].module))).toBeNull();
    expect(differencesOnVulkan(stages, rewrite)).toEqual([]);
  });
});

it('debugPrintf goes, and the effects of its arguments stay', () =>
  agree([
    stageOf('compute')(`#extension GL_EXT_debug_printf : require
    layout(local_size_x = 8) in; layout(binding = 0) buffer B { int v[]; };
    void main() { debugPrintfEXT("%d", v[gl_GlobalInvocationID.x]++); }`),
  ]));

it.each([undefined, { 0: 16 }])('one constant sizes both the workgroup and an array, with %j', (constants) =>
  agree([interfaceOf(glslang(fault('shared-spec-id.comp'), 'compute'))], {
    scene: { constants: constants ?? { 0: 32 }, extent: [1, 1, 1] },
  }),
);

it('points become quads, in an instanced draw with both bases', () =>
  agree(
    [
      vertex(`layout(location = 0) in vec4 position; layout(location = 0) out vec4 counts;
        void main() {
          // Corners on whole pixels leave nothing to rounding.
          gl_Position = vec4(round(position.xy * 12.0 + float(gl_InstanceIndex)) / vec2(24, 16), 0.5, 1) * exp2(round(position.w));
          gl_PointSize = 2.0 * round(3.0 + 2.0 * position.z);
          counts = vec4(gl_VertexIndex, gl_InstanceIndex, gl_BaseVertex, gl_BaseInstance);
        }`),
      fragment(`layout(location = 0) in vec4 counts; layout(location = 0) out vec4 o[2];
        void main() { o[0] = vec4(gl_PointCoord, gl_FrontFacing, gl_FragCoord.w); o[1] = counts; }`),
    ],
    { options: { points: 'quads' }, scene: { draw: [9, 2, 7, 1] } },
  ));
