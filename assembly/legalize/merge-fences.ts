// Turns any barriers into WGSL's, each of which makes the workgroup wait and orders one kind of memory for it alone.
//
// A fence, which orders memory and makes nobody wait, shows only through a wait or through atomics. So barriers in a
// row become one row of WGSL's, and in a module without atomics every wait does the work of the fences that stand alone.

import { declares } from '../ir/attributes';
import { before, imitate, workgroupBarrier } from '../ir/builder';
import { removeRange } from '../ir/edit';
import { refuse } from '../ir/findings';
import { immediateOf, is, NONE, Node, next, operand, opOf, previous, typeOf } from '../ir/nodes';
import { spaceOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { BarrierOperand, Op, Ordering, Scope, Trait } from '../shared/ops';
import { StageProblem } from '../shared/problems/stages';
import { Space } from '../shared/types';

let hasCoherent = false;
let hasAtomics = false;
let hasBufferAtomics = false;

export function mergeFences(): bool {
  surveyMemory();
  let looseMemory = Ordering.None;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.Barrier) continue;
    refuseIfTooStrong(node);
    if (!startsRow(node) || rowWaits(node)) continue;
    if (hasAtomics) refuse(StageProblem.FenceAroundAtomics, node);
    looseMemory |= memoryOfRow(node);
  }
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!startsRow(node) || (looseMemory === Ordering.None && isRowOfWgsl(node))) continue;
    node = replaceRow(node, looseMemory);
    progress = true;
  }
  return progress;
}

function surveyMemory(): void {
  hasCoherent = hasAtomics = hasBufferAtomics = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) === Op.Global && declares(node, Attribute.Coherent)) hasCoherent = true;
    if (!is(node, Trait.Atomic)) continue;
    hasAtomics = true;
    if (spaceOf(typeOf(operand(node, 0))) === Space.Storage) hasBufferAtomics = true;
  }
}

function fieldOf(barrier: Node, which: BarrierOperand): i32 {
  return immediateOf(operand(barrier, which));
}

function refuseIfTooStrong(barrier: Node): void {
  const execution = fieldOf(barrier, BarrierOperand.Execution);
  if (execution !== Scope.None && execution !== Scope.Workgroup) refuse(StageProblem.BarrierScope, barrier);
  const reachesOthers = fieldOf(barrier, BarrierOperand.Memory) > Scope.Workgroup;
  const ordersBuffers = (fieldOf(barrier, BarrierOperand.Ordering) & (Ordering.Buffers | Ordering.Images)) !== 0;
  if (reachesOthers && ordersBuffers && hasCoherent && hasBufferAtomics)
    refuse(StageProblem.FenceForOtherWorkgroups, barrier);
}

function startsRow(node: Node): bool {
  return opOf(node) === Op.Barrier && opOf(previous(node)) !== Op.Barrier;
}

function rowWaits(first: Node): bool {
  for (let node = first; opOf(node) === Op.Barrier; node = next(node))
    if (fieldOf(node, BarrierOperand.Execution) !== Scope.None) return true;
  return false;
}

function memoryOfRow(first: Node): Ordering {
  let memory = Ordering.None;
  for (let node = first; opOf(node) === Op.Barrier; node = next(node)) memory |= fieldOf(node, BarrierOperand.Ordering);
  return memory & Ordering.AllMemory;
}

function isRowOfWgsl(first: Node): bool {
  for (let node = first; opOf(node) === Op.Barrier; node = next(node)) {
    const memory = fieldOf(node, BarrierOperand.Ordering) ^ Ordering.AcquireRelease;
    const isForWorkgroup =
      fieldOf(node, BarrierOperand.Execution) === Scope.Workgroup &&
      fieldOf(node, BarrierOperand.Memory) === Scope.Workgroup;
    if (!isForWorkgroup || popcnt(memory) !== 1 || !(memory & Ordering.AllMemory)) return false;
  }
  return true;
}

/** Returns the last node of the old row. */
function replaceRow(first: Node, looseMemory: Ordering): Node {
  let last = first;
  while (opOf(next(last)) === Op.Barrier) last = next(last);
  if (rowWaits(first)) {
    const ordered = memoryOfRow(first) | looseMemory;
    before(first);
    imitate(last);
    if (ordered & Ordering.WorkgroupMemory || ordered === Ordering.None) workgroupBarrier(Ordering.WorkgroupMemory);
    if (ordered & Ordering.Buffers) workgroupBarrier(Ordering.Buffers);
    if (ordered & Ordering.Images) workgroupBarrier(Ordering.Images);
  }
  removeRange(first, next(last));
  return last;
}
