// Runs a scene on Dawn, as a host would that has only the reflection and docs/vulkan-to-webgpu.md.
import { globals } from 'webgpu';
import { errorOf, swiftShaderDevice } from '../dawn.js';
import { FORMATS } from '../vulkan/formats.js';

const { GPUBufferUsage: Buffers, GPUTextureUsage: Textures, GPUMapMode } = globals;
const [ELEMENT_STEP, SAMPLER_STEP, PUSHED_BINDING] = [30, 500, 999];
const ROW_BYTES = 1024;
const USAGES = {
  image: Textures.STORAGE_BINDING,
  colour: Textures.RENDER_ATTACHMENT,
  depth: Textures.RENDER_ATTACHMENT,
};

export const isOutput = ({ role }) => role === 'storage' || role in USAGES;

const isAt = (point, group, binding) => point?.group === group && point.binding === binding;

/** The index of the slot that a binding of the WGSL stands for. */
function slotAt(scene, { samplers }, group, binding, isSampler) {
  const found = scene.slots.findIndex((slot) => {
    const step = isSampler && slot.role !== 'sampler' ? SAMPLER_STEP : 0;
    return slot.set === group && slot.binding + ELEMENT_STEP * slot.element + step === binding;
  });
  if (found >= 0 || scene.stages.length === 2) return found;
  // In a compute shader these take the lowest free binding, and are found by name.
  const { name, texture } = samplers.find((each) => isAt(each[isSampler ? 'sampler' : 'texture'], group, binding));
  if (isSampler && texture) return slotAt(scene, { samplers }, group, texture.binding);
  const [, array, element] = /(.*)\[(\d+)\]$/.exec(name);
  const first = samplers.find((each) => each.name === `${array}[0]`);
  return slotAt(scene, { samplers }, group, (first.texture ?? first.sampler).binding, isSampler) + Number(element);
}

/** The numbers that a translation asks its host for. */
const hostValuesOf = ({ draw = [], extent }) => ({
  sinterBaseVertex: Int32Array.of(draw[2]),
  sinterBaseInstance: Int32Array.of(draw[3]),
  sinterTargetSize: Float32Array.from(extent.slice(0, 2)),
});

class Run {
  made = [];

  constructor(device, scene, { pushed, contents }) {
    Object.assign(this, { device, scene, pushed });
    this.resources = scene.slots.map((slot, i) =>
      slot.format ? this.texture(slot, contents[i]) : this.buffer(contents[i]),
    );
  }

  buffer(data, usage = Buffers.UNIFORM | Buffers.STORAGE | Buffers.VERTEX | Buffers.COPY_SRC) {
    const buffer = this.device.createBuffer({ size: data.byteLength, usage: usage | Buffers.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, data);
    this.made.push(buffer);
    return buffer;
  }

  texture({ role, format, view, size, levels }, data) {
    const usage = (USAGES[role] ?? Textures.TEXTURE_BINDING) | Textures.COPY_SRC | Textures.COPY_DST;
    const dimension = view === '3d' ? view : '2d';
    const texture = this.device.createTexture({ size, format, usage, dimension, mipLevelCount: levels });
    for (let mipLevel = 0, offset = 0; mipLevel < levels && role !== 'depth'; mipLevel++) {
      const [width, height, layers] = size.map((side, axis) => (axis < 2 || view === '3d' ? side >> mipLevel : side));
      const layout = { offset, bytesPerRow: width * FORMATS[format].bytes, rowsPerImage: height };
      this.device.queue.writeTexture({ texture, mipLevel }, data, layout, [width, height, layers]);
      offset += layout.bytesPerRow * height * layers;
    }
    this.made.push(texture);
    return texture;
  }

  /** What goes to an entry of a bind group. `glsl` is the reflection's, of a stage that uses it. */
  resourceFor(glsl, group, { binding, sampler }) {
    if (isAt(glsl.uniformBlock, group, binding)) {
      const bytes = new Uint8Array(glsl.uniformBlock.size);
      const values = hostValuesOf(this.scene);
      for (const { name, offset } of glsl.uniformBlock.uniforms) bytes.set(new Uint8Array(values[name].buffer), offset);
      return { buffer: this.buffer(bytes) };
    }
    if (binding === PUSHED_BINDING) return { buffer: this.buffer(this.pushed) };
    const index = slotAt(this.scene, glsl, group, binding, sampler);
    if (index < 0) throw new Error(`binding ${binding} of group ${group} is not where the docs say`);
    const { view, filter, addressMode, compares } = this.scene.slots[index];
    if (!sampler)
      return view ? this.resources[index].createView({ dimension: view }) : { buffer: this.resources[index] };
    return this.device.createSampler({
      ...{ minFilter: filter, magFilter: filter, mipmapFilter: filter },
      ...{ addressModeU: addressMode, addressModeV: addressMode, addressModeW: addressMode },
      ...(compares && { compare: 'less' }),
    });
  }

  beginDrawing(encoder) {
    const descriptor = { colorAttachments: [] };
    this.scene.slots.forEach(({ role, attachment }, i) => {
      const view = role in USAGES && this.resources[i].createView();
      if (role === 'colour') descriptor.colorAttachments[attachment] = { view, loadOp: 'load', storeOp: 'store' };
      if (role === 'depth') descriptor.depthStencilAttachment = { view, depthLoadOp: 'load', depthStoreOp: 'store' };
    });
    const pass = encoder.beginRenderPass({ ...descriptor, colorAttachments: dense(descriptor.colorAttachments) });
    pass.setVertexBuffer(0, this.resources[this.scene.slots.findIndex(({ role }) => role === 'vertices')]);
    return pass;
  }

  submit({ pipeline, layouts, immediateSize, glslAt, points }) {
    const { device, scene } = this;
    const encoder = device.createCommandEncoder();
    const pass = scene.draw ? this.beginDrawing(encoder) : encoder.beginComputePass();
    pass.setPipeline(pipeline);
    for (const { group, entries } of layouts) {
      const bound = entries.map((entry) => ({
        binding: entry.binding,
        resource: this.resourceFor(glslAt(group, entry.binding), group, entry),
      }));
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries: bound }));
    }
    if (immediateSize > 0) pass.setImmediates(0, this.pushed.slice(0, immediateSize / 4));
    if (points) {
      const [count, instances, first, firstInstance] = scene.draw;
      for (let i = 0; i < instances; i++)
        pass.draw(points.vertexCount, count, points.vertexCount * (firstInstance + i), first);
    } else if (scene.draw) pass.draw(...scene.draw);
    else pass.dispatchWorkgroups(...scene.extent);
    pass.end();
    this.copies = scene.slots.map((slot, i) => isOutput(slot) && this.copy(encoder, slot, this.resources[i]));
    device.queue.submit([encoder.finish()]);
  }

  copy(encoder, { size }, resource) {
    const buffer = this.buffer(new Uint8Array(size ? ROW_BYTES * size[1] * size[2] : resource.size), Buffers.MAP_READ);
    if (size)
      encoder.copyTextureToBuffer(
        { texture: resource },
        { buffer, bytesPerRow: ROW_BYTES, rowsPerImage: size[1] },
        size,
      );
    else encoder.copyBufferToBuffer(resource, 0, buffer, 0, resource.size);
    return buffer;
  }

  async read({ size, format }, copy) {
    await copy.mapAsync(GPUMapMode.READ);
    const bytes = copy.getMappedRange();
    if (!size) return new Uint8Array(bytes).slice();
    const rowBytes = size[0] * FORMATS[format].bytes;
    const rows = new Uint8Array(rowBytes * size[1] * size[2]);
    for (let y = 0; y < size[1] * size[2]; y++) rows.set(new Uint8Array(bytes, y * ROW_BYTES, rowBytes), y * rowBytes);
    return rows;
  }
}

