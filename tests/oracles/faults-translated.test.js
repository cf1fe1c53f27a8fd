// Translations of the inputs in tests/faults, from their text and from glslang's SPIR-V, run by Dawn or read by WebGL.
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { globals } from 'webgpu';
import { compile, link } from '../../src/entries';
import { openPage } from '../support/browser.js';
import { runCompute } from '../support/dawn.js';
import { compileFault, fault } from '../support/faults.js';
import { drawFrame } from '../support/frame.js';
import { pipelineError } from '../support/pipelines.js';
import { glslang, spirvAs } from '../support/vulkan/index.js';

const { GPUBufferUsage, GPUTextureUsage } = globals;

const fromSpirv = (name, options) =>
  compile(glslang(fault(name).replace('300 es', '310 es'), name.slice(-4)), {
    from: 'spirv',
    verify: true,
    ...options,
  });

const ROUTES = ['none', 'speed'].flatMap((optimize) => [
  ['GLSL', optimize, (name, more) => compileFault(name, { to: 'wgsl', optimize, ...more })],
  ['SPIR-V', optimize, (name, more) => fromSpirv(name, { to: 'wgsl', optimize, ...more })],
]);

/** What a pixel that nothing was drawn to holds. */
const UNTOUCHED = [-1, -1, -1, -1];

function depthTexture(device, encoder, depthClearValue) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  const view = device.createTexture({ size: [4, 4], format: 'depth32float', usage }).createView();
  const depthStencilAttachment = { view, depthClearValue, depthLoadOp: 'clear', depthStoreOp: 'store' };
  encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment }).end();
  return view;
}

