// Dawn, the WebGPU of Chromium, as the judge of what is valid and of what a shader computes.
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { create, globals } from 'webgpu';

export const DRIVER = process.env.SINTER_VULKAN_DRIVER ?? '/usr/lib/chromium/vk_swiftshader_icd.json';
const { GPUBufferUsage, GPUMapMode, GPUTextureUsage } = globals;
const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;

// Node crashes if an instance is collected while its device lives.
const instances = [];
const validators = new Map();
let runner;

/** A device with the adapter's highest limits, and with every feature unless they are listed. */
async function openDevice(flags, features) {
  const gpu = create(flags);
  instances.push(gpu);
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error(`Dawn found no adapter with ${flags.join(' ')}`);
  const requiredLimits = {};
  for (const name in adapter.limits) {
    if (typeof adapter.limits[name] === 'number') requiredLimits[name] = adapter.limits[name];
  }
  return adapter.requestDevice({ requiredFeatures: features ?? [...adapter.features], requiredLimits });
}

/** Validates everything and runs nothing. It needs no driver. */
export function nullDevice(features) {
  const key = features?.join();
  if (!validators.has(key)) validators.set(key, openDevice(['backend=null'], features));
  return validators.get(key);
}

/** Runs shaders on the CPU, with Debian's libvulkan1 and the driver from its chromium or in SINTER_VULKAN_DRIVER. */
export function swiftShaderDevice() {
  if (!existsSync(DRIVER)) throw new Error(`${DRIVER} is missing: install chromium or set SINTER_VULKAN_DRIVER`);
  process.env.VK_ICD_FILENAMES = DRIVER;
  process.env.XDG_RUNTIME_DIR ??= tmpdir();
  runner ??= openDevice(['backend=vulkan']);
  return runner;
}

/** The message of the first validation error that `action` causes, or null. */
export async function errorOf(device, action) {
  device.pushErrorScope('validation');
  action();
  return (await device.popErrorScope())?.message ?? null;
}

/** Why Dawn refuses the WGSL module, or null if it accepts it. */
export async function dawnError(code) {
  const device = await nullDevice();
  return errorOf(device, () => device.createShaderModule({ code }));
}

function upload(device, data) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/**
 * Runs one workgroup on SwiftShader, and returns the `ArrayBuffer` of `@group(0) @binding(0)`. Throws if Dawn objects.
 * `buffers` holds the first contents of bindings 0, 1 and so on, as typed arrays; the shader must use each that is not
 * a hole.
 */
export async function runCompute(code, buffers, stage) {
  const [result] = await runComputeEach(code, [buffers], stage);
  return result;
}

/** As `runCompute`, with one pipeline for several sets of buffers. It takes `entryPoint`, `constants` and `workgroups`. */
export async function runComputeEach(code, runs, { workgroups = [1], ...stage } = {}) {
  const device = await swiftShaderDevice();
  const size = runs[0][0].byteLength;
  const readback = device.createBuffer({ size: size * runs.length, usage: MAP_READ | COPY_DST });
  const uploaded = runs.map((buffers) => buffers.map((data) => upload(device, data)));
  try {
    const error = await errorOf(device, () => {
      const module = device.createShaderModule({ code });
      const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, ...stage } });
      const encoder = device.createCommandEncoder();
      uploaded.forEach((buffers, run) => {
        const entries = buffers.flatMap((buffer, binding) => ({ binding, resource: { buffer } }));
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(...workgroups);
        pass.end();
        encoder.copyBufferToBuffer(buffers[0], 0, readback, run * size, size);
      });
      device.queue.submit([encoder.finish()]);
    });
    if (error) throw new Error(error);
    await readback.mapAsync(GPUMapMode.READ);
    const bytes = readback.getMappedRange();
    return runs.map((_, run) => bytes.slice(run * size, (run + 1) * size));
  } finally {
    for (const buffer of [readback, ...uploaded.flat()]) buffer.destroy();
  }
}

const COVERING_TRIANGLE = `@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(select(vec2f(-1), vec2f(3), vec2(i == 1, i == 2)), 0, 1);
}`;
const ROW_BYTES = 256;

/**
 * Covers a square target, at most 16 wide, with a fragment shader on SwiftShader, once for each set of buffers in group
 * 0. Gives each picture as RGBA floats, from the first row in memory. Throws if Dawn objects.
 */
export async function drawEach(code, runs, size) {
  const device = await swiftShaderDevice();
  const format = 'rgba32float';
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [size, size], format, usage });
  const buffer = device.createBuffer({ size: ROW_BYTES * size * runs.length, usage: MAP_READ | COPY_DST });
  const uploaded = runs.map((buffers) => buffers.map((data) => upload(device, data)));
  try {
    const error = await errorOf(device, () => {
      const pipeline = device.createRenderPipeline({
        layout: 'auto',
        vertex: { module: device.createShaderModule({ code: COVERING_TRIANGLE }) },
        fragment: { module: device.createShaderModule({ code }), targets: [{ format }] },
      });
      const encoder = device.createCommandEncoder();
      uploaded.forEach((buffers, run) => {
        const entries = buffers.flatMap((buffer, binding) => ({ binding, resource: { buffer } }));
        const colorAttachments = [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }];
        const pass = encoder.beginRenderPass({ colorAttachments });
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.draw(3);
        pass.end();
        const destination = { buffer, offset: run * size * ROW_BYTES, bytesPerRow: ROW_BYTES };
        encoder.copyTextureToBuffer({ texture }, destination, [size, size]);
      });
      device.queue.submit([encoder.finish()]);
    });
    if (error) throw new Error(error);
    await buffer.mapAsync(GPUMapMode.READ);
    const bytes = buffer.getMappedRange();
    const row = (index) => [...new Float32Array(bytes, index * ROW_BYTES, 4 * size)];
    return runs.map((_, run) => Float32Array.from(Array.from({ length: size }, (_, y) => row(run * size + y)).flat()));
  } finally {
    for (const made of [texture, buffer, ...uploaded.flat()]) made.destroy();
  }
}
