// Runs in the page: draws a scene with WebGPU, and gives its pixels from the first row in memory.
const CORNERS = [-1, -1, 3, -1, -1, 3];
let device;

function bufferOf(data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

function textureOf({ layout, width, layers, texels }, encoder) {
  const { sampleType, viewDimension } = layout.texture;
  const format = { depth: 'depth32float', uint: 'rgba8uint', sint: 'rgba8sint' }[sampleType] ?? 'rgba8unorm';
  const size = [width, width, layers];
  const usage =
    GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage[sampleType === 'depth' ? 'RENDER_ATTACHMENT' : 'COPY_DST'];
  const texture = device.createTexture({ size, format, usage, dimension: viewDimension === '3d' ? '3d' : '2d' });
  if (sampleType !== 'depth')
    device.queue.writeTexture(
      { texture },
      new Uint8Array(texels),
      { bytesPerRow: width * 4, rowsPerImage: width },
      size,
    );
  for (let layer = 0; sampleType === 'depth' && layer < layers; layer++) {
    const view = texture.createView({ dimension: '2d', baseArrayLayer: layer });
    const depthStencilAttachment = { view, depthClearValue: 0.5, depthLoadOp: 'clear', depthStoreOp: 'store' };
    encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment }).end();
  }
  return texture.createView({ dimension: viewDimension });
}

function resourceOf(binding, encoder) {
  const { buffer, sampler } = binding.layout;
  if (buffer)
    return { buffer: bufferOf(new Uint32Array(binding.words), GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE) };
  if (!sampler) return textureOf(binding, encoder);
  const filter = sampler.type === 'filtering' ? 'linear' : 'nearest';
  return device.createSampler({
    minFilter: filter,
    magFilter: filter,
    ...(sampler.type === 'comparison' && { compare: 'less-equal' }),
  });
}

export async function drawWithWebGpu({ size, wgsl, layouts, bindings }) {
  if (!device) {
    const adapter = await navigator.gpu.requestAdapter();
    const raised = ['maxSampledTexturesPerShaderStage', 'maxSamplersPerShaderStage', 'maxUniformBuffersPerShaderStage'];
    device = await adapter.requestDevice({
      requiredFeatures: [...adapter.features],
      requiredLimits: Object.fromEntries(raised.map((name) => [name, adapter.limits[name]])),
    });
  }
  device.pushErrorScope('validation');
  const groups = Array.from({ length: Math.max(-1, ...layouts.map(({ group }) => group)) + 1 }, (_, index) =>
    device.createBindGroupLayout(layouts.find(({ group }) => group === index) ?? { entries: [] }),
  );
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: groups }),
    vertex: {
      module: device.createShaderModule({ code: wgsl.vertex }),
      buffers: [{ arrayStride: 8, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x2' }] }],
    },
    fragment: { module: device.createShaderModule({ code: wgsl.fragment }), targets: [{ format: 'rgba32float' }] },
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' },
    // One side's Y is flipped, and so its winding.
    primitive: { frontFace: 'cw' },
  });
  const encoder = device.createCommandEncoder();
  const bindGroups = groups.map((layout, index) => {
    const own = bindings.filter(({ group }) => group === index);
    return device.createBindGroup({
      layout,
      entries: own.map((binding) => ({ binding: binding.layout.binding, resource: resourceOf(binding, encoder) })),
    });
  });
  const target = device.createTexture({
    size: [size, size],
    format: 'rgba32float',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const depth = device.createTexture({
    size: [size, size],
    format: 'depth32float',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const pass = encoder.beginRenderPass({
    depthStencilAttachment: {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
    },
    colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  for (const [index, group] of bindGroups.entries()) pass.setBindGroup(index, group);
  pass.setVertexBuffer(0, bufferOf(new Float32Array(CORNERS), GPUBufferUsage.VERTEX));
  pass.draw(3);
  pass.end();
  const readback = device.createBuffer({ size: 256 * size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  encoder.copyTextureToBuffer({ texture: target }, { buffer: readback, bytesPerRow: 256 }, [size, size]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await readback.mapAsync(GPUMapMode.READ);
  const floats = new Float32Array(readback.getMappedRange());
  return Array.from({ length: size }, (_, row) => [...floats.subarray(row * 64, row * 64 + size * 4)]).flat();
}
