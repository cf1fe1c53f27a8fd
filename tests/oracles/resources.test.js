// Buffers, textures and samplers that change their form on the way, run by Dawn or drawn by WebGL.
import { beforeAll, describe, expect, it } from 'vitest';
import { compile } from '../../src/entries';
import { openPage } from '../support/browser.js';
import { runCompute } from '../support/dawn.js';
import { compileFault, fault, LEVELS } from '../support/faults.js';
import { glslang } from '../support/vulkan/index.js';

/** Runs in the page. Each byte of the 4x4 texture is its own index, and so is each float of the uniform block. */
function draw(fragment) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  const vertex = '#version 300 es\nvoid main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.; }';
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, i) => {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, [vertex, fragment][i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  gl.useProgram(program);

  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, 1, 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  const target = gl.getParameter(gl.RENDERBUFFER_BINDING);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);

  const indices = [...Array(64).keys()];
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(indices));
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.from(indices), gl.STATIC_DRAW);

  gl.drawArrays(gl.POINTS, 0, 1);
  const pixel = new Float32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
  const error = gl.getError();
  if (error) throw new Error(`WebGL error 0x${error.toString(16)}: ${gl.getProgramInfoLog(program)}`);
  gl.getExtension('WEBGL_lose_context').loseContext();
  return [...pixel].map(Math.round);
}

let page;

beforeAll(async () => {
  const opened = await openPage({});
  page = opened.page;
  return opened.close;
});

describe.each(LEVELS)('at %s', (optimize) => {
  const fromSpirv = (source, stage, to) =>
    compile(glslang(source, stage), { from: 'spirv', to, optimize, verify: true }).code;

  it('samples a separate texture in WebGL', async () => {
    const name = 'separate-sampler-to-glsl.frag';
    for (const code of [compileFault(name, { to: 'glsl', optimize }).code, fromSpirv(fault(name), 'frag', 'glsl')])
      expect(await page.evaluate(draw, code)).toEqual([20, 21, 22, 23]);
  });

  it('adds atomically to the components of a vector in WebGPU', async () => {
    const name = 'atomic-vector-component.comp';
    for (const code of [compileFault(name, { to: 'wgsl', optimize }).code, fromSpirv(fault(name), 'comp', 'wgsl')]) {
      const result = await runCompute(code, [new Int32Array(4), Int32Array.of(9, 9, 9, 9)]);
      expect([...new Int32Array(result)]).toEqual([4, 6, 0, 0]);
    }
  });

  it('keeps the offsets around vectors that become atomics', async () => {
    const source = `#version 450
layout(local_size_x = 1) in; struct S { int a; ivec3 v[2]; int b; };
layout(std430, binding = 0) buffer B { int first; S s; ivec2 last; };
void main() { atomicAdd(s.v[1][first + 2], 7); s.v[0] = s.v[1] + 1; s.b = 3; atomicMax(last.y, 5); }`;
    const { code } = compile(source, { from: 'glsl', stage: 'compute', to: 'wgsl', optimize, verify: true });
    const words = new Int32Array(await runCompute(code, [new Int32Array(24)]));
    expect({ ...[...words] }).toEqual({ ...Array(24).fill(0), 8: 1, 9: 1, 10: 8, 14: 7, 16: 3, 21: 5 });
  });

  it.each([
    ['layout(row_major) mat3x2 m; float w[2];', 'u.m[i], u.w[i], 0', [1, 5, 12, 0]],
    ['layout(row_major) mat3x2 m; mat2 n;', 'u.m[i + 1], u.n[i]', [2, 6, 12, 13]],
    ['layout(offset = 24) vec2 v; float w[2];', 'u.v, u.w[i], u.v[i]', [6, 7, 12, 7]],
  ])("finds the bytes of SPIR-V's block { %s } in WebGL", async (members, colour, expected) => {
    const source = `#version 450
layout(binding = 0) uniform B { ${members} } u; layout(location = 0) out vec4 o;
void main() { int i = int(gl_FragCoord.x) + 1; o = vec4(${colour}); }`;
    expect(await page.evaluate(draw, fromSpirv(source, 'frag', 'glsl'))).toEqual(expected);
  });
});
