// Whole pipelines around one entry point, built from its reflection alone.
import { globals } from 'webgpu';
import { errorOf, nullDevice } from './dawn.js';

const { GPUBufferUsage, GPUTextureUsage } = globals;
const DEPTH_STENCIL = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' };
const KINDS = { f: 'float', h: 'float', i: 'sint', u: 'uint' };

/** How formats spell the kind of a scalar's or vector's components. */
const kindOf = ({ name }) => KINDS[name.replace(/^vec\d/, '')[0]];

const isLocated = ({ locationType }) => locationType === 'location';

function vertexBuffers({ inputs }) {
  const attributes = inputs
    .filter(isLocated)
    .map(({ location, type }) => ({ shaderLocation: location, offset: 0, format: `${kindOf(type)}32` }));
  return attributes.length === 0 ? [] : [{ arrayStride: 4, attributes }];
}

/** A vertex shader that writes what the fragment shader reads. */
function vertexShaderFor({ inputs }) {
  const varyings = inputs.filter(isLocated);
  const members = varyings.map(({ location, type, interpolation, sampling }) => {
    const interpolate = interpolation ? `@interpolate(${[interpolation, sampling].filter(Boolean)})` : '';
    return `@location(${location}) ${interpolate} v${location}: ${type.name},`;
  });
  return `${varyings.some(({ type }) => /^(f16|vec.h)$/.test(type.name)) ? 'enable f16;' : ''}
    struct Out { @builtin(position) position: vec4f, ${members.join(' ')} }
    @vertex fn main() -> Out { return Out(); }`;
}

function colourTargets({ outputs }) {
  const targets = [];
  for (const { location, type } of outputs.filter(isLocated)) targets[location] = { format: `r16${kindOf(type)}` };
  return Array.from(targets, (target) => target ?? null);
}

function pipelineLayout(device, { bindGroupLayouts, immediates }) {
  const groups = [];
  for (const layout of bindGroupLayouts) groups[layout.group] = device.createBindGroupLayout(layout);
  const immediateSize = 4 * Math.ceil((immediates[0]?.size ?? 0) / 4);
  return device.createPipelineLayout({ bindGroupLayouts: Array.from(groups, (group) => group ?? null), immediateSize });
}

export const entryPointsOf = ({ entry }) => Object.values(entry).flat();

/** Overrides without a default are 1, unless `constants` has them. */
function stageOf(module, entry, constants) {
  const required = entry.overrides.filter(({ required }) => required).map(({ id, name }) => [id ?? name, 1]);
  return { module, entryPoint: entry.name, constants: { ...Object.fromEntries(required), ...constants } };
}

/** Creates a pipeline with the reflected layouts. */
export function createPipeline(device, module, entry, constants) {
  const stage = stageOf(module, entry, constants);
  const layout = pipelineLayout(device, entry);
  if (entry.stage === 'compute') return device.createComputePipeline({ layout, compute: stage });
  const stages =
    entry.stage === 'vertex'
      ? { vertex: { ...stage, buffers: vertexBuffers(entry) } }
      : {
          vertex: { module: device.createShaderModule({ code: vertexShaderFor(entry) }) },
          fragment: { ...stage, targets: colourTargets(entry) },
        };
  return device.createRenderPipeline({ layout, depthStencil: DEPTH_STENCIL, ...stages });
}

/** Creates a pipeline from what `link` gives, with the automatic layout. */
export function createLinkedPipeline(device, { vertex, fragment }) {
  const [[first], [last]] = [vertex.reflection.entry.vertex, fragment.reflection.entry.fragment];
  return device.createRenderPipeline({
    layout: 'auto',
    depthStencil: DEPTH_STENCIL,
    vertex: {
      ...stageOf(device.createShaderModule({ code: vertex.code }), first),
      buffers: vertexBuffers(first),
    },
    fragment: {
      ...stageOf(device.createShaderModule({ code: fragment.code }), last),
      targets: colourTargets(last),
    },
  });
}

