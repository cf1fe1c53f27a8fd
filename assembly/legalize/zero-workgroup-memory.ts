// WGSL's workgroup variables start at zero, and Vulkan's are undefined. So the invocations share out the work of
// clearing them, and then wait for each other.
//
// An atomic cannot be stored as part of a whole, so each variable is cleared a leaf at a time. A leaf inside arrays
// stands for as many places as the product of their lengths, and all leaves with the same product share one loop.

import { pointeeOf } from '../analysis/memory';
import { beginIf, beginLoop, enterArm, jump, leave } from '../ir/build-constructs';
import {
  apply,
  converted,
  emit,
  loaded,
  over,
  plus,
  pointerToElement,
  pointerToPart,
  storeTo,
  times,
  uint,
  useFlags,
  variable,
  workgroupBarrier,
} from '../ir/builder';
import { zeroOf } from '../ir/constants';
import { endOf, nextAtModuleLevel, nextMarker } from '../ir/control-flow';
import { moveRange } from '../ir/edit';
import { functionOf, listedIn, nextEntryPoint } from '../ir/entry-points';
import { flagsOf, NONE, Node } from '../ir/nodes';
import { countOf, elementOf, kindOf, lengthNodeOf } from '../ir/type-table';
import { Builtin } from '../shared/attributes';
import { Op, Ordering } from '../shared/ops';
import { Flag } from '../shared/stream';
import { Kind, Space, Type } from '../shared/types';
import { atStartOf, builtinValue, workgroupSizeAlong } from './entry-code';
import { demandFewParts } from './resources';

/** The variable whose leaves are being found, and how many it has had. */
let current: Node = NONE;
let leafCount = 0;

export function zeroWorkgroupMemory(): bool {
  let progress = false;
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const listed = listedIn(entry, Space.Workgroup);
    const variables: Node[] = [];
    for (let i = 0; i < listed.length; i++) if (!(flagsOf(listed[i]) & Flag.Unguarded)) variables.push(listed[i]);
    if (variables.length === 0) continue;
    zeroAll(entry, variables);
    progress = true;
  }
  return progress;
}

/** One loop. It has `places` trips, times the value of `length` where an override gives a variable's. */
class Sweep {
  constructor(
    public length: Node,
    public places: i32,
  ) {}
}

function zeroAll(entry: Node, variables: Node[]): void {
  const sweeps: Sweep[] = [];
  for (let i = 0; i < variables.length; i++) {
    current = variables[i];
    leafCount = 0;
    const type = pointeeOf(current);
    findSweeps(type, lengthNodeOf(type), 1, sweeps);
  }
  atStartOf(entry);
  // The workgroup's size may be worked out between the function and its entry point.
  const fn = functionOf(entry);
  moveRange(fn, nextAtModuleLevel(fn), entry);
  useFlags(Flag.Unguarded);
  const first = builtinValue(entry, Builtin.LocalInvocationIndex, Type.U32);
  const stride = times(times(workgroupSizeAlong(entry, 0), workgroupSizeAlong(entry, 1)), workgroupSizeAlong(entry, 2));
  for (let i = 0; i < sweeps.length; i++) buildSweep(sweeps[i], variables, first, stride);
  useFlags(Flag.None);
  workgroupBarrier(Ordering.WorkgroupMemory);
}

/** 1 for an array whose length an override gives. */
function fixedLengthOf(array: Type): i32 {
  return max(countOf(array), 1);
}

function findSweeps(type: Type, length: Node, places: i32, sweeps: Sweep[]): void {
  if (kindOf(type) === Kind.Array) findSweeps(elementOf(type), length, places * fixedLengthOf(type), sweeps);
  else if (kindOf(type) === Kind.Struct)
    for (let i = 0; i < countOf(type); i++) findSweeps(elementOf(type, i), length, places, sweeps);
  else {
    demandFewParts(++leafCount, current);
    for (let i = 0; i < sweeps.length; i++) if (sweeps[i].length === length && sweeps[i].places === places) return;
    sweeps.push(new Sweep(length, places));
  }
}

function buildSweep(sweep: Sweep, variables: Node[], first: Node, stride: Node): void {
  const places = uint(sweep.places);
  const trips = sweep.length === NONE ? places : times(converted(sweep.length, Type.U32), places);
  const counter = variable(first);
  const loop = beginLoop();
  const index = loaded(counter);
  const test = beginIf(apply(Op.Less, index, trips));
  enterArm(nextMarker(test));
  jump(Op.Break, endOf(loop));
  leave(test);
  for (let i = 0; i < variables.length; i++) {
    const type = pointeeOf(variables[i]);
    if (lengthNodeOf(type) === sweep.length && hasLeaf(type, sweep.places))
      storeZeros(variables[i], index, sweep.places);
  }
  enterArm(nextMarker(loop));
  storeTo(counter, plus(index, stride));
  leave(loop);
}

/** Whether the type has a leaf that stands for so many places. */
function hasLeaf(type: Type, places: i32): bool {
  if (kindOf(type) === Kind.Array)
    return places % fixedLengthOf(type) === 0 && hasLeaf(elementOf(type), places / fixedLengthOf(type));
  if (kindOf(type) !== Kind.Struct) return places === 1;
  for (let i = 0; i < countOf(type); i++) if (hasLeaf(elementOf(type, i), places)) return true;
  return false;
}

/** Clears the place that `index` numbers, in each leaf that stands for so many. */
function storeZeros(pointer: Node, index: Node, places: i32): void {
  const type = pointeeOf(pointer);
  if (kindOf(type) === Kind.Struct) {
    for (let i = 0; i < countOf(type); i++)
      if (hasLeaf(elementOf(type, i), places)) storeZeros(pointerToPart(pointer, i), index, places);
  } else if (kindOf(type) === Kind.Array) {
    const inner = places / fixedLengthOf(type);
    const element = pointerToElement(pointer, inner === 1 ? index : over(index, uint(inner)));
    storeZeros(element, inner === 1 ? uint(0) : apply(Op.Rem, index, uint(inner)), inner);
  } else if (kindOf(type) === Kind.Atomic) emit(Op.AtomicStore, Type.Void, pointer, zeroOf(elementOf(type)));
  else storeTo(pointer, zeroOf(type));
}
