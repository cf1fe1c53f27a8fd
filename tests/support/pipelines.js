// Whole pipelines around one entry point, built from its reflection alone.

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

/** Creates a pipeline with the reflected layouts. Overrides without a default are 1. */
export function createPipeline(device, module, entry) {
  const required = entry.overrides.filter(({ required }) => required);
  const constants = Object.fromEntries(required.map(({ id, name }) => [id ?? name, 1]));
  const stage = { module, entryPoint: entry.name, constants };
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
  return device.createRenderPipeline({
    layout: 'auto',
    depthStencil: DEPTH_STENCIL,
    vertex: {
      module: device.createShaderModule({ code: vertex.code }),
      buffers: vertexBuffers(vertex.reflection.entry.vertex[0]),
    },
    fragment: {
      module: device.createShaderModule({ code: fragment.code }),
      targets: colourTargets(fragment.reflection.entry.fragment[0]),
    },
  });
}
