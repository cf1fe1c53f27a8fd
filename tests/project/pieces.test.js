import { ShaderLib } from 'three';
import { describe, expect, it } from 'vitest';
import { open, saidOf } from './open.js';

const THREE = { preset: 'three' };
const PLACE = 'gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);';

describe('a piece for three.js', () => {
  it.each([
    ['a.vert', `varying vec2 v;\nvoid main() { v = uv; ${PLACE} }`],
    ['a.vert', 'void main() { gl_Position = instanceMatrix * vec4(color + position, uv1.x); }'],
    ['a.vert', `attribute vec4 color;\nvoid main() { ${PLACE} gl_Position += color; }`],
    [
      'a.vert',
      'attribute vec3 position;\nuniform mat4 viewMatrix;\nvoid main() { gl_Position = viewMatrix * position.xyzz; }',
    ],
    ['a.vert', 'in vec3 position;\nvoid main() { gl_Position = vec4(position, gl_VertexID); }'],
    [
      'a.frag',
      'uniform sampler2D t;\nvoid main() { gl_FragColor = texture2D(t, cameraPosition.xy) + texture(t, vec2(0)); }',
    ],
    ['a.frag', 'out vec4 colour;\nvoid main() { colour = vec4(1); }'],
    ['a.frag', 'in vec2 v; out vec4 colour; void main() { colour = v.xyxy; }'],
    ['a.frag', 'layout(location = 1) out vec4 second;\nvoid main() { gl_FragColor = second = vec4(1); }'],
    [
      'a.frag',
      'void main() {\ngl_FragColor = vec4(1);\n#include <tonemapping_fragment>\n#include <colorspace_fragment>\n}',
    ],
    ['a.frag', '#include <fog_pars_fragment>\nvoid main() { gl_FragColor = vec4(fogColor, 1); }'],
    [
      'a.frag',
      '#include <common>\n#include <lights_pars_begin>\nvoid main() { gl_FragColor.rgb = pointLights[0].color; }',
    ],
    ['unnamed.glsl', `void main() { ${PLACE} }`],
  ])('passes as %s: %s', async (name, text) => {
    expect(await saidOf({ [name]: text }, THREE)).toEqual([]);
  });

  it.each(Object.keys(ShaderLib))("passes as three's own %s material", async (name) => {
    const { vertexShader, fragmentShader } = ShaderLib[name];
    for (const files of [{ 'a.vert': vertexShader }, { 'a.frag': fragmentShader }])
      expect((await saidOf(files, THREE)).filter((line) => line.includes(' error '))).toEqual([]);
  });

  it('has its errors in its own file', async () => {
    expect(await saidOf({ 'a.vert': `\nvoid main() {\n  ${PLACE.replace('position', 'positon')}\n}` }, THREE)).toEqual([
      'a.vert:3:59 error unknown-name',
    ]);
    const files = { 'a.frag': '#include lib\nvoid main() {}', 'lib.glsl': '\n\nfloat f() { return 1; }' };
    expect(await saidOf(files, THREE)).toEqual(['lib.glsl:3:20 error type-mismatch']);
  });

  it("has an error that comes to light in a chunk at the chunk's #include", async () => {
    const { said, diagnostics } = await open({ 'a.vert': 'void main() {\n#include <project_vertex>\n}' }, THREE);
    expect(said[0]).toBe('a.vert:2:1 error unknown-name');
    expect(diagnostics[0].related[0].file.name).toBe('<project_vertex>');
  });

  it("takes its chunks from the project's own three", async () => {
    const files = {
      'a.frag': '#include <mine>\nvoid main() { gl_FragColor = mine; }',
      'node_modules/three/package.json': '{ "type": "module", "main": "three.js" }',
      'node_modules/three/three.js': "export const ShaderChunk = { mine: 'uniform vec4 mine;' };",
    };
    expect(await saidOf(files, { ...THREE, packages: [] })).toEqual([]);
  });

  it('has an error for a misspelt chunk, and a note for one that the app may add', async () => {
    const { diagnostics } = await open({ 'a.frag': '#include <comon>\nvoid main() {}' }, THREE);
    expect(diagnostics).toMatchObject([{ code: 'invalid-include', help: "did you mean 'common'?" }]);
    const text = '\n#include <my_lighting>\nvoid main() { gl_FragColor = lit(); }';
    expect(await saidOf({ 'a.frag': text }, THREE)).toEqual(['a.frag:2:1 info unchecked']);
  });

  it('says once which macros the host has to define, and checks the rest', async () => {
    const text =
      'uniform float w[TAPS];\nvoid main() {\nfor (int i = 0; i < TAPS; i++) gl_FragColor.x += w[i] * GAIN;\n}';
    const { diagnostics } = await open({ 'a.frag': text }, THREE);
    expect(diagnostics).toMatchObject([{ code: 'unchecked', message: expect.stringContaining('TAPS, GAIN') }]);
    expect(await saidOf({ 'a.frag': text.replace('w[i]', 'v[i]') }, THREE)).toEqual(['a.frag:3:50 error unknown-name']);
  });

  it('has its errors after several such macros', async () => {
    const text = 'const int a = TAPS;\nconst int b = RINGS;\nvoid main() { gl_FragColor = typo; }';
    expect(await saidOf({ 'a.frag': text }, THREE)).toEqual(['a.frag:3:30 error unknown-name']);
  });

  it('has no error for the use of a type that the host defines', async () => {
    const text = 'float f(QUAT q) {\nreturn q.w;\n}\nvoid main() {}';
    expect(await saidOf({ 'a.frag': text }, THREE)).toEqual([expect.stringContaining('info unchecked')]);
  });

  it('checks each arm of its conditionals', async () => {
    const text =
      'void main() {\n#if MODE == 2\ngl_FragColor = one;\n#elif defined(A) && !defined(B)\ngl_FragColor = two;\n#endif\n}';
    expect(await saidOf({ 'a.frag': text }, THREE)).toEqual([
      'a.frag:3:16 warning unknown-name',
      'a.frag:5:16 warning unknown-name',
    ]);
  });

  it('may index samplers in a loop that three.js unrolls', async () => {
    const loop = 'for (int i = 0; i < 2; i++) { gl_FragColor += texture(maps[ i ], vec2(UNROLLED_LOOP_INDEX)); }';
    const text = `uniform sampler2D maps[2];\nvoid main() {\n#pragma unroll_loop_start\n${loop}\n#pragma unroll_loop_end\n}`;
    const { said, compile } = await open({ 'a.frag': text }, THREE);
    expect(said).toEqual([]);
    expect(compile({ minify: true }).code).toContain('#pragma unroll_loop_start\nfor(int i=0;i<2;i++){');
  });

  it('is written as a piece, and translated whole', async () => {
    const files = { 'a.vert': `#include <common>\n#include lib\nvoid main() { ${PLACE} }`, 'lib.glsl': '// A library' };
    const { compile } = await open(files, THREE);
    expect(compile().code).toBe(`#include <common>\n// A library\nvoid main() { ${PLACE} }`);
    expect(compile({ to: 'wgsl' }).reflection.glsl.uniformBlock.uniforms.map(({ name }) => name)).toContain(
      'projectionMatrix',
    );
  });

  it('is not translated with a value that was made up', async () => {
    const { compile } = await open({ 'a.frag': 'void main() { gl_FragColor = vec4(GAIN); }' }, THREE);
    expect(() => compile({ to: 'wgsl' })).toThrow("1:35: 'GAIN' is not declared");
    expect(compile().reflection).toBeUndefined();
  });
});