describe.each(ROUTES)('WGSL from %s at %s', (_from, _level, translate) => {
  const numbers = async (name, Numbers, length, options, stage) => [
    ...new Numbers(await runCompute(translate(name, options).code, [new Numbers(length)], stage)),
  ];

  it('waits at a barrier() that follows a memory barrier', async () => {
    expect((await numbers('barrier-dropped.comp', Int32Array, 64)).slice(0, 4)).toEqual([64, 63, 62, 61]);
  });

  it('does not wait at a memory barrier under an if', async () => {
    expect((await numbers('memory-barrier-under-if.comp', Uint32Array, 64)).slice(0, 4)).toEqual([2, 4, 6, 8]);
  });

  it('ends a loop that only a discard in a helper ends', async () => {
    const { colours } = await drawFrame({ fragment: translate('kill-in-helper.frag').code });
    expect(colours[0]).toEqual(Array(8).fill(UNTOUCHED));
  });

  it('keeps a discarded pixel out of a later loop', async () => {
    const { colours } = await drawFrame({ fragment: translate('discard-then-loop.frag').code });
    expect(colours[0].map(([red]) => red)).toEqual([-1, -1, -1, -1, -1, 1, 32 / 64, 22 / 64]);
  });

  it('reads a depth texture both ways, once it is known to have one level', async () => {
    const result = translate('depth-bias-invalid-glsl.frag', { singleLevel: ['depthMap'] });
    expect(await pipelineError(result)).toBeNull();
  });

  it("leaves the triangle's depth where the source only declares its own", async () => {
    const { depths } = await drawFrame({ fragment: translate('frag-depth-never-written.frag').code });
    expect(depths[0]).toBe(0.5);
  });

  it('takes a buffer no larger than its block', async () => {
    const bind = (device) => {
      const buffer = device.createBuffer({ size: 8, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
      device.queue.writeBuffer(buffer, 0, Float32Array.of(0.25, 0.75));
      return [{ buffer }];
    };
    const { colours } = await drawFrame({ fragment: translate('block-padded.frag').code, bind });
    expect(colours[0][0]).toEqual([0.25, 0.75, 0, 1]);
  });

  it('asks only for the access to an image that is used', async () => {
    const result = translate('image-access-read-write.comp');
    expect(result.code).toContain('texture_storage_2d<rgba8unorm, write>');
    expect(await pipelineError(result)).toBeNull();
  });

  it('makes a pipeline though a branch that is not taken divides by a constant of zero', async () => {
    const name = 'spec-constant-pipeline-error.comp';
    expect(await numbers(name, Int32Array, 2)).toEqual([0, 5]);
    expect(await numbers(name, Int32Array, 2, {}, { constants: { 0: 4 } })).toEqual([256, 5]);
  });

  it('sizes the workgroup with the constant that shares its ID', async () => {
    const name = 'override-by-name-shared-id.comp';
    expect(await numbers(name, Uint32Array, 4)).toEqual([4, 0, 0, 0]);
    expect(await numbers(name, Uint32Array, 4, { overrides: { N: 3 } })).toEqual([3, 3, 3, 0]);
    expect(await numbers(name, Uint32Array, 4, {}, { constants: { 0: 2 } })).toEqual([2, 2, 0, 0]);
  });
});

// glslang's module for this is not valid: it passes a depth image for a parameter that is none.
it.each(['none', 'speed'])(
  'keeps the colours of a texture that shares a helper with a shadow map, at %s',
  async (optimize) => {
    const bind = (device, encoder) => {
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const texture = device.createTexture({ size: [4, 4], format: 'rgba8unorm', usage });
      const texels = Uint8Array.from({ length: 64 }, (_, i) => i);
      device.queue.writeTexture({ texture }, texels, { bytesPerRow: 16 }, [4, 4]);
      const samplers = [{}, { compare: 'less-equal' }].map((sampler) => device.createSampler(sampler));
      return [texture.createView(), depthTexture(device, encoder, 0.04), ...samplers];
    };
    const { colours } = await drawFrame({
      fragment: compileFault('colour-texture-becomes-depth.frag', { to: 'wgsl', optimize }).code,
      bind,
    });
    expect(colours[0][0].map(Math.round)).toEqual([20, 21, 22, 1]);
  },
);

it("gives a flat member of a plain struct the first vertex's value", async () => {
  const { code } = compile(spirvAs(fault('flat-member-of-plain-struct.spvasm')), { from: 'spirv', to: 'wgsl' });
  const vertex = `struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(flat) v: vec4f }
@vertex fn main(@location(0) p: vec4f) -> Out { return Out(p, p + 3); }`;
  expect((await drawFrame({ vertex, fragment: code })).colours[0]).toEqual(Array(8).fill([2, 2, 3.5, 4]));
});

describe("Vulkan's varyings meet by location, whatever their names,", () => {
  const linkedTo = (to) => {
    const linked = link({ vertex: fault('by-location.vert'), fragment: fault('by-location.frag') }, { to });
    return { vertex: linked.vertex.code, fragment: linked.fragment.code };
  };

  it('in WebGPU', async () => {
    expect((await drawFrame(linkedTo('wgsl'))).colours[0][0]).toEqual([1, 0.25, 0, 1]);
  });

  it('in WebGL', async () => {
    const { page, close } = await openPage({ '/webgl.js': readFileSync('tests/support/pixels/webgl.js') });
    onTestFinished(close);
    const scene = { size: 1, glsl: linkedTo('glsl'), bindings: [], interfaces: [] };
    // A string, since Vitest rewrites `import()` in a function.
    const webGl = await page.evaluateHandle("import('/webgl.js')");
    expect(await webGl.evaluate(({ drawWithWebGl }, scene) => drawWithWebGl(scene), scene)).toEqual([1, 0.25, 0, 1]);
  });
});

it("maps the depth of OpenGL's GLSL to WebGPU's", async () => {
  const vertex = compileFault('depth-330.vert', { to: 'wgsl' }).code;
  const fragment = '@fragment fn main() -> @location(0) vec4f { return vec4f(1); }';
  expect((await drawFrame({ vertex, fragment, z: -0.5 })).depths[0]).toBe(0.25);
});

it('draws gl_FragColor to every target under GL_EXT_draw_buffers', async () => {
  const { colours } = await drawFrame({ fragment: compileFault('draw-buffers.frag', { to: 'wgsl' }).code, targets: 2 });
  expect(colours.map(([pixel]) => pixel)).toEqual(Array(2).fill([1, 1, 1, 1]));
});

describe.each(['none', 'speed'])('GLSL from SPIR-V at %s', (optimize) => {
  /** glslang reads GLSL ES 3.00 only for OpenGL, and 3.10 is a superset. */
  const accepted = (name) => {
    const { code } = fromSpirv(name, { to: 'glsl', optimize });
    glslang(code.replace('300 es', '310 es'), 'fragment');
    return code;
  };

  it('keeps the bias of a lookup in a depth texture', () => {
    expect(accepted('depth-bias-invalid-glsl.frag')).toMatch(/texture\(\w+, vec2\(0\.375\), 1\.0\)/);
  });

  it('writes no depth where the source only declares it', () => {
    expect(accepted('frag-depth-never-written.frag')).not.toContain('gl_FragDepth');
  });

  it("does not lower the precision of a mediump sampler's coordinates", () => {
    const source = `#version 450
layout(binding = 0) uniform mediump sampler2DArray layers; layout(binding = 1) uniform mediump sampler2D map;
layout(location = 0) in vec4 p; layout(location = 0) out vec4 o;
void main() { o = texture(layers, p.xyz); o += textureProj(map, p.xyw) * p.xyxy / p.w; }`;
    const { code } = compile(glslang(source, 'fragment'), { from: 'spirv', to: 'glsl', optimize });
    expect(code).not.toMatch(/mediump (float|vec[23])/);
  });
});
