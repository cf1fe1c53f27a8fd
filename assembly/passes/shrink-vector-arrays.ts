// Drops from a local array of vectors the components that nothing reads. Such an array is indexed at run time, or
// it would have been split, and so costs a register or scratch memory for every component.
import { pointeeOf, stepIndex } from '../analysis/memory';
import { isNeverRead } from '../analysis/variables';
import { allComponents, componentsRead, keepComponents, placeAmong, readFromNarrower } from '../ir/components';
import { scalarConstant, zeroOf } from '../ir/constants';
import { nextMarker } from '../ir/control-flow';
import { insertBinary, insertUnary, remove, replace, replaceUses } from '../ir/edit';
import { arrayOf } from '../ir/layout';
import { firstUse, isUsed, NONE, Node, next, nextUse, operand, opOf, typeOf, userOf } from '../ir/nodes';
import { countOf, elementOf, kindOf, localPointerTo } from '../ir/type-table';
import { Op } from '../shared/ops';
import { isVector, Kind, lanesOf, scalarOf, Type, vectorOf } from '../shared/types';

const ALL: i32 = 15;

export function shrinkVectorArrays(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Local || opOf(operand(node, 0)) !== Op.Zero) continue;
    const type = pointeeOf(node);
    if (kindOf(type) !== Kind.Array || countOf(type) === 0 || !isVector(elementOf(type))) continue;
    const kept = componentsInUse(node);
    if (kept === 0 || (kept & allComponents(lanesOf(elementOf(type)))) === allComponents(lanesOf(elementOf(type))))
      continue;
    shrink(node, kept);
    progress = true;
  }
  return progress;
}

function componentsInUse(array: Node): i32 {
  let read = 0;
  for (let arrayUse = firstUse(array); arrayUse !== NONE; arrayUse = nextUse(arrayUse)) {
    if (opOf(userOf(arrayUse)) !== Op.Element) return ALL;
    for (let use = firstUse(userOf(arrayUse)); use !== NONE; use = nextUse(use)) {
      const user = userOf(use);
      if (opOf(user) === Op.Load) read |= componentsRead(user);
      else if (opOf(user) === Op.Element && stepIndex(user) >= 0) read |= isNeverRead(user) ? 0 : 1 << stepIndex(user);
      else if (opOf(user) !== Op.Store) return ALL;
    }
  }
  return read;
}

function shrink(array: Node, kept: i32): void {
  const element = vectorOf(scalarOf(elementOf(pointeeOf(array))), popcnt(kept));
  const type = arrayOf(element, countOf(pointeeOf(array)));
  const narrowArray = insertUnary(array, Op.Local, localPointerTo(type), zeroOf(type));
  while (isUsed(array)) {
    const wide = userOf(firstUse(array));
    const narrow = insertBinary(wide, Op.Element, localPointerTo(element), narrowArray, operand(wide, 1));
    while (isUsed(wide)) redirect(userOf(firstUse(wide)), narrow, kept);
    remove(wide);
  }
  replace(array, narrowArray);
}

function redirect(access: Node, narrow: Node, kept: i32): void {
  if (opOf(access) === Op.Load) readFromNarrower(access, insertUnary(access, Op.Load, pointeeOf(narrow), narrow), kept);
  else if (opOf(access) === Op.Store) {
    insertBinary(access, Op.Store, Type.Void, narrow, keepComponents(access, operand(access, 1), kept));
  } else if (kept & (1 << stepIndex(access))) {
    const index = scalarConstant(Type.I32, placeAmong(kept, stepIndex(access)));
    replaceUses(access, popcnt(kept) === 1 ? narrow : insertBinary(access, Op.Element, typeOf(access), narrow, index));
  } else while (isUsed(access)) remove(userOf(firstUse(access)));
  remove(access);
}
