import { describe, expect, it } from 'vitest';
import { compile, link, reflect } from '../../src/entries';
import { fault, LEVELS } from '../support/faults.js';
import { pipelineError } from '../support/pipelines.js';
import { refusalOf } from '../support/refusals.js';

const HEAD = '#version 300 es\nprecision highp float;\n';
const fragment = (text) => `${HEAD}out vec4 colour;\n${text}`;
const options = (more) => ({ from: 'glsl', stage: 'fragment', to: 'wgsl', flipY: 'none', verify: true, ...more });

async function translate(source, more) {
  const result = compile(source, options(more));
  expect(await pipelineError(result)).toBeNull();
  return result;
}

describe.each(LEVELS)('at %s', (optimize) => {
  it.each([false, true])('a flat member of a block is a flat input, with minify: %s', async (minify) => {
    const source = fault('block-interpolation-refused.frag');
    const words = compile(source, options({ to: 'spirv', optimize: 'none', provokingVertex: 'first' })).code;
    for (const [input, from] of [
      [source, 'glsl'],
      [words, 'spirv'],
    ]) {
      const { reflection } = await translate(input, { from, optimize, minify, provokingVertex: 'first' });
      const located = reflection.entry.fragment[0].inputs.filter(({ locationType }) => locationType === 'location');
      expect(located.map(({ location, interpolation }) => [location, interpolation === 'flat'])).toEqual([
        [0, true],
        [1, false],
      ]);
    }
  });
});

describe('loose uniforms', () => {
  const source = fragment(
    'struct L { bool on; mat2 m; }; uniform float a[2]; uniform vec3 b; uniform L l[1]; void main() { colour = vec4(b * a[1], l[0].m[1].y); }',
  );

  it('are gathered by std140, and reflection says where', async () => {
    expect((await translate(source)).reflection.glsl.uniformBlock).toEqual({
      group: 0,
      binding: 0,
      size: 96,
      uniforms: [
        { name: 'a', type: 'f32', offset: 0, count: 2, arrayStride: 16 },
        { name: 'b', type: 'vec3f', offset: 32 },
        { name: 'l[0].on', type: 'bool', offset: 48 },
        { name: 'l[0].m', type: 'mat2x2f', offset: 64, matrixStride: 16 },
      ],
    });
  });

  it("can have WGSL's tighter padding, another name and another place", async () => {
    const { code, reflection } = await translate(source, {
      uniformLayout: 'wgsl',
      uniformBlock: 'all',
      bindings: { all: { group: 1, binding: 5 } },
    });
    expect(code).toContain('@group(1) @binding(5) var<uniform> all');
    expect(reflection.glsl.uniformBlock.uniforms.map(({ offset }) => offset)).toEqual([0, 16, 32, 40]);
  });

  it('are described the same without compiling', () => {
    expect(reflect(source, options())).toEqual(compile(source, options()).reflection);
  });
});

