// The test decides where the writer comes from.
import { writeScene } from '#writers';
import fragmentCode from './spots.wgsl';

const striped = new URLSearchParams(location.search).has('striped');

const wgsl = String.raw;
const CORNERS = 3;
const vertexCode = wgsl`
  struct Varyings { @builtin(position) clip: vec4f, @location(0) place: vec2f }
  ${String(striped ? 'const zoom = 1.5;' : 'const zoom = 1.0;')}
  // One triangle covers the canvas.
  @vertex fn cover(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = array<vec2f, ${CORNERS}>(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index];
    return Varyings(vec4(corner, 0, 1), corner * zoom);
  }`;

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const context = document.querySelector('canvas').getContext('webgpu');
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module: device.createShaderModule({ code: vertexCode }) },
  fragment: {
    module: device.createShaderModule({ code: fragmentCode }),
    constants: { striped },
    targets: [{ format }],
  },
});

const bytes = writeScene({
  turn: new Float32Array([0.75, 0.5, 0, 0, -0.5, 0.75, 0, 0, 0.125, 0, 1, 0]),
  spots: [
    { centre: [0.25, 0], colour: [1, 0.25, 0], radius: 0.5 },
    { centre: [-0.25, 0.25], colour: [0, 0.5, 1], radius: 0.375 },
  ],
});
const buffer = device.createBuffer({ size: bytes.byteLength, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST });
device.queue.writeBuffer(buffer, 0, bytes);

const encoder = device.createCommandEncoder();
const view = context.getCurrentTexture().createView();
const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
pass.setPipeline(pipeline);
const entries = [{ binding: 0, resource: { buffer } }];
pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
pass.draw(CORNERS);
pass.end();
device.queue.submit([encoder.finish()]);
await device.queue.onSubmittedWorkDone();
document.querySelector('p').textContent = `Drawn by ${vertexCode.length + fragmentCode.length} characters of WGSL.`;
