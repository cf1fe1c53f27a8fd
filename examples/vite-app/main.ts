import code, { bindings, sizeOfDisc, writeDisc } from './disc.wgsl';

async function draw(canvas: HTMLCanvasElement): Promise<string> {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  const context = canvas.getContext('webgpu');
  if (!device || !context) return 'This browser has no WebGPU.';
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });

  const { group, binding } = bindings.disc;
  const buffer = device.createBuffer({ size: sizeOfDisc(), usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  // The plugin has written disc.wgsl.d.ts, so TypeScript knows these members and their lengths.
  device.queue.writeBuffer(buffer, 0, writeDisc({ radius: 0.8, colour: [1, 0.4, 0] }));
  const entries = [{ binding, resource: { buffer } }];

  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries }));
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return `Drawn by ${code.length} characters of WGSL.`;
}

const [canvas] = document.querySelectorAll('canvas');
const [caption] = document.querySelectorAll('p');
caption.textContent = await draw(canvas);
