// WebGPU's vertex and instance indices include the base of the draw, as Vulkan's do, but no builtin gives that base. Slang
// subtracts it, to count from 0 as HLSL does. So the host gives it, in an override or a loose uniform.

import { before, declaration, int, loaded } from '../ir/builder';
import { isUsedByCode, nextEntryPoint } from '../ir/entry-points';
import { warn } from '../ir/findings';
import { appendOperand, NONE, Node, next } from '../ir/nodes';
import { Builtin } from '../shared/attributes';
import { Op } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { BaseIndices, Setting } from '../shared/settings';
import { Space, Type } from '../shared/types';
import { Name, nameFrom } from '../support/names';
import { setting } from '../support/settings';
import { atStartOf, listedBuiltin, storeConverted } from './entry-code';
import { hostUniform } from './host-uniforms';
import { makePrivate } from './stage-variables';

export function supplyBaseIndices(): bool {
  const progress = supply(Builtin.BaseInstance, nameFrom('sinterBaseInstance'));
  return supply(Builtin.BaseVertex, nameFrom('sinterBaseVertex')) || progress;
}

function supply(builtin: Builtin, name: Name): bool {
  const way = setting(Setting.BaseIndices);
  const inputs: Node[] = [];
  let constant = NONE;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const input = listedBuiltin(entry, Space.Input, builtin);
    if (input === NONE || !isUsedByCode(input)) continue;
    if (way !== BaseIndices.Uniform && constant === NONE) {
      constant = declareOverride(name);
      if (way === BaseIndices.Unsaid) warn(StageProblem.BaseIsOverride, input, builtin, name);
    }
    atStartOf(entry);
    storeConverted(input, constant !== NONE ? constant : loaded(hostUniform(entry, name, Type.I32)));
    inputs.push(input);
  }
  // Entry points may share one, so it stays a builtin until all have been seen.
  for (let i = 0; i < inputs.length; i++) makePrivate(inputs[i]);
  return inputs.length > 0;
}

function declareOverride(name: Name): Node {
  before(next(NONE));
  const constant = declaration(Op.Override, Type.I32, name);
  appendOperand(constant, int(0));
  return constant;
}
