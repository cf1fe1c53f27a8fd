// Draws a toy on a canvas, in WebGL 2 as Shadertoy does and in WebGPU through Sinter. Each gives the canvas's pixels.
import { packInputs, shadertoy } from './shadertoy.js';

const [WIDTH, HEIGHT] = [160, 96];
const SIDE = 4;
const INPUTS = {
  iResolution: [WIDTH, HEIGHT, 1],
  iTime: 0.7,
  iTimeDelta: 0.25,
  iFrameRate: 60,
  iSampleRate: 44100,
  iFrame: 7,
  iMouse: [40, 70, 120, -20],
  iDate: [2020, 3, 4, 5],
  iChannelTime: [1, 0.4, 3, 4],
  iChannelResolution: [
    [SIDE, SIDE, 1],
    [SIDE, SIDE, 1],
    [SIDE, SIDE, SIDE],
    [WIDTH, HEIGHT, 1],
  ],
};
const LAYERS = [1, 6, SIDE];
const texels = (layers) => Uint8Array.from({ length: SIDE * SIDE * layers * 4 }, (_, i) => (i * i * 7 + i * 31) % 251);

function pixelsOf(canvas) {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  context.drawImage(canvas, 0, 0);
  return [...context.getImageData(0, 0, WIDTH, HEIGHT).data];
}

const HEADER = `#version 300 es
#define HW_PERFORMANCE 1
precision highp float; precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform vec4 iMouse, iDate;
uniform int iFrame;
uniform highp sampler2D iChannel0, iChannel3;
uniform highp samplerCube iChannel1;
uniform highp sampler3D iChannel2;
out vec4 colour;
`;

export function inWebGl({ common, buffer, image }) {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
  const bytes = [gl.RGBA, gl.UNSIGNED_BYTE];
  const [, , , target] = [gl.TEXTURE_2D, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_3D, gl.TEXTURE_2D].map((kind, unit) => {
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(kind, texture);
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    if (unit === 0) gl.texImage2D(kind, 0, gl.RGBA8, SIDE, SIDE, 0, ...bytes, texels(1));
    for (let face = 0; unit === 1 && face < 6; face++)
      gl.texImage2D(
        gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
        0,
        gl.RGBA8,
        SIDE,
        SIDE,
        0,
        ...bytes,
        texels(6),
        face * SIDE * SIDE * 4,
      );
    if (unit === 2) gl.texImage3D(kind, 0, gl.RGBA8, SIDE, SIDE, SIDE, 0, ...bytes, texels(SIDE));
    if (unit === 3) gl.texStorage2D(kind, 1, gl.RGBA8, WIDTH, HEIGHT);
    return texture;
  });

  function draw(source) {
    const program = gl.createProgram();
    for (const [stage, text] of [
      [
        gl.VERTEX_SHADER,
        '#version 300 es\nvoid main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }',
      ],
      [gl.FRAGMENT_SHADER, `${HEADER}${common}${source}void main() { mainImage(colour, gl_FragCoord.xy); }`],
    ]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    const at = (name) => gl.getUniformLocation(program, name);
    for (const unit of [0, 1, 2, 3]) gl.uniform1i(at(`iChannel${unit}`), unit);
    for (const [name, value] of Object.entries(INPUTS)) {
      const shape = name === 'iFrame' ? '1i' : /Resolution/.test(name) ? '3f' : /Mouse|Date/.test(name) ? '4f' : '1f';
      gl[`uniform${shape}v`](at(name), [value].flat(2));
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  draw(buffer);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  draw(image);
  return pixelsOf(canvas);
}

let device;

export async function inWebGpu({ common, buffer, image }, options) {
  device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope('validation');
  const format = 'rgba8unorm';
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const textures = LAYERS.map((layers, i) => {
    const size = [SIDE, SIDE, layers];
    const texture = device.createTexture({
      size,
      format,
      dimension: i === 2 ? '3d' : '2d',
      usage: TEXTURE_BINDING | COPY_DST,
    });
    device.queue.writeTexture({ texture }, texels(layers), { bytesPerRow: 4 * SIDE, rowsPerImage: SIDE }, size);
    return texture;
  });
  textures.push(device.createTexture({ size: [WIDTH, HEIGHT], format, usage: TEXTURE_BINDING | RENDER_ATTACHMENT }));
  const wrapping = { addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' };
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear', ...wrapping });

  function draw(source, target, texture) {
    const toy = shadertoy(source, { common, channels: ['2d', 'cube', '3d'], target, ...options });
    const pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module: device.createShaderModule({ code: toy.vertex }) },
      fragment: { module: device.createShaderModule({ code: toy.fragment }), targets: [{ format }] },
    });
    const uniforms = device.createBuffer({
      size: toy.uniformBlock.size,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(uniforms, 0, packInputs(toy, INPUTS));
    const entries = [{ binding: toy.uniformBlock.binding, resource: { buffer: uniforms } }];
    for (const { index, dimension, binding, samplerBinding } of toy.channels) {
      entries.push({ binding, resource: textures[index].createView({ dimension }) });
      if (samplerBinding) entries.push({ binding: samplerBinding, resource: sampler });
    }
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = canvas.getContext('webgpu');
  context.configure({ device, format });
  draw(buffer, 'buffer', textures[3]);
  draw(image, 'canvas', context.getCurrentTexture());
  const pixels = pixelsOf(canvas);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  return pixels;
}
