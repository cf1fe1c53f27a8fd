// Neither GLSL nor SPIR-V can pass a pointer into a buffer or workgroup memory, and SPIR-V none to part of a variable.
// Where a call does, the functions that take pointers are inlined.

import { isPointer } from '../analysis/memory';
import { is, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { dropFunctions } from '../passes/drop-functions';
import { inlinePointerCalls } from '../passes/inline';
import { Op, Trait } from '../shared/ops';
import { Space } from '../shared/types';

export function inlineBufferPointers(): bool {
  return inlineIfAnyCallPasses(false);
}

export function inlinePartPointers(): bool {
  return inlineIfAnyCallPasses(true);
}

function inlineIfAnyCallPasses(forbidsParts: bool): bool {
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.Call || !passesForbiddenPointer(node, forbidsParts)) continue;
    const progress = inlinePointerCalls();
    return dropFunctions() || progress;
  }
  return false;
}

function passesForbiddenPointer(call: Node, forbidsParts: bool): bool {
  for (let i = 1; i < operandCount(call); i++) {
    const argument = operand(call, i);
    if (!isPointer(argument)) continue;
    const space = spaceOf(typeOf(argument));
    if ((space !== Space.Function && space !== Space.Private) || (forbidsParts && is(argument, Trait.Access)))
      return true;
  }
  return false;
}
