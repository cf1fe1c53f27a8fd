// Which values differ between the lanes of a wave, and which need a VGPR. Sweeps repeat until a loop's phis settle.
// A value that leaves a loop has a phi, so a loop that lanes leave at different times is dealt with there.

import { endOf, inputOf, markerOfPhi, nextMarker } from '../../ir/control-flow';
import {
  firstUse,
  hasOneUse,
  is,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  targetOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { has, Op, Trait } from '../../shared/ops';
import { isFloat, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { detailOf, Intrinsic, intrinsicOf, isSteadyLoad, Memory, memoryOf, storedScalarOf } from '../lower/intrinsics';
import { HALVES } from '../lower/words';
import { Feature } from '../machine/chips';
import { chipHas } from '../machine/program';
import { Argument } from '../shared/machine';
import { CLUSTER_SHIFT, Opcode } from '../shared/opcodes';
import { scalarTwinOf } from './tables';

/** Of a value or a jump; or, of a marker, whether lanes get there at different times. */
const divergent = new SideTable();
const inVgpr = new SideTable();
/** For each open loop: the divergent `if`s that are open in it, and whether a lane has continued early. */
const openIfs = new List();
const hasContinued = new List();
/** The phis of loops that the sweep in hand has found something new about. */
const news = new List();

export function isDivergent(node: Node): bool {
  return divergent[node] !== 0;
}

/** Never a bool, which is a lane mask. */
export function needsVgpr(value: Node): bool {
  return inVgpr[value] !== 0;
}

export function analyseDivergence(fn: Node): void {
  divergent.clear();
  inVgpr.clear();
  openIfs.clear();
  openIfs.push(0);
  do {
    news.clear();
    for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
      if (is(node, Trait.Marker | Trait.Terminator)) visitControl(node);
      else if (opOf(node) !== Op.Phi) visitValue(node);
    }
  } while (news.length > 0);
}

function mark(table: SideTable, node: Node): void {
  if (table[node]) return;
  table[node] = 1;
  // Only a phi can be behind the sweep.
  if (opOf(node) === Op.Phi && opOf(markerOfPhi(node)) === Op.Loop) news.push(node);
}

function markDivergent(value: Node): void {
  mark(divergent, value);
  if (typeOf(value) !== Type.Bool) mark(inVgpr, value);
}

function visitControl(node: Node): void {
  const op = opOf(node);
  const depth = openIfs.length - 1;
  if (op === Op.If && isDivergent(operand(node, 0))) {
    divergent[endOf(node)] = 1;
    openIfs[depth] += 1;
  } else if (op === Op.Loop) {
    openIfs.push(0);
    hasContinued.push(0);
  } else if (op === Op.Break || op === Op.Continue) {
    if (openIfs[depth] > 0 || (op === Op.Break && hasContinued.top())) divergent[node] = divergent[targetOf(node)] = 1;
    if (op === Op.Continue && isDivergent(node)) hasContinued[depth - 1] = 1;
  } else if (op === Op.End && opOf(nextMarker(node)) === Op.Loop) {
    openIfs.pop();
    hasContinued.pop();
  } else if (op === Op.End && isDivergent(node)) openIfs[depth] -= 1;

  if (is(node, Trait.Jump)) passToPhis(node);
  const mixesLanes = !hasOneUse(node) || (op === Op.End && opOf(nextMarker(node)) === Op.Loop);
  if (is(node, Trait.Marker) && isDivergent(node) && mixesLanes)
    for (let phi = next(node); opOf(phi) === Op.Phi; phi = next(phi)) if (!hasOneScalarInput(phi)) markDivergent(phi);
}

/** The lanes that pass nothing to a phi of an `if` may as well have what the others pass. */
function hasOneScalarInput(phi: Node): bool {
  const end = markerOfPhi(phi);
  if (opOf(nextMarker(end)) !== Op.If || opOf(end) !== Op.End || typeOf(phi) === Type.Bool || needsVgpr(phi))
    return false;
  for (let use = firstUse(end); use !== NONE; use = nextUse(use))
    if (opOf(inputOf(phi, userOf(use))) === Op.Undef) return true;
  return false;
}

function passToPhis(jump: Node): void {
  for (let phi = next(targetOf(jump)); opOf(phi) === Op.Phi; phi = next(phi)) {
    if (isDivergent(inputOf(phi, jump))) markDivergent(phi);
    if (needsVgpr(inputOf(phi, jump))) mark(inVgpr, phi);
  }
}

function visitValue(node: Node): void {
  if (isAlwaysScalar(node)) return;
  // A descriptor is the first lane's, unless a waterfall has seen to the others.
  if (intrinsicOf(node) === Intrinsic.Descriptor) return;
  let differs = differsByLane(node);
  let isVector = onlyVectorUnitsDo(node);
  for (let i = 0; i < operandCount(node); i++) {
    differs = differs || isDivergent(operand(node, i));
    isVector = isVector || needsVgpr(operand(node, i));
  }
  if (differs) markDivergent(node);
  else if (isVector && typeOf(node) !== Type.Bool && !isReadBack(node)) mark(inVgpr, node);
}

function isAlwaysScalar(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Shuffle) return !isDivergent(operand(node, 0)) || !isDivergent(operand(node, 1));
  if (kind === Intrinsic.Reduce) return detailOf(node) >> CLUSTER_SHIFT === 0;
  return kind === Intrinsic.Ballot || opOf(node) === Op.SubgroupBroadcastFirst;
}

function differsByLane(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Argument) return (detailOf(node) & 0xff) >= Argument.Primitive;
  if (kind === Intrinsic.Load) return memoryOf(node) === Memory.Scratch;
  if (kind === Intrinsic.Shuffle) return false;
  return (kind >= Intrinsic.Interpolate && kind <= Intrinsic.LanesBelow) || kind >= Intrinsic.Reduce;
}

function onlyVectorUnitsDo(node: Node): bool {
  const kind = intrinsicOf(node);
  const op = opOf(node);
  if (kind === Intrinsic.Machine) return scalarTwinOf(detailOf(node)) === Opcode.p_start;
  if (kind !== Intrinsic.None) return kind === Intrinsic.Double || kind === Intrinsic.IntersectRay;
  if (op === Op.Select || op === Op.Bitcast || is(node, Trait.Shuffle) || !isFloat(typeOf(node))) return false;
  if (op === Op.Convert && typeOf(operand(node, 0)) === Type.Bool) return false;
  return typeOf(node) === HALVES || has(op, Trait.Derivative) || !chipHas(Feature.ScalarFloats);
}

/** Whether a uniform value goes to an SGPR even if a vector instruction makes it, so that the scalar unit can go on. */
function isReadBack(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Machine) return isFloat(typeOf(node)) && chipHas(Feature.ScalarFloats);
  if (kind !== Intrinsic.None)
    return kind === Intrinsic.Load || kind === Intrinsic.ImageRead || kind === Intrinsic.Address;
  return opOf(node) === Op.Convert && isFloat(typeOf(operand(node, 0))) && !isFloat(typeOf(node));
}

/** The scalar unit reads only whole words, of memory that cannot change. */
export function isScalarLoad(node: Node): bool {
  return isSteadyLoad(node) && !isDivergent(node) && storedScalarOf(node) === Type.U32;
}
