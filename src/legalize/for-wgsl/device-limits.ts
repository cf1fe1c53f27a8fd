// WebGL and Vulkan let a stage have more than a WebGPU device does by default.
import { Op } from '../../../assembly/shared/ops';
import type { Module } from '../../ir/module';
import { Inexpressible } from '../rewriter';

const DEFAULT_LIMIT = 16;

export function findExcesses(module: Module): Inexpressible[] {
  const inputs = module.nodesOf(Op.Param).filter((param) => module.attributes(param).location !== undefined);
  if (inputs.length <= DEFAULT_LIMIT) return [];
  const message = `this stage has ${inputs.length} inputs, and a WebGPU device allows ${DEFAULT_LIMIT} by default`;
  return [new Inexpressible(module.span(inputs[DEFAULT_LIMIT]), message, "pack them, or raise the device's limit")];
}
