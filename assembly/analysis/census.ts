// What the module holds, from which the host picks its passes and legalisers. No question sweeps a function.

import { nextAtModuleLevel } from '../ir/control-flow';
import { holdsOp, NONE, next, opOf, typeOf } from '../ir/nodes';
import { isAttachmentType, spaceOf } from '../ir/type-table';
import { has, Op, Trait } from '../shared/ops';
import { Space } from '../shared/types';
import { isLibrary } from './callers';
import { isPointer } from './memory';

/** Whether an operation has any of the traits. */
export function holdsTrait(wanted: Trait): bool {
  for (let op = 0; op < Op.Count; op++) if (holdsOp(op) && has(op, wanted)) return true;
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