describe('samplers', () => {
  const source = fragment(`uniform sampler2D maps[2]; uniform highp sampler2DShadow shadow; in vec2 uv;
float lit(highp sampler2DShadow map) { return texture(map, vec3(uv, 0.5)); }
void main() { colour = texture(maps[0], uv) * texture(maps[1], uv) * lit(shadow); }`);

  it('are split, through arrays and parameters', async () => {
    const { code, reflection } = await translate(source, { optimize: 'none', group: 1 });
    expect(code).toContain('map: texture_depth_2d, map_sampler: sampler_comparison');
    expect(
      reflection.glsl.samplers.map(({ name, texture, sampler }) => [
        name,
        texture.group,
        texture.binding,
        sampler.binding,
      ]),
    ).toEqual([
      ['maps[0]', 1, 0, 1],
      ['maps[1]', 1, 2, 3],
      ['shadow', 1, 4, 5],
    ]);
  });

  it('take the names and bindings that they are given, and can share one', async () => {
    const bindings = { 'maps[0]': { binding: 7, samplerBinding: 0 }, 'maps[1]': { binding: 8, samplerBinding: 0 } };
    const { reflection } = await translate(source, { samplerSuffix: 'Sampler', bindings });
    expect(reflection.samplers.map(({ name, binding }) => [name, binding])).toEqual([
      ['maps_0Sampler', 0],
      ['shadowSampler', 2],
    ]);
  });

  it('come out of structs, which may be passed whole', async () => {
    const { code, reflection } = await translate(
      fragment(`struct Layer { sampler2D maps[2]; vec2 scale; }; uniform Layer layers[2];
vec4 tap(Layer layer) { return texture(layer.maps[1], layer.scale); }
void main() { colour = tap(layers[1]) + texture(layers[0].maps[0], layers[0].scale); }`),
    );
    expect(code).toContain('textureSample(layers_1_maps_1, layers_1_maps_1_sampler, uniforms.layers_1_scale)');
    expect(reflection.glsl.samplers.map(({ name }) => name)).toContain('layers[1].maps[1]');
    expect(reflection.glsl.uniformBlock.uniforms.map(({ name }) => name)).toEqual([
      'layers[0].scale',
      'layers[1].scale',
    ]);
  });

  const mixed = (index) => `#version 450
layout(binding = 0) uniform texture2D t[2]; layout(binding = 4) uniform sampler plain;
layout(binding = 5) uniform samplerShadow less; layout(location = 0) flat in int i; layout(location = 0) out vec4 c;
void main() { c = texture(sampler2D(t[${index}], plain), vec2(0)) * texture(sampler2DShadow(t[1], less), vec3(0)); }`;

  it('are depth textures only in the elements that are compared', async () => {
    expect((await translate(mixed('0'))).code).toMatch(/t_0: texture_2d<f32>.*t_1: texture_depth_2d/s);
    expect(refusalOf(() => compile(mixed('i'), options())).message).toContain("which elements of 't'");
  });

  it('become a switch where the index is not known', async () => {
    const vulkan = `#version 450
layout(binding = 0) uniform sampler2D maps[2]; layout(push_constant) uniform P { int i; }; layout(location = 0) out vec4 c;
void main() { c = textureLod(maps[i], vec2(0.5), 0.0); }`;
    expect((await translate(vulkan)).code).toMatch(/switch.*maps_0, maps_0_sampler.*maps_1, maps_1_sampler/s);
  });

  it("keep WebGL's zero for a fetch out of bounds, unless asked not to", async () => {
    const fetch = fragment(
      'uniform sampler2D map; void main() { colour = texelFetch(map, ivec2(gl_FragCoord.xy) - 1, 0); }',
    );
    expect((await translate(fetch)).code).toContain('textureDimensions');
    expect((await translate(fetch, { robust: false })).code).not.toContain('textureDimensions');
  });
});

