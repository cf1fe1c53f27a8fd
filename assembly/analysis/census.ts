// What the module holds, from which the host picks its legalisers. One sweep, kept until the module changes.

import { NONE, next, opOf, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Op, Trait, traitsOf } from '../shared/ops';
import { Space } from '../shared/types';
import { SideTable } from '../support/side-table';
import { isPointer } from './memory';

const opcodes = new SideTable();
let traits: Trait = Trait.None;
/** A bit for the space of each global variable. */
let spaces = 0;
let hasHandles = false;
let isTaken = false;

export function forgetCensus(): void {
  isTaken = false;
}

function takeCensus(): void {
  if (isTaken) return;
  isTaken = true;
  opcodes.clear();
  traits = Trait.None;
  spaces = 0;
  hasHandles = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    const op = opOf(node);
    opcodes[op] = 1;
    traits |= traitsOf(op);
    if (op !== Op.Global) continue;
    if (isPointer(node)) spaces |= 1 << spaceOf(typeOf(node));
    else hasHandles = true;
  }
}

export function holdsOp(op: Op): bool {
  takeCensus();
  return opcodes[op] !== 0;
}

/** Whether an operation has any of the traits. */
export function holdsTrait(wanted: Trait): bool {
  takeCensus();
  return (traits & wanted) !== 0;
}

/** Whether a global variable is in the space. */
export function holdsSpace(space: Space): bool {
  takeCensus();
  return (spaces & (1 << space)) !== 0;
}

/** Whether a global is a texture, a sampler, or an array of them. */
export function holdsHandles(): bool {
  takeCensus();
  return hasHandles;
}
