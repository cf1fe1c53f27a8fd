// The flags for what Vulkan and WebGL have and WebGPU lacks.
import { describe, expect, it } from 'vitest';
import { compile, link } from '../../src/entries';
import { list, read, save, sinter } from './sandbox.js';

const glsl = (text) => `#version 460\n${text}`;

const TEXTURED = glsl(`layout(set = 0, binding = 1) uniform sampler2D map;
  in vec2 uv; layout(location = 0) out vec4 o;
  void main() { o = texture(map, uv); }`);
const IMAGES = glsl(`layout(local_size_x = 1) in;
  layout(set = 0, binding = 0) writeonly uniform image2D a; layout(set = 0, binding = 1) writeonly uniform image2D b;
  void main() { imageStore(a, ivec2(0), vec4(1)); imageStore(b, ivec2(0), vec4(1)); }`);
const PUSHED = glsl('layout(push_constant) uniform P { mat4 m; vec4 v; }; void main() { gl_Position = m * v; }');
const BASED = glsl('void main() { gl_Position = vec4(gl_VertexIndex - gl_BaseVertex); }');
const POINTS = {
  vertex: 'attribute vec4 at; void main() { gl_Position = at; gl_PointSize = 8.0; }',
  fragment: 'precision mediump float; void main() { gl_FragColor = vec4(gl_PointCoord, 0, 1); }',
};

it.each([
  ['a.frag --binding map=4', TEXTURED, { bindings: { map: { binding: 4 } } }],
  ['a.frag --binding map=2:4,7', TEXTURED, { bindings: { map: { group: 2, binding: 4, samplerBinding: 7 } } }],
  ['a.frag --location uv=5', TEXTURED, { locations: { uv: 5 } }],
  ['a.comp --image-format r32float', IMAGES, { imageFormats: 'r32float' }],
  [
    'a.comp --image-format a=r32float --image-format b=rgba8unorm',
    IMAGES,
    { imageFormats: { a: 'r32float', b: 'rgba8unorm' } },
  ],
  ['a.vert --push-constants immediate', PUSHED, { pushConstants: 'immediate' }],
  ['a.vert --base-indices uniform', BASED, { baseIndices: 'uniform' }],
  ['a.vert --points none', POINTS.vertex, { points: 'none' }],
])('%s is the option of the library', (call, source, options) => {
  const [fileName] = call.split(' ');
  save({ [fileName]: source });
  const { code } = compile(source, { from: 'glsl', fileName, to: 'wgsl', ...options });
  expect(sinter(`${call} --to wgsl`)).toMatchObject({ status: 0, stdout: code, stderr: '' });
});

it.each([
  ['--image-format', 'a.comp', IMAGES, 1],
  ['--points quads', 'a.vert', POINTS.vertex, 1],
  ['--push-constants uniform', 'a.vert', PUSHED, 0],
  ['--base-indices override', 'a.vert', BASED, 0],
])('a diagnostic names %s', (flag, name, source, status) => {
  save({ [name]: source });
  expect(sinter(`${name} --to wgsl`)).toMatchObject({ status, stderr: expect.stringContaining(flag) });
});

it.each([
  ['--binding map', 'NAME=[GROUP:]N[,SAMPLER]'],
  ['--location uv=-1', 'NAME=N'],
  ['--image-format r32float --image-format a=r32float', 'one FORMAT for all images'],
  ['--image-format rgba8', 'rgba8unorm'],
  ['--push-constants buffer', 'immediate, uniform'],
  ['--base-indices zero', 'override, uniform'],
  ['--points quads', 'needs link'],
])('%s is a mistake in the call', (flags, words) => {
  save({ 'a.frag': TEXTURED });
  expect(sinter(`a.frag --to wgsl ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});

describe('link', () => {
  const spirvOf = (text, stage) => compile(glsl(text), { from: 'glsl', stage, to: 'spirv', flipY: 'none' }).code;
  const stages = {
    vertex: spirvOf(
      'layout(location = 0) out vec4 a; void main() { gl_Position = a = vec4(gl_VertexIndex); }',
      'vertex',
    ),
    fragment: spirvOf(
      'layout(location = 0) in vec4 a; layout(location = 0) out vec4 o; void main() { o = a; }',
      'fragment',
    ),
  };
  const printed = ({ vertex, fragment }) => `// vertex\n${vertex.code}\n// fragment\n${fragment.code}`;

  it('draws points as quads, and says how', () => {
    save({ 'a.vert': POINTS.vertex, 'a.frag': POINTS.fragment });
    const { stdout } = sinter('link a.vert a.frag --to wgsl --points quads --out-dir out --json');
    const { vertex } = link(POINTS, { to: 'wgsl', points: 'quads' });
    expect(JSON.parse(stdout).vertex.glsl.points).toEqual(vertex.reflection.glsl.points);
    expect(read('out/a.vert.wgsl')).toBe(vertex.code);
  });

  it.each(['a.vert.spv a.frag.spv', 'a.frag.spv a.vert.spv', 'one.spv two.spv'])('takes %s', (names) => {
    const { vertex, fragment } = stages;
    save({ 'a.vert.spv': vertex, 'a.frag.spv': fragment, 'one.spv': vertex, 'two.spv': fragment });
    const stdout = printed(link(stages, { to: 'wgsl' }));
    expect(sinter(`link ${names} --to wgsl`)).toMatchObject({ status: 0, stdout, stderr: '' });
  });

  it('takes the --override that it asks for', () => {
    const fragment =
      'layout(constant_id = 0) const float gain = 1.0; layout(location = 0) out vec4 o; void main() { o = vec4(gain); }';
    save({ 'a.vert.spv': stages.vertex, 'a.frag.spv': spirvOf(fragment, 'fragment') });
    const call = 'link a.vert.spv a.frag.spv --to glsl';
    expect(sinter(call)).toMatchObject({ status: 1, stderr: expect.stringContaining('--override') });
    expect(sinter(`${call} --override 0=2.5`)).toMatchObject({ stderr: '', stdout: expect.stringContaining('2.5') });
  });

  it('writes SPIR-V only to a folder', () => {
    save({ 'a.vert.spv': stages.vertex, 'a.frag.spv': stages.fragment });
    expect(sinter('link a.vert.spv a.frag.spv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--out-dir'),
    });
    expect(sinter('link a.vert.spv a.frag.spv --out-dir out').status).toBe(0);
    expect(list('out')).toEqual(['a.frag.spv', 'a.vert.spv']);
  });
});
