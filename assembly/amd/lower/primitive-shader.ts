// The code around a vertex shader that runs as a primitive shader (NGG). Only the lanes that have a vertex run its code,
// and those that have a primitive pass that on.

import { apply, emit, gathered, masked, plus, shiftedLeft, times, uint } from '../../ir/builder';
import { undefOf } from '../../ir/constants';
import { addPhi, bodyOf, insertJump, terminatorOf } from '../../ir/control-flow';
import { moveBefore, removeRange } from '../../ir/edit';
import {
  appendOperand,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  typeOf,
} from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { Op, Ordering, Scope, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { ExportTarget } from '../shared/opcodes';
import { argument, at, bitField, elseOf, guard, intrinsic, intrinsicFrom } from './build';
import { detailOf, Intrinsic, intrinsicOf, LAST_EXPORT } from './intrinsics';
import { BUFFER_WORDS } from './resources';

// Where `Argument.WaveInfo` has the counts of vertices and primitives, and the wave's number.
const VERTICES: i32 = 0;
const PRIMITIVES: i32 = 8;
const WAVE_NUMBER: i32 = 24;
/** Of its descriptor, in the driver's table of rings. */
const ATTRIBUTE_RING_OFFSET: i32 = 160;
/** The ring is written fastest by whole groups of this many lanes. */
const RING_LANES: i32 = 8;

export function wrapPrimitiveShader(fn: Node): bool {
  const last = terminatorOf(fn);
  if (program.stage !== Stage.Vertex || !chipHas(Feature.PrimitiveShaders) || opOf(last) !== Op.Return) return false;
  gatherExports(fn);
  const body = bodyOf(fn);
  let isStraight = true;
  let positions = NONE;
  let varyings = last;
  for (let node = body; node !== last; node = next(node)) {
    if (is(node, Trait.Marker)) isStraight = false;
    if (intrinsicOf(node) !== Intrinsic.Export) continue;
    if (positions === NONE) positions = node;
    if (varyings === last && (detailOf(node) & ~LAST_EXPORT) >= ExportTarget.Parameter0) varyings = node;
  }
  const usesRing = chipHas(Feature.AttributeRing);
  const exportsLate = chipHas(Feature.AttributesBeforePosition) && varyings !== last;
  const stop = exportsLate ? positions : usesRing ? varyings : last;
  at(body);
  const waveInfo = argument(Argument.WaveInfo);
  if (!chipHas(Feature.ImplicitAllocation)) allocateOutputs(waveInfo, body);
  if (isStraight && !usesRing) exportPrimitive(waveInfo, body);
  const hasVertex = lanesBelow(waveInfo, VERTICES);
  const end = runOnlyIf(hasVertex, body, stop);
  for (let node = stop; node !== last; node = next(node)) passOperandsOut(node, end);
  at(stop);
  if (!isStraight || usesRing) exportPrimitive(waveInfo, stop);
  if (usesRing && varyings !== last) storeVaryings(waveInfo, varyings, last, stop);
  if (exportsLate) {
    at(positions);
    emit(Op.Barrier, Type.Void, uint(Scope.None), uint(Scope.Device), uint(Ordering.Release | Ordering.Buffers));
    runOnlyIf(hasVertex, positions, last);
  }
  return true;
}

/** So that nothing stands between them. */
function gatherExports(fn: Node): void {
  let place = terminatorOf(fn);
  for (let node = previous(place), earlier = NONE; !is(node, Trait.Marker); node = earlier) {
    earlier = previous(node);
    if (intrinsicOf(node) !== Intrinsic.Export) continue;
    moveBefore(node, place);
    place = node;
  }
}

function lanesBelow(counts: Node, offset: i32): Node {
  return intrinsic(Intrinsic.LanesBelow, offset, Type.Bool, counts);
}

/** Gives the `End` of the `if`. */
function runOnlyIf(condition: Node, first: Node, stop: Node): Node {
  const end = guard(condition, first, stop);
  insertJump(elseOf(end), Op.Exit, end);
  return end;
}

function passOperandsOut(user: Node, end: Node): void {
  for (let i = 0; i < operandCount(user); i++) {
    const value = operand(user, i);
    if (is(value, Trait.Constant)) continue;
    setOperand(user, i, addPhi(end, typeOf(value), value));
    appendOperand(previous(elseOf(end)), value);
    appendOperand(previous(end), undefOf(typeOf(value)));
  }
}

/** The first wave asks for room for all. */
function allocateOutputs(waveInfo: Node, place: Node): void {
  const isFirstWave = apply(Op.Equal, masked(waveInfo, 15 << WAVE_NUMBER), uint(0));
  const groupInfo = argument(Argument.GroupInfo);
  const counts = apply(Op.Or, shiftedLeft(bitField(groupInfo, 22, 9), 12), bitField(groupInfo, 12, 9));
  intrinsic(Intrinsic.AllocateOutputs, 0, Type.Void, counts);
  runOnlyIf(isFirstWave, groupInfo, place);
}

function exportPrimitive(waveInfo: Node, place: Node): void {
  const hasPrimitive = lanesBelow(waveInfo, PRIMITIVES);
  const primitive = argument(Argument.Primitive);
  for (let channel = 0; channel < 4; channel++) gathered.push(channel === 0 ? primitive : undefOf(Type.U32));
  intrinsicFrom(Op.IntrinsicEffect, Intrinsic.Export, ExportTarget.Primitive | LAST_EXPORT, Type.Void, 4);
  runOnlyIf(hasPrimitive, primitive, place);
}

/** Turns the exports from `first` up to `stop` into stores, which go before `place`. */
function storeVaryings(waveInfo: Node, first: Node, stop: Node, place: Node): void {
  const rings = argument(Argument.ScratchBase);
  const ring = intrinsic(Intrinsic.Descriptor, BUFFER_WORDS, Type.U32, rings, uint(0), uint(ATTRIBUTE_RING_OFFSET));
  const isInGroup = lanesBelow(masked(plus(waveInfo, uint(RING_LANES - 1)), -RING_LANES), VERTICES);
  const firstLane = times(bitField(waveInfo, WAVE_NUMBER, 4), uint(program.waveSize));
  const vertex = intrinsic(Intrinsic.CountBelow, 0, Type.U32, uint(-1), uint(-1), firstLane);
  const offset = shiftedLeft(masked(argument(Argument.AttributeOffset), 0x7fff), 9);
  let number = 0;
  for (let node = first; node !== stop; node = next(node)) {
    gathered.push(ring);
    gathered.push(vertex);
    gathered.push(offset);
    for (let channel = 0; channel < 4; channel++) gathered.push(operand(node, channel));
    intrinsicFrom(Op.IntrinsicEffect, Intrinsic.StoreAttribute, number++, Type.Void, 7);
  }
  program.varyingCount = number;
  const end = runOnlyIf(isInGroup, next(isInGroup), place);
  removeRange(place === first ? next(end) : first, stop);
}
