// Dawn, the WebGPU of Chromium, as the judge of what is valid and of what a shader computes.
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { create, globals } from 'webgpu';

export const DRIVER = process.env.SINTER_VULKAN_DRIVER ?? '/usr/lib/chromium/vk_swiftshader_icd.json';
const { GPUBufferUsage, GPUMapMode } = globals;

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

/**
 * Runs one workgroup on SwiftShader, and returns the `ArrayBuffer` of `@group(0) @binding(0)`. Throws if Dawn objects.
 * `buffers` holds the first contents of bindings 0, 1 and so on, as typed arrays; the shader must use each of them.
 */
export async function runCompute(code, buffers, stage) {
  const [result] = await runComputeEach(code, [buffers], stage);
  return result;
}

/** As `runCompute`, with one pipeline for several sets of buffers. `stage` may give `entryPoint` and `constants`. */
export async function runComputeEach(code, runs, stage) {
  const device = await swiftShaderDevice();
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const size = runs[0][0].byteLength;
  const readback = device.createBuffer({ size: size * runs.length, usage: MAP_READ | COPY_DST });
  const upload = (data) => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const uploaded = runs.map((buffers) => buffers.map(upload));
  try {
    const error = await errorOf(device, () => {
      const module = device.createShaderModule({ code });
      const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, ...stage } });
      const encoder = device.createCommandEncoder();
      uploaded.forEach((buffers, run) => {
        const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
        const pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(1);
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