describe('coordinates', () => {
  const vertex = `${HEAD}in vec4 p; void main() { gl_Position = p; }`;
  const slopes = fragment('void main() { colour = vec4(gl_FragCoord.y, dFdy(gl_FragCoord.x), 0, 1); }');
  const codeOf = async (flipY, more) => [
    (await translate(vertex, { stage: 'vertex', flipY, ...more })).code,
    (await translate(slopes, { flipY })).code,
  ];

  it('remaps depth unless asked not to', async () => {
    expect((await codeOf('none'))[0]).toContain('(p.z + p.w) * 0.5');
    expect((await codeOf('none', { remapDepth: false }))[0]).not.toContain('0.5');
  });

  it('flips either the position or the fragment, never both', async () => {
    expect(await codeOf('texture')).toEqual([
      expect.stringContaining('-p.y'),
      expect.not.stringMatching(/-dpdy|sinter/),
    ]);
    expect(await codeOf('canvas')).toEqual([
      expect.not.stringContaining('-p.y'),
      expect.stringMatching(/sinterTargetHeight - .*-dpdy/s),
    ]);
    expect(await codeOf('uniform')).toEqual([
      expect.stringMatching(/p\.y \* \w+\.sinterFlipSign/),
      expect.stringMatching(/select\(.*dpdy/s),
    ]);
  });
});

describe('diagnostics', () => {
  it('filters a derivative in non-uniform flow, and only then, with a warning at its place', async () => {
    const { code, warnings } = await translate(
      fragment('in float x;\nvoid main() {\n  if (x > 0.0) colour = vec4(dFdx(x));\n}'),
    );
    expect(code).toContain('diagnostic(off, derivative_uniformity)');
    expect(warnings).toMatchObject([{ severity: 'warning', code: 'derivative-uniformity', span: { line: 6 } }]);
    expect(await translate(fragment('in float x; void main() { colour = vec4(dFdx(x)); }'))).toMatchObject({
      code: expect.not.stringContaining('diagnostic'),
      warnings: [],
    });
  });

  it.each([
    ['void main() {\n  colour = gl_PointCoord.xyxy; }', 'gl_PointCoord'],
    ['uniform highp usampler2D map; void main() {\n  colour = vec4(texture(map, vec2(0.0))); }', 'integer texture'],
    ['void main() {\n  colour = vec4(gl_DepthRange.near); }', 'gl_DepthRange'],
  ])('names what WGSL lacks in %s', (text, construct) => {
    expect(refusalOf(() => compile(fragment(text), options()))).toMatchObject({
      code: 'inexpressible',
      message: expect.stringContaining(construct),
      span: { line: 5 },
    });
  });
});

describe('a loop that a discard may be the only way out of', () => {
  const looping = (loop) =>
    fragment(`uniform float n; float t; float advance() { t += n; if (t > 9.) discard; return t; }
float outer() { return advance(); } float spin() { ${loop} return t; } void main() { colour = vec4(spin()); }`);

  it.each([
    'while (true) outer();',
    'for (; t < n; advance());',
    'for (int i = 0; i != 7; i += 2) outer();',
    'for (int i = 0; i < 7; i--) outer();',
    'for (int i = 0; i < 7; i++) { i = 0; outer(); }',
    'for (int i = 0; true; i++) if (i > 3) discard;',
    'for (uint i = uint(n); i >= 0u; i--) outer();',
    'for (int i = 0; i < 2000000000; i++) outer();',
    'outer(); for (float x = 0.; x < 1. / t; x += 1.) t += dFdx(x);',
  ])('is left in %s', async (loop) => {
    const { code } = await translate(looping(loop), { optimize: 'none' });
    expect(code).toMatch(/discarded = true;\s+discard;/);
    expect(code).toMatch(/(while|;) !discarded/);
  });

  it('needs no test if it is counted', async () => {
    const { code } = await translate(looping('for (int i = 0; i < int(n); i++) outer();'), { optimize: 'none' });
    expect(code).not.toContain('discarded');
  });
});

it.each([
  ['uniform sampler2DMS t;', 'texelFetch(t, ivec2(0), gl_SampleID)', 'textureNumSamples'],
  ['layout(r32f) uniform image2DArray t;', 'imageLoad(t, ivec3(gl_FragCoord))', 'textureNumLayers'],
])('checks the bounds of a read from %s', async (declaration, read, query) => {
  const source = `#version 450\nout vec4 o; ${declaration} void main() { o = ${read}; }`;
  expect((await translate(source, { robust: true })).code).toContain(query);
});

it.each([
  ['rgba8', 1],
  ['r32f', 0],
])('warns if a default device cannot both read and write an image of %s', (format, count) => {
  const source = `#version 450
layout(binding = 0, ${format}) uniform image2D t; uniform sampler2D plain;
void main() { imageStore(t, ivec2(0), imageLoad(t, ivec2(1)) + texelFetch(plain, ivec2(0), 0)); }`;
  expect(compile(source, options({ stage: 'compute' })).warnings).toHaveLength(count);
});

it('tries a compare-exchange again, in one loop', async () => {
  const source =
    '#version 450\nlayout(local_size_x = 1) in; buffer B { int n, old; }; void main() { old = atomicCompSwap(n, 1, 2); }';
  expect((await translate(source, { stage: 'compute' })).code.match(/loop|while/g)).toHaveLength(1);
});

it("refuses a uniform that takes one of flipY's names for another type", () => {
  const source = fragment(
    'uniform vec4 sinterTargetHeight; void main() { colour = gl_FragCoord + sinterTargetHeight; }',
  );
  expect(refusalOf(() => compile(source, options({ flipY: 'canvas' }))).message).toContain('sinterTargetHeight');
});

describe('link', () => {
  const vertex = `${HEAD}uniform float both, own; in vec4 p; out vec2 idle, dead; flat out int id; out mat2 frame;
void main() { gl_Position = p * both * own; idle = sin(p.xy); dead = cos(p.xy); id = 1; frame = mat2(p); }`;
  const reader = fragment(
    'uniform vec4 tint; uniform float both; in mat2 frame; in vec2 dead; flat in int id; void main() { vec2 unused = dead; colour = tint * both + vec4(frame[1], id, 0); }',
  );

  it('gives both stages one block and the same locations, and drops what is never read', async () => {
    const linked = link({ vertex, fragment: reader }, { to: 'wgsl', verify: true });
    const located = (variables) =>
      variables
        .filter(({ locationType }) => locationType === 'location')
        .map(({ name, location }) => `${location} ${name}`)
        .sort();
    expect(located(linked.fragment.reflection.entry.fragment[0].inputs)).toEqual(['0 frame_0', '1 frame_1', '2 id']);
    expect(located(linked.vertex.reflection.entry.vertex[0].outputs)).toEqual(['0 frame_0', '1 frame_1', '2 id']);
    expect(linked.vertex.reflection.uniforms).toEqual(linked.fragment.reflection.uniforms);
    expect(linked.vertex.reflection.glsl.uniformBlock.uniforms.map(({ name }) => name)).toEqual([
      'both',
      'own',
      'tint',
    ]);
    expect(linked.vertex.code).not.toMatch(/sin|cos/);
    expect(await pipelineError(linked)).toBeNull();
  });

  it('keeps every output in GLSL ES 3.00, where transform feedback may read it', () => {
    const linked = link({ vertex, fragment: reader });
    expect(linked.vertex.code).toMatch(/idle = sin.*dead = cos/s);
    expect(linked.fragment.code).not.toContain('dead');
  });

  it('keeps only the outputs that are read or listed as captured', () => {
    const outputs = (transformFeedbackVaryings) =>
      link({ vertex, fragment: reader }, { transformFeedbackVaryings }).vertex.code.match(/(?<=out \w+ )\w+/g);
    expect(outputs([])).toEqual(['id', 'frame']);
    expect(outputs(['gl_Position', 'idle'])).toEqual(['idle', 'id', 'frame']);
    expect(() => outputs(['idel'])).toThrow("transformFeedbackVaryings lists 'idel'");
  });

  it('drops unread outputs in GLSL ES 1.00, which has no transform feedback', () => {
    const linked = link({
      vertex: 'attribute vec4 p; varying vec4 idle; void main() { gl_Position = p; idle = sin(p); }',
      fragment: 'void main() { gl_FragColor = vec4(1); }',
    });
    expect(linked.vertex.code).not.toContain('idle');
  });

  it.each([
    ['in vec2 lost; void main() { colour = lost.xyxy; }', 'does not declare'],
    ['in vec3 idle; void main() { colour = idle.xyzz; }', 'another type'],
    ['uniform vec4 both; void main() { colour = both; }', "uniform 'both'"],
  ])('refuses %s', (text, problem) => {
    expect(refusalOf(() => link({ vertex, fragment: fragment(text) }))).toMatchObject({
      stage: 'fragment',
      code: 'link',
      message: expect.stringContaining(problem),
    });
  });

  const VULKAN = '#version 450\n';
  const linkedPair = (head, outputs, stores, inputs, value) =>
    link(
      {
        vertex: `${head}${outputs} void main() { gl_Position = vec4(1); ${stores} }`,
        fragment: `${head}${inputs} out vec4 o; void main() { o = vec4(${value}); }`,
      },
      { to: 'wgsl', verify: true },
    );

  it.each([
    [HEAD, 'centroid out float b;', 'in float b;'],
    [VULKAN, 'layout(location = 0) out float b;', 'layout(location = 0) flat in float b;'],
    [VULKAN, 'out A { float a; }; out B { float b; };', 'in A { float a; }; in B { float b; };'],
    [VULKAN, 'out A { layout(location = 1) float b; };', 'in B { layout(location = 1) float b; };'],
  ])('joins, in %s, %s to %s', async (head, outputs, inputs) => {
    const linked = linkedPair(head, outputs, 'b = 7.;', inputs, 'b');
    expect(linked.vertex.code).toContain('7.0');
    expect(await pipelineError(linked)).toBeNull();
  });

  it('joins blocks whose instances have different names', () => {
    const linked = linkedPair(VULKAN, 'out B { float b; } sent;', 'sent.b = 7.;', 'in B { float b; } got;', 'got.b');
    expect(linked.vertex.code).toContain('7.0');
  });

  it.each([
    ['uniform sampler2D t;', 'uniform samplerCube t;'],
    ['uniform t { vec4 a; };', 'uniform t { mat4 a; };'],
  ])('refuses %s beside %s', (one, other) => {
    expect(refusalOf(() => linkedPair(HEAD, one, '', other, '1')).message).toContain("uniform 't'");
  });

  it('refuses blocks whose members GLSL ES would join by name and Vulkan by location', () => {
    const block = (b, c) =>
      `V { layout(location = 0) float a; layout(location = ${b}) float b; layout(location = ${c}) float c; } v;`;
    const vertex = `${VULKAN}out ${block(1, 2)} void main() { v.a = 0.; v.b = 1.; v.c = 2.; }`;
    const fragment = `${VULKAN}in ${block(2, 1)} layout(location = 0) out vec4 o; void main() { o = vec4(v.b); }`;
    expect(refusalOf(() => link({ vertex, fragment })).code).toBe('link');
  });

  it('keeps the name of a captured output that the fragment stage gives to its colour', () => {
    const linked = link(
      {
        vertex: `${VULKAN}layout(location = 0) out vec4 tint; void main() { tint = vec4(2); }`,
        fragment: `${VULKAN}layout(location = 0) flat in vec4 v; layout(location = 0) out vec4 tint; void main() { tint = v; }`,
      },
      { transformFeedbackVaryings: ['tint'] },
    );
    expect(linked.vertex.code).toContain('flat out vec4 tint;');
    expect(linked.fragment.code).toMatch(/flat in vec4 tint;.*tint1 = tint;/s);
  });

  it('says which stage has an error', () => {
    expect(refusalOf(() => link({ vertex: 'void main() { x; }', fragment: reader })).stage).toBe('vertex');
  });
});

it('turns Y over once, however many entry points there are', () => {
  const entry = (name) =>
    `@fragment fn ${name}(@builtin(position) p: vec4f) -> @location(0) f32 { return slope(p.y); }`;
  const source = `fn slope(y: f32) -> f32 { return dpdy(y); } ${entry('a')} ${entry('b')}`;
  const words = compile(source, { to: 'spirv', optimize: 'none' }).code;
  const { code, reflection } = compile(words, { from: 'spirv', to: 'wgsl', flipY: 'canvas', verify: true });
  expect(code.match(/-dpdy\(uniforms\.sinterTargetHeight - \w+\.y\)/g)).toHaveLength(2);
  expect(reflection.entry.fragment.map(({ resources }) => resources.length)).toEqual([1, 1]);
});
