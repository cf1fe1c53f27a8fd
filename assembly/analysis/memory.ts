// What pointers can reach. A query costs the length of its access chains.
import { constantIndex } from '../ir/constants';
import { immediateOf, is, Node, operand, opOf, typeOf } from '../ir/nodes';
import { accessOf, elementOf, kindOf, spaceOf } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Access, Kind, Space } from '../shared/types';

/** The variable or parameter that a pointer leads into. */
export function rootOf(pointer: Node): Node {
  while (is(pointer, Trait.Access)) pointer = operand(pointer, 0);
  return pointer;
}

export function isPointer(value: Node): bool {
  return kindOf(typeOf(value)) === Kind.Pointer;
}

export function pointeeOf(pointer: Node): i32 {
  return elementOf(typeOf(pointer));
}

/** Whether nothing changes what a pointer or texture refers to while the shader runs. */
export function isReadOnly(reference: Node): bool {
  // An address may lead to memory that another pointer writes.
  const type = typeOf(reference);
  return accessOf(type) === Access.Read && !(isPointer(reference) && spaceOf(type) === Space.Address);
}

/** Whether other invocations can see what a pointer or texture refers to. */
export function isShared(reference: Node): bool {
  if (!isPointer(reference)) return true;
  const space = memoryOf(reference);
  return space === Space.Workgroup || space === Space.Storage || space >= Space.Carried;
}

/** An address leads into some storage buffer. */
function memoryOf(pointer: Node): Space {
  const space = spaceOf(typeOf(pointer));
  return space === Space.Address ? Space.Storage : space;
}

/** The element that one step of a chain selects, if that is a constant known to be in range, or else -1. */
export function stepIndex(access: Node): i32 {
  return opOf(access) === Op.Member
    ? immediateOf(access)
    : constantIndex(operand(access, 1), pointeeOf(operand(access, 0)));
}

/** Whether every step from `outer`, or else from the root, to `pointer` is a constant in range. */
export function hasConstantPath(pointer: Node, outer: Node = 0): bool {
  for (; pointer !== outer && is(pointer, Trait.Access); pointer = operand(pointer, 0)) {
    if (stepIndex(pointer) < 0) return false;
  }
  return true;
}

/** Whether `inner` is `outer` or a chain from it. Value numbering has made equal chains the same node. */
export function contains(outer: Node, inner: Node): bool {
  while (inner !== outer && is(inner, Trait.Access)) inner = operand(inner, 0);
  return inner === outer;
}

export function mayAlias(a: Node, b: Node): bool {
  if (!isPointer(a) || !isPointer(b) || memoryOf(a) !== memoryOf(b)) return false;
  const rootA = rootOf(a);
  const rootB = rootOf(b);
  if (rootA !== rootB) return rootsMayAlias(rootA, rootB);
  let excess = chainLength(a) - chainLength(b);
  for (; excess > 0; excess--) a = operand(a, 0);
  for (; excess < 0; excess++) b = operand(b, 0);
  for (; a !== b; a = operand(a, 0), b = operand(b, 0)) if (selectOthers(a, b)) return false;
  return true;
}

/** One buffer can stand behind two bindings, and a parameter can point anywhere but at the function's own variables. */
export function rootsMayAlias(a: Node, b: Node): bool {
  if (a === b) return true;
  if (opOf(a) === Op.Local || opOf(b) === Op.Local) return false;
  return opOf(a) === Op.Param || opOf(b) === Op.Param || memoryOf(a) >= Space.Carried || memoryOf(a) === Space.Storage;
}

function selectOthers(a: Node, b: Node): bool {
  if (opOf(a) !== opOf(b)) return false;
  // An index out of range may be clamped onto any element, so only those known to be in range tell places apart.
  return stepIndex(a) >= 0 && stepIndex(b) >= 0 && stepIndex(a) !== stepIndex(b);
}

function chainLength(pointer: Node): i32 {
  let length = 0;
  for (; is(pointer, Trait.Access); pointer = operand(pointer, 0)) length++;
  return length;
}