const dense = (items) => Array.from(items, (item) => item ?? null);

function pipelineOf(device, scene, results, mergeLayouts) {
  const entries = results.map(({ reflection }, i) => reflection.entry[scene.stages[i].stage][0]);
  const layouts = mergeLayouts(...entries);
  const immediateSize = Math.max(0, ...entries.flatMap(({ immediates }) => immediates.map(({ size }) => size)));
  const groups = [];
  for (const layout of layouts) groups[layout.group] = device.createBindGroupLayout(layout);
  const layout = device.createPipelineLayout({ bindGroupLayouts: dense(groups), immediateSize });
  const values = hostValuesOf(scene);
  const [first, fragment] = entries.map(({ name, overrides }, i) => {
    const given = overrides.map(({ id, name }) => [id ?? name, scene.constants?.[id] ?? values[name]?.[0]]);
    const constants = Object.fromEntries(given.filter(([, value]) => value !== undefined));
    return { module: device.createShaderModule({ code: results[i].code }), entryPoint: name, constants };
  });
  const glslAt = (...point) =>
    results[entries.findIndex(({ resources }) => resources.some((each) => isAt(each, ...point)))].reflection.glsl;
  const { points } = results[0].reflection.glsl;
  const known = { layouts, immediateSize, glslAt, points };
  if (!fragment) return { ...known, pipeline: device.createComputePipeline({ layout, compute: first }) };

  const targets = [];
  for (const { role, attachment, format } of scene.slots) if (role === 'colour') targets[attachment] = { format };
  const attributes = scene.attributes.map(({ location, offset, number }) => ({
    shaderLocation: location,
    offset,
    format: `${number}32x4`,
  }));
  const pipeline = device.createRenderPipeline({
    layout,
    vertex: { ...first, buffers: [{ arrayStride: scene.stride, stepMode: points?.stepMode, attributes }] },
    fragment: { ...fragment, targets: dense(targets) },
    primitive: { topology: points?.topology ?? scene.topology, cullMode: points?.cullMode, unclippedDepth: true },
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' },
  });
  return { ...known, pipeline };
}

/** `results` are Sinter's, one for each stage. Gives the bytes of each output slot after each run, or Dawn's objection. */
export async function runOnDawn(scene, results, mergeLayouts) {
  const device = await swiftShaderDevice();
  const runs = [];
  try {
    const error = await errorOf(device, () => {
      const pipeline = pipelineOf(device, scene, results, mergeLayouts);
      for (const run of scene.runs) runs.push(new Run(device, scene, run));
      for (const run of runs) run.submit(pipeline);
    });
    if (error) return { error };
    const read = (run) => Promise.all(run.copies.map((copy, i) => copy && run.read(scene.slots[i], copy)));
    return { outputs: await Promise.all(runs.map(read)) };
  } finally {
    for (const made of runs.flatMap((run) => run.made)) made.destroy();
  }
}
