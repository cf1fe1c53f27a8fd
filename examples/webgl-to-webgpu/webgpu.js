/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('sinter').Stages<import('sinter').CompileResult>} wgsl
 * @returns {Promise<((time: number) => void) | undefined>} Nothing, if the browser has no WebGPU.
 */
export async function webgpuPainter(canvas, { vertex, fragment }) {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  const context = canvas.getContext('webgpu');
  if (!device || !context) return undefined;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module: device.createShaderModule({ code: vertex.code }) },
    fragment: { module: device.createShaderModule({ code: fragment.code }), targets: [{ format }] },
  });

  // GLSL's loose uniforms have become one buffer. Reflection says where each of them went.
  const block = fragment.reflection.glsl?.uniformBlock;
  if (!block) throw new Error('The shader has no uniforms.');
  const buffer = device.createBuffer({ size: block.size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const bindGroup = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(block.group),
    entries: [{ binding: block.binding, resource: { buffer } }],
  });

  return (time) => {
    /** @type {Record<string, number[]>} */
    const values = {
      time: [time],
      resolution: [canvas.width, canvas.height],
      sinterTargetHeight: [canvas.height],
      sinterFlipSign: [1],
    };
    for (const { name, offset } of block.uniforms)
      device.queue.writeBuffer(buffer, offset, new Float32Array(values[name]));

    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(block.group, bindGroup);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