describe('a piece for Shadertoy', () => {
  const TOY =
    'void mainImage(out vec4 colour, in vec2 at) {\n  colour = texture(iChannel0, at) + texture(iChannel1, iResolution) * iTime;\n}';

  it('may have a cube in a channel, and keeps mainImage', async () => {
    const { said, compile } = await open({ 'a.glsl': TOY }, { preset: 'shadertoy' });
    expect(said).toEqual([]);
    expect(compile({ minify: true }).code).toBe(
      'void mainImage(out vec4 a,vec2 b){a=texture(iChannel0,b)+texture(iChannel1,iResolution)*iTime;}',
    );
  });

  it('keeps the other functions that the site calls', async () => {
    const text = `${TOY}\nvoid mainVR(out vec4 c, vec2 p, vec3 o, vec3 d) {}`;
    expect((await open({ 'a.glsl': text }, { preset: 'shadertoy' })).compile({ minify: true }).code).toContain(
      'mainVR',
    );
  });

  it('has no error for its cube beside a real one', async () => {
    const text = TOY.replace('}', 'colour = typo; }');
    expect(await saidOf({ 'a.glsl': text }, { preset: 'shadertoy' })).toEqual(['a.glsl:3:10 error unknown-name']);
  });

  it('has its errors at their lines', async () => {
    const text = 'void mainImage(out vec4 colour, in vec2 at) {\n  colour = vec4(iTim);\n}';
    expect(await saidOf({ 'a.glsl': text }, { preset: 'shadertoy' })).toEqual(['a.glsl:2:17 error unknown-name']);
  });
});

describe('a prelude', () => {
  it("follows the piece's own #version", async () => {
    const text = '#version 300 es\nout vec4 o;\nvoid main() { o = tint; }';
    const { said, compile } = await open({ 'a.frag': text }, { prelude: 'precision highp float;\nuniform vec4 tint;' });
    expect([said, compile().code]).toEqual([[], text]);
  });

  it('serves WGSL, whose module-scope names then stay', async () => {
    const text = 'fn helper() -> f32 {\n  let doubled = time * 2;\n  return doubled;\n}';
    const settings = { prelude: '@group(0) @binding(0) var<uniform> time: f32;' };
    expect((await open({ 'a.wgsl': text }, settings)).compile({ minify: true }).code).toBe(
      'fn helper()->f32{let a=time*2;return a;}',
    );
    expect(await saidOf({ 'a.wgsl': text.replace('time', 'tim') }, settings)).toEqual([
      'a.wgsl:2:17 error unknown-name',
    ]);
  });
});

it.each([
  ['a.vert', `void main() { ${PLACE} }`, "preset: 'three'"],
  ['a.frag', 'varying vec3 v;\nvoid main() { gl_FragColor.rgb = v; }', "preset: 'three'"],
  ['a.frag', 'void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }', "preset: 'shadertoy'"],
  ['a.vert', '#pragma glslify: f = require(x)\nvoid main() { f(); }', "'preprocess'"],
])('with no preset, %s gets advice: %s', async (name, text, advice) => {
  const { diagnostics, compile } = await open({ [name]: text });
  expect(diagnostics[0].help).toContain(advice);
  expect(compile).toThrow(expect.objectContaining({ diagnostics }));
});

it("a name of an add-on's gets advice, even with the preset", async () => {
  const { diagnostics } = await open({ 'a.frag': 'void main() { gl_FragColor.xy = resolution; }' }, THREE);
  expect(diagnostics[0].help).toContain("'prelude'");
});

it('a plain mistake gets no such advice', async () => {
  expect((await open({ 'a.vert': 'void main() { gl_Position = qqq; }' })).diagnostics[0].help).toBeUndefined();
});
