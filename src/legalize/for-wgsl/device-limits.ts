// WebGL and Vulkan let a stage have more than a WebGPU device does by default.
import { Op } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, Kind, TexelFormat } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { TextureType } from '../../ir/types';
import { Inexpressible } from '../rewriter';

const DEFAULT_LIMIT = 16;

export function findExcesses(module: Module): Inexpressible[] {
  const globals = module
    .nodesOf(Op.EntryPoint)
    .flatMap((entryPoint) => module.operands(entryPoint).slice(EntryOperand.FirstGlobal));
  const ofKind = (kind: Kind) =>
    [...new Set(globals)].filter((global) => module.types.get(module.type(global)).kind === kind);
  const counted = [
    ['samplers', ofKind(Kind.Sampler), 'give several the same samplerBinding'],
    ['textures', ofKind(Kind.Texture), 'raise maxSampledTexturesPerShaderStage'],
    [
      'inputs',
      module.nodesOf(Op.Param).filter((param) => module.attributes(param).location !== undefined),
      "pack them, or raise the device's limit",
    ],
  ] as const;
  const tooMany = counted.flatMap(([what, nodes, help]) => {
    const message = `this stage has ${nodes.length} ${what}, and a WebGPU device allows ${DEFAULT_LIMIT} by default`;
    return nodes.length > DEFAULT_LIMIT ? new Inexpressible(module.span(nodes[DEFAULT_LIMIT]), message, help) : [];
  });
  const readWrite = ofKind(Kind.Texture).filter((global) => {
    const { access, format } = module.types.get(module.type(global)) as TextureType;
    return access === Access.ReadWrite && (format < TexelFormat.R32Uint || format > TexelFormat.R32Float);
  });
  const message = 'a WebGPU device cannot both read and write an image of this format by default';
  return [...tooMany, ...readWrite.map((global) => new Inexpressible(module.span(global), message, 'use two images'))];
}
