// One triangle drawn by Dawn on SwiftShader, with its depth and several colour targets.
import { globals } from 'webgpu';
import { errorOf, swiftShaderDevice } from './dawn.js';

const { GPUBufferUsage, GPUMapMode, GPUTextureUsage } = globals;
const SIZE = 8;
const ROW_BYTES = 256;

const PASS_THROUGH = '@vertex fn main(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }';

/**
 * Covers 8 by 8 pixels with a triangle whose corners, at location 0, have the depth `z`. Gives the first row of each of
 * the `targets`, as RGBA pixels that start as -1, and of the depth buffer, which starts as 1. `bind` is given the device
 * and an encoder, and returns the resources of group 0.
 */
export async function drawFrame({ vertex = PASS_THROUGH, fragment, z = 0.5, targets = 1, bind }) {
  const device = await swiftShaderDevice();
  const formats = [...Array(targets).fill('rgba32float'), 'depth32float'];
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const textures = formats.map((format) => device.createTexture({ size: [SIZE, SIZE], format, usage }));
  const views = textures.map((texture) => texture.createView());
  const corners = device.createBuffer({ size: 48, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(corners, 0, Float32Array.of(-1, -1, z, 1, 3, -1, z, 1, -1, 3, z, 1));
  const buffer = device.createBuffer({
    size: ROW_BYTES * SIZE * formats.length,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const error = await errorOf(device, () => {
    const pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: {
        module: device.createShaderModule({ code: vertex }),
        buffers: [{ arrayStride: 16, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x4' }] }],
      },
      fragment: {
        module: device.createShaderModule({ code: fragment }),
        targets: formats.slice(0, -1).map((format) => ({ format })),
      },
      depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' },
    });
    const encoder = device.createCommandEncoder();
    const entries = bind?.(device, encoder).map((resource, binding) => ({ binding, resource }));
    const pass = encoder.beginRenderPass({
      colorAttachments: views
        .slice(0, -1)
        .map((view) => ({ view, clearValue: [-1, -1, -1, -1], loadOp: 'clear', storeOp: 'store' })),
      depthStencilAttachment: { view: views.at(-1), depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: 'store' },
    });
    pass.setPipeline(pipeline);
    if (entries) pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setVertexBuffer(0, corners);
    pass.draw(3);
    pass.end();
    for (const [i, texture] of textures.entries()) {
      const destination = { buffer, offset: i * SIZE * ROW_BYTES, bytesPerRow: ROW_BYTES };
      encoder.copyTextureToBuffer({ texture }, destination, [SIZE, SIZE]);
    }
    device.queue.submit([encoder.finish()]);
  });
  if (error) throw new Error(error);
  await buffer.mapAsync(GPUMapMode.READ);
  const floats = new Float32Array(buffer.getMappedRange());
  const firstRow = (i, lanes) => [...floats.subarray((i * SIZE * ROW_BYTES) / 4).subarray(0, lanes * SIZE)];
  const pixels = (row) => Array.from({ length: SIZE }, (_, x) => row.slice(4 * x, 4 * x + 4));
  return { colours: Array.from({ length: targets }, (_, i) => pixels(firstRow(i, 4))), depths: firstRow(targets, 1) };
}
