// Which components of a vector are read, as a bit set, and where they go when the others are dropped.

import { Op } from '../shared/ops';
import { lanesOf } from '../shared/types';
import { replace } from './edit';
import { firstUse, isUsed, NONE, Node, nextUse, opOf, typeOf, userOf } from './nodes';
import { swizzle, swizzleComponent } from './vectors';

export function allComponents(lanes: i32): i32 {
  return (1 << lanes) - 1;
}

export function componentsRead(vector: Node): i32 {
  let read = 0;
  for (let use = firstUse(vector); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) !== Op.Extract && opOf(user) !== Op.Swizzle) return allComponents(lanesOf(typeOf(vector)));
    for (let lane = 0; lane < lanesOf(typeOf(user)); lane++) read |= 1 << swizzleComponent(user, lane);
  }
  return read;
}

export function placeAmong(kept: i32, component: i32): i32 {
  return popcnt(kept & ((1 << component) - 1));
}

/** The kept components of a vector, packed together. */
export function keepComponents(place: Node, vector: Node, kept: i32): Node {
  let packed = 0;
  for (let component = 3; component >= 0; component--) if (kept & (1 << component)) packed = (packed << 2) | component;
  return swizzle(place, vector, packed, popcnt(kept));
}

/** Has the readers of a vector read a narrower one that holds its kept components. */
export function readFromNarrower(wide: Node, narrow: Node, kept: i32): void {
  while (isUsed(wide)) {
    const user = userOf(firstUse(wide));
    const lanes = lanesOf(typeOf(user));
    let packed = 0;
    for (let lane = 0; lane < lanes; lane++) packed |= placeAmong(kept, swizzleComponent(user, lane)) << (lane << 1);
    replace(user, swizzle(user, narrow, packed, lanes));
  }
}
