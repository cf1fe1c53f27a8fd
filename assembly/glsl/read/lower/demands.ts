// What the code that is lowered asks of its target. It refuses what the target has no form of, and finds the narrow
// types that the shader only keeps in memory, for which a device needs less.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Op } from '../../../../build/generated/ops';
import { BYTES, LONG_NUMBERS, NARROW_INTEGERS, ONLY_SPIRV, SHORTS, scalarsIn } from '../../../ir/scalar-sets';
import { isAggregate } from '../../../ir/type-table';
import { Fact } from '../../../shared/glsl-reading';
import { has } from '../../../shared/ops';
import { Takes } from '../../../shared/reading';
import { Trait } from '../../../shared/traits';
import { isScalarOrVector, Space, Type } from '../../../shared/types';
import { changesOnlyWidth, extensionToComputeIn, isOnlyStored } from '../check/conversions';
import { halt } from '../check/cursor';
import { variableAt } from '../check/entities';
import { focusOnStep, Step, stepOp, stepOperand, stepRow, stepType } from '../check/tape';
import { isBufferReference, partType } from '../check/types';
import { isWebGl, knowsVulkan, noteFact, takes } from '../dialect';
import { nameAt } from '../tokens';

const NARROW = NARROW_INTEGERS | (1 << Type.F16);

let refused = 0;
let seen = 0;
let computedIn = 0;
/** Those in memory that the host sees. */
let stored = 0;

export function resetDemands(): void {
  seen = computedIn = stored = 0;
  refused = takes(Takes.Everything)
    ? 0
    : ONLY_SPIRV | LONG_NUMBERS | (takes(Takes.NarrowIntegers) ? 0 : NARROW_INTEGERS);
}

/** The first part of a type that is refused for itself. */
function culpritIn(type: Type): Type {
  while (isAggregate(type) && !isBufferReference(type)) {
    let index = 0;
    while (!(scalarsIn(partType(type, index)) & refused)) index++;
    type = partType(type, index);
  }
  return type;
}

/** Of a step that is about to be lowered, a declaration too. */
export function noteDemands(step: Step): void {
  if (!knowsVulkan() || isWebGl()) return;
  const row = stepRow(step);
  let scalars = scalarsIn(row.type);
  if (scalars & refused || (refused && has(row.op, Trait.Intrinsic))) {
    focusOnStep(step);
    if (scalars & refused) halt(Message.TypeOnlyForSpirv, culpritIn(row.type));
    halt(Message.OnlyForSpirv, Message.Quoted, nameAt(row.first));
  }
  seen |= scalars;
  if (!(seen & NARROW)) return;
  if (onlyMoves(step, row.op, row.type)) {
    if (row.op === Op.Global || row.op === Op.Addressed) stored |= scalars;
    return;
  }
  // A cooperative matrix is loaded through a pointer to anything.
  const first = i32(has(row.op, Trait.Intrinsic) && has(stepOp(stepOperand(step)), Trait.Access));
  for (let i = first; i < row.operandCount; i++) scalars |= scalarsIn(stepType(stepOperand(step, i)));
  for (let fresh = scalars & NARROW & ~computedIn; fresh !== 0; fresh &= fresh - 1) {
    if (!isOnlyStored(ctz(fresh))) continue;
    if (row.first >= 0) focusOnStep(step);
    halt(Message.NeedsExtension, Message.ComputingIn, ctz(fresh), extensionToComputeIn(ctz(fresh)));
  }
  computedIn |= scalars;
}

/** Whether `widen-stored-numbers` can bring it down to what the capabilities for storage allow. */
function onlyMoves(step: Step, op: Op, type: Type): bool {
  const source = stepType(stepOperand(step));
  if (op === Op.Global) return variableAt(step).space > Space.Workgroup;
  if (op === Op.Convert) return source === type || changesOnlyWidth(source, type);
  if (op === Op.Store) return isScalarOrVector(source);
  if (has(op, Trait.Access) || op === Op.ArrayLength || op === Op.Addressed) return true;
  return (op === Op.Load || has(op, Trait.Shuffle)) && isScalarOrVector(type) && isScalarOrVector(source);
}

/** Integers of either sign have one capability. */
function withBothSigns(scalars: i32): i32 {
  return scalars | (scalars & BYTES ? BYTES : 0) | (scalars & SHORTS ? SHORTS : 0);
}

export function reportStoredOnly(): void {
  if (stored & NARROW) noteFact(Fact.StoredOnly, withBothSigns(stored & NARROW) & ~withBothSigns(computedIn));
}
