// Where the legalisers put a shader's resources, inputs and outputs.
import { type Layout, strideOfMatrix } from '../../assembly/shared/layout';
import { Placed } from '../../assembly/shared/placements';
import { columnOf, isMatrix } from '../../assembly/shared/types';
import type { Core, Finding } from '../core/binding';
import { UNPLACED } from '../ir/outline';
import { basicTypeName } from '../ir/type-names';
import type { BindingPoint, GatheredUniform, GlslInterface, PointQuads } from './reflection';

const QUADS: PointQuads = {
  topology: 'triangle-strip',
  cullMode: 'none',
  stepMode: 'instance',
  vertexCount: 4,
  targetSize: 'sinterTargetSize',
};

export function interfaceFrom(placements: Finding[], core: Core): GlslInterface {
  const inputs: GlslInterface['inputs'] = [];
  const outputs: GlslInterface['outputs'] = [];
  const blocks: GlslInterface['blocks'] = [];
  const samplers: GlslInterface['samplers'] = [];
  const dataTextures: GlslInterface['dataTextures'] = [];
  const wordBlocks: string[] = [];
  let uniformBlock: GlslInterface['uniformBlock'];
  const uniforms = placements.filter(({ code }) => code === Placed.Uniform);
  for (const { code, values } of placements) {
    const [first, group, binding, last] = values;
    const name = (): string => core.spelling(first);
    const point = { group: group >>> 0, binding: binding === UNPLACED ? binding : binding >>> 0 };
    const half: BindingPoint = last < 0 ? point : { ...point, element: last };
    if (code === Placed.Input) inputs.push({ name: name(), location: values[1] });
    else if (code === Placed.Output) outputs.push({ name: name(), location: values[1] });
    else if (code === Placed.Block) blocks.push({ name: name(), ...point });
    else if (code === Placed.Words) wordBlocks.push(name());
    else if (code === Placed.DataTexture) dataTextures.push({ name: name(), ...point });
    else if (code === Placed.Texture) samplers.push({ name: name(), texture: half });
    else if (code === Placed.Sampler) samplers.push({ name: name(), sampler: half });
    else if (code === Placed.PairedSampler) samplers[samplers.length - 1].sampler = half;
    else if (code === Placed.UniformBlock)
      uniformBlock = { ...point, size: first, uniforms: uniforms.map((each) => uniformOf(each, last, core)) };
  }
  const points = placements.some(({ code }) => code === Placed.Points) && { points: { ...QUADS } };
  return {
    blocks,
    ...(wordBlocks.length > 0 && { wordBlocks }),
    samplers,
    ...(uniformBlock && { uniformBlock }),
    dataTextures,
    inputs,
    outputs,
    ...points,
  };
}

function uniformOf({ values }: Finding, layout: Layout, core: Core): GatheredUniform {
  const [name, type, offset, count, arrayStride] = values;
  return {
    name: core.spelling(name),
    type: basicTypeName(type),
    offset,
    ...(isMatrix(type) && { matrixStride: strideOfMatrix(columnOf(type), layout) }),
    ...(count > 0 && { count, arrayStride }),
  };
}
