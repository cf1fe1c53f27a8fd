// Which values differ between the lanes of a wave, and which need a VGPR. Sweeps repeat until a loop's phis settle.
// A value that leaves a loop has a phi, so a loop that lanes leave at different times is dealt with there.

import { endOf, inputOf, markerOfPhi, nextMarker } from '../../ir/control-flow';
import { hasOneUse, is, Node, next, operand, operandCount, opOf, targetOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isFloat, Type } from '../../shared/types';
import { List } from '../../support/list';
import { SideTable } from '../../support/side-table';
import { detailOf, Intrinsic, intrinsicOf, Memory, memoryOf } from '../lower/intrinsics';
import { Argument } from '../shared/machine';

/** Of a value or a jump; or, of a marker, whether lanes get there at different times. */
const divergent = new SideTable();
const inVgpr = new SideTable();
/** For each open loop: the divergent `if`s that are open in it, and whether a lane has continued early. */
const openIfs = new List();
const hasContinued = new List();
let changed = false;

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
    changed = false;
    for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
      if (is(node, Trait.Marker | Trait.Terminator)) visitControl(node);
      else if (opOf(node) !== Op.Phi) visitValue(node);
    }
  } while (changed);
}

function mark(table: SideTable, node: Node): void {
  if (table[node]) return;
  table[node] = 1;
  // Only a phi can be behind the sweep.
  if (opOf(node) === Op.Phi && opOf(markerOfPhi(node)) === Op.Loop) changed = true;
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
    for (let phi = next(node); opOf(phi) === Op.Phi; phi = next(phi)) markDivergent(phi);
}

function passToPhis(jump: Node): void {
  for (let phi = next(targetOf(jump)); opOf(phi) === Op.Phi; phi = next(phi)) {
    if (isDivergent(inputOf(phi, jump))) markDivergent(phi);
    if (needsVgpr(inputOf(phi, jump))) mark(inVgpr, phi);
  }
}

function visitValue(node: Node): void {
  if (isAlwaysScalar(node)) return;
  let differs = differsByLane(node);
  let isVector = onlyVectorUnitsDo(node);
  for (let i = 0; i < operandCount(node); i++) {
    differs = differs || isDivergent(operand(node, i));
    isVector = isVector || needsVgpr(operand(node, i));
  }
  if (differs) markDivergent(node);
  else if (isVector && typeOf(node) !== Type.Bool && !isScalarLoad(node)) mark(inVgpr, node);
}

function isAlwaysScalar(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Shuffle) return !isDivergent(operand(node, 1));
  if (kind === Intrinsic.Descriptor || kind === Intrinsic.Ballot || kind === Intrinsic.Reduce) return true;
  return opOf(node) === Op.SubgroupBroadcastFirst;
}

function differsByLane(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.Argument) return (detailOf(node) & 0xff) >= Argument.Primitive;
  if (kind === Intrinsic.Load) return memoryOf(node) === Memory.Scratch;
  return (kind >= Intrinsic.Interpolate && kind <= Intrinsic.LanesBelow) || kind >= Intrinsic.InclusiveScan;
}

/** The scalar unit has no floats, and reads only memory that cannot change. */
function onlyVectorUnitsDo(node: Node): bool {
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.BitField) return opOf(operand(node, 1)) !== Op.Const || opOf(operand(node, 2)) !== Op.Const;
  if (kind !== Intrinsic.None)
    return kind === Intrinsic.Machine || kind === Intrinsic.Load || kind === Intrinsic.ImageRead;
  const op = opOf(node);
  if (op === Op.Select || op === Op.Bitcast || op === Op.Extract) return false;
  return isFloat(typeOf(node)) || (op === Op.Convert && isFloat(typeOf(operand(node, 0))));
}

export function isScalarLoad(node: Node): bool {
  return (
    opOf(node) === Op.Intrinsic &&
    intrinsicOf(node) === Intrinsic.Load &&
    !isDivergent(node) &&
    typeOf(node) !== Type.F16
  );
}
