// WebGL and Vulkan let a stage have more than a WebGPU device does by default (WebGPU, "Limits" and "Plain color
// formats"). The host can ask for a device that has more, so these are warnings.

import { nextAtModuleLevel } from '../ir/control-flow';
import { warn } from '../ir/findings';
import { NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { accessOf, formatOf, kindOf } from '../ir/type-table';
import { Op } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { EntryOperand } from '../shared/stream';
import { Access, Kind, TexelFormat, Type } from '../shared/types';

/** Both `maxSamplersPerShaderStage` and `maxSampledTexturesPerShaderStage`. */
const DEFAULT_LIMIT: i32 = 16;

export function warnOfResourceLimits(): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.EntryPoint) continue;
    warnOfExcess(node, Kind.Sampler, ResourceProblem.TooManySamplers);
    warnOfExcess(node, Kind.Texture, ResourceProblem.TooManyTextures);
  }
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (opOf(node) === Op.Global && needsReadWriteFeature(typeOf(node))) warn(ResourceProblem.ReadWriteFormat, node);
  return false;
}

function warnOfExcess(entry: Node, kind: Kind, problem: ResourceProblem): void {
  let count = 0;
  let firstExtra = NONE;
  for (let i = EntryOperand.FirstGlobal; i < operandCount(entry); i++)
    if (kindOf(typeOf(operand(entry, i))) === kind && count++ === DEFAULT_LIMIT) firstExtra = operand(entry, i);
  if (firstExtra !== NONE) warn(problem, firstExtra, count, DEFAULT_LIMIT);
}

function needsReadWriteFeature(type: Type): bool {
  if (kindOf(type) !== Kind.Texture || accessOf(type) !== Access.ReadWrite) return false;
  const format = formatOf(type);
  return format !== TexelFormat.R32Uint && format !== TexelFormat.R32Sint && format !== TexelFormat.R32Float;
}