function textureFor(device, { texture, storageTexture }) {
  const { viewDimension = '2d', multisampled, sampleType } = texture ?? storageTexture ?? {};
  const formats = { depth: 'depth32float', uint: 'rgba8uint', sint: 'rgba8sint' };
  const { STORAGE_BINDING, TEXTURE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
  const made = device.createTexture({
    size: [1, 1, viewDimension.startsWith('cube') ? 6 : 1],
    dimension: /^[13]d$/.test(viewDimension) ? viewDimension : '2d',
    format: storageTexture?.format ?? formats[sampleType] ?? 'rgba8unorm',
    sampleCount: multisampled ? 4 : 1,
    usage: storageTexture ? STORAGE_BINDING : TEXTURE_BINDING | (multisampled ? RENDER_ATTACHMENT : 0),
  });
  return made.createView({ dimension: viewDimension });
}

/** A buffer is no larger than reflection says that it must be. */
function resourceFor(device, layout, size) {
  const { UNIFORM, STORAGE } = GPUBufferUsage;
  if (layout.buffer)
    return { buffer: device.createBuffer({ size: 4 * Math.ceil(size / 4), usage: UNIFORM | STORAGE }) };
  if (layout.sampler) return device.createSampler(layout.sampler.type === 'comparison' ? { compare: 'less' } : {});
  return textureFor(device, layout);
}

function bindAll(device, encoder, pipeline, entries) {
  const resources = entries.flatMap((entry) => entry.resources);
  const layouts = entries.flatMap((entry) => entry.bindGroupLayouts);
  encoder.setPipeline(pipeline);
  for (const group of new Set(layouts.map((layout) => layout.group))) {
    const slots = layouts.filter((layout) => layout.group === group).flatMap((layout) => layout.entries);
    const bound = [...new Map(slots.map((slot) => [slot.binding, slot]))].map(([binding, slot]) => {
      const sizes = resources.filter((r) => r.group === group && r.binding === binding).map(({ size }) => size);
      return { binding, resource: resourceFor(device, slot, Math.max(...sizes)) };
    });
    encoder.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries: bound }));
  }
  const immediateSize = Math.max(0, ...entries.flatMap((entry) => entry.immediates.map(({ size }) => size)));
  if (immediateSize > 0) encoder.setImmediates(0, new Uint32Array(Math.ceil(immediateSize / 4)));
}

/** Records a dispatch or a draw, at which WebGPU checks the bind groups against the pipeline. */
function use(device, pipeline, entries) {
  const last = entries.at(-1);
  if (last.stage === 'compute') {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    bindAll(device, pass, pipeline, entries);
    pass.dispatchWorkgroups(1);
    pass.end();
    return encoder.finish();
  }
  const colorFormats = last.stage === 'fragment' ? colourTargets(last).map((target) => target?.format ?? null) : [];
  const bundle = device.createRenderBundleEncoder({ colorFormats, depthStencilFormat: DEPTH_STENCIL.format });
  bindAll(device, bundle, pipeline, entries);
  bundle.setVertexBuffer(0, device.createBuffer({ size: 16, usage: GPUBufferUsage.VERTEX }));
  bundle.draw(3);
  return bundle.finish();
}

/** The storage formats that WebGPU has only with `texture-formats-tier1`. */
const TIER_1 = /texture_storage_\w+<\s*(rg?(8|16)|rgba16[us]norm|rgb10|rg11)/;

/** WebGPU's name for each feature that the code enables, or needs for a format. */
const featuresIn = (code) => [
  ...(TIER_1.test(code) ? ['texture-formats-tier1'] : []),
  ...[...code.matchAll(/\benable\s+([\w\s,]+);/g)]
    .flatMap(([, names]) => names.match(/\w+/g))
    .map((name) => (name === 'f16' ? 'shader-f16' : name.replaceAll('_', '-'))),
];

/**
 * Why WebGPU would not run the WGSL that `compile` or `link` gave, or null. Each entry point gets a pipeline, bind
 * groups of real resources, and a draw or a dispatch, all from the reflection. The device needs no driver, and has only
 * the features that the code enables and those in `features`. `constants` are the pipeline's, for `compile`'s result.
 */
export async function pipelineError(result, { features = [], constants } = {}) {
  const stages = result.code === undefined ? [result.vertex, result.fragment] : [result];
  const device = await nullDevice([...new Set([...features, ...stages.flatMap(({ code }) => featuresIn(code))])]);
  const entries = stages.flatMap(({ reflection }) => entryPointsOf(reflection));
  return errorOf(device, () => {
    if (stages.length > 1) return use(device, createLinkedPipeline(device, result), entries);
    const module = device.createShaderModule({ code: result.code });
    for (const entry of entries) use(device, createPipeline(device, module, entry, constants), [entry]);
  });
}
