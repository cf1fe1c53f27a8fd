// What the module holds, from which the host picks its passes and legalisers. No question follows a function's code.

import { nextAtModuleLevel } from '../ir/control-flow';
import { holdsOp, NONE, next, nodeLimit, opOf, typeOf } from '../ir/nodes';
import { LONG_NUMBERS, NARROW_INTEGERS, scalarsIn } from '../ir/scalar-sets';
import { isAttachmentType, spaceOf, typeLimit } from '../ir/type-table';
import { has, Op, Trait } from '../shared/ops';
import { Space, scalarOf, Type } from '../shared/types';
import { isLibrary } from './callers';
import { isPointer } from './memory';

/** Whether an operation has any of the traits. */
export function holdsTrait(wanted: Trait): bool {
  for (let op = 0; op < Op.Count; op++) if (has(op, wanted) && holdsOp(op)) return true;
  return false;
}

/** Whether a global variable is in the space. */
export function holdsSpace(space: Space): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (opOf(node) === Op.Global && isPointer(node) && spaceOf(typeOf(node)) === space) return true;
  return false;
}

/** Whether a global is a texture, a sampler, or an array of them. */
export function holdsHandles(): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (opOf(node) === Op.Global && !isPointer(node)) return true;
  // Its functions may be handed some.
  return isLibrary();
}

export function holdsAttachments(): bool {
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node))
    if (opOf(node) === Op.Global && isAttachmentType(typeOf(node))) return true;
  return false;
}

/** Whether there may be an integer of 8 or 16 bits, or a number of 64. What is no longer used counts too. */
export function holdsOtherWidths(): bool {
  let scalars = 0;
  for (let type: Type = Type.FirstInTable, limit = typeLimit(); type < limit; type++) scalars |= scalarsIn(type);
  for (let node = nodeLimit() - 1; node > NONE; node--) scalars |= 1 << scalarOf(typeOf(node));
  return (scalars & (NARROW_INTEGERS | LONG_NUMBERS)) !== 0;
}
