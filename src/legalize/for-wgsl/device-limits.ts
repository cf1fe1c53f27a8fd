// WebGL and Vulkan let a stage have more than a WebGPU device does by default.
import { Op } from '../../../assembly/shared/ops';
import { EntryOperand } from '../../../assembly/shared/stream';
import { Access, Kind, Space, TexelFormat, TextureFlag } from '../../../assembly/shared/types';
import type { Module } from '../../ir/module';
import type { NodeId } from '../../ir/node';
import { Inexpressible } from '../rewriter';

const DEFAULT_LIMIT = 16;
const MAX_IMMEDIATE_SIZE = 64;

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
  return [...tooMany, ...[...new Set(globals)].flatMap((global) => excessOf(module, global) ?? [])];
}

function excessOf(module: Module, global: NodeId): Inexpressible | undefined {
  const info = module.types.get(module.type(global));
  const excess = (what: string, help: string) =>
    new Inexpressible(module.span(global), `by default, a WebGPU device does not allow ${what}`, help);
  if (
    info.kind === Kind.Pointer &&
    info.space === Space.Immediate &&
    module.types.sizeOf(info.element) > MAX_IMMEDIATE_SIZE
  )
    return excess(
      `push constants of over ${MAX_IMMEDIATE_SIZE} bytes`,
      'raise maxImmediateSize, or use a uniform block',
    );
  if (info.kind !== Kind.Texture || !(info.flags & TextureFlag.Storage) || info.access !== Access.ReadWrite) return;
  if (info.format >= TexelFormat.R32Uint && info.format <= TexelFormat.R32Float) return;
  return excess('reading and writing one image of this format', 'use two images, or ask for texture-formats-tier2');
}
