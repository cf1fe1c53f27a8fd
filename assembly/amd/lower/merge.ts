// Merges the loads, and the stores, of neighbouring bytes within a block. A load takes the place of the earlier of the
// two and a store that of the later, so no access that might overlap it may stand between.

import { nextMarker } from '../../ir/control-flow';
import { immediateOf, is, Node, next, operand, opOf } from '../../ir/nodes';
import { BarrierOperand, Op, Ordering, Trait } from '../../shared/ops';
import { scalarBytes } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { make, Vec } from '../machine/arena';
import { Feature } from '../machine/chips';
import { roundUp } from '../machine/occupancy';
import { chipHas } from '../machine/program';
import { analyseDivergence, isDivergent } from '../select/divergence';
import { AddressSum } from './addresses';
import {
  AccessOperand,
  hasDescriptor,
  Intrinsic,
  intrinsicOf,
  isCoherentAccess,
  isDiscard,
  isSteadyLoad,
  Memory,
  memoryOf,
  storedScalarOf,
} from './intrinsics';
import { MAX_ACCESS_BYTES } from './place';
import { Base, bytesOfAccess, Range } from './ranges';
import { spellRange } from './spell-ranges';
import { variesByLane } from './waterfalls';

const MAX_SCALAR_BYTES: i32 = 64;
/** The widest gap that a merged load might still be worth. */
const MAX_HOLE: i32 = 28;
/** Bound the search for a partner, and for an access in between. */
const MAX_PARTNERS: i32 = 64;
const MAX_BETWEEN: i32 = 1024;

/** By the first value in its sum, a list of `Base`. */
const basesByValue = new SideTable();

export function mergeAccesses(fn: Node): bool {
  analyseDivergence(fn);
  basesByValue.clear();
  const block = BlockOfAccesses.create();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const kind = intrinsicOf(node);
    if (is(node, Trait.Marker | Trait.Terminator) || isDiscard(node)) block.finish();
    else if (opOf(node) === Op.Barrier) block.noteBarrier(immediateOf(operand(node, BarrierOperand.Ordering)));
    else if (kind === Intrinsic.Load || kind === Intrinsic.Store || kind === Intrinsic.Atomic) block.add(node);
  }
  return true;
}

@unmanaged
class BlockOfAccesses {
  private bases!: Vec<Base>;
  /** In program order. One that has been merged into another leaves a hole. */
  private ranges!: Vec<Range | null>;
  private ldsBarriers!: i32;
  private bufferBarriers!: i32;

  static create(): BlockOfAccesses {
    const block = make<BlockOfAccesses>();
    block.bases = make<Vec<Base>>();
    block.ranges = make<Vec<Range | null>>();
    return block;
  }

  noteBarrier(ordering: Ordering): void {
    if (ordering & Ordering.WorkgroupMemory) this.ldsBarriers++;
    if (ordering & Ordering.Buffers) this.bufferBarriers++;
  }

  add(node: Node): void {
    const sum = AddressSum.of(operand(node, AccessOperand.Address));
    const kind = intrinsicOf(node);
    const range = make<Range>();
    range.base = this.baseFor(node, sum);
    range.node = node;
    range.leader = range;
    range.members = make<Vec<Range>>();
    range.members.push(range);
    range.position = range.nodePosition = this.ranges.length;
    range.offset = range.nodeOffset = sum.constant;
    range.bytes = bytesOfAccess(node);
    range.unit = scalarBytes(storedScalarOf(node));
    range.writes = kind !== Intrinsic.Load;
    range.isScalar = isSteadyLoad(node) && !isDivergent(node) && !variesByLane(operand(node, AccessOperand.Descriptor));
    this.ranges.push(range);
    if (kind === Intrinsic.Atomic || range.memory === Memory.Table) return;
    const sorted = range.writes ? range.base.stores : range.base.loads;
    let at = sorted.length;
    while (at > 0 && changetype<Range>(sorted[at - 1]).offset > range.offset) at--;
    sorted.insert(at, range);
  }

  private baseFor(node: Node, sum: AddressSum): Base {
    const memory = memoryOf(node);
    const epoch = memory === Memory.Lds ? this.ldsBarriers : isInBuffer(memory) ? this.bufferBarriers : 0;
    const descriptor = operand(node, AccessOperand.Descriptor);
    const key = keyOf(node, sum);
    let known = changetype<Base | null>(basesByValue[key]);
    while (known) {
      const isAlike = memoryOf(known.model) === memory && operand(known.model, AccessOperand.Descriptor) === descriptor;
      if (isAlike && known.epoch === epoch && known.sum.hasTermsOf(sum)) return known;
      known = known.next;
    }
    const base = make<Base>();
    base.model = node;
    base.sum = sum;
    base.epoch = epoch;
    base.loads = make<Vec<Range | null>>();
    base.stores = make<Vec<Range | null>>();
    base.next = changetype<Base | null>(basesByValue[key]);
    basesByValue[key] = changetype<i32>(base);
    this.bases.push(base);
    return base;
  }

  finish(): void {
    for (let i = 0; i < this.bases.length; i++) {
      const base = this.bases[i];
      basesByValue[keyOf(base.model, base.sum)] = 0;
      while (this.mergeAmong(base.loads));
      while (this.mergeAmong(base.stores));
    }
    for (let i = 0; i < this.ranges.length; i++) {
      const range = this.ranges[i];
      if (range && intrinsicOf(range.node) !== Intrinsic.Atomic) spellRange(range);
    }
    this.bases.length = this.ranges.length = 0;
  }

  private mergeAmong(sorted: Vec<Range | null>): bool {
    let progress = false;
    for (let i = 0; i < sorted.length; i++) {
      const low = sorted[i];
      for (let j = i + 1, tries = 0; low && low.gap === 0 && j < sorted.length && tries < MAX_PARTNERS; j++) {
        const high = sorted[j];
        if (high === null || high.gap !== 0) continue;
        tries++;
        const isLds = low.memory === Memory.Lds;
        const isApart = high.offset - low.end > (low.writes || isLds ? 0 : MAX_HOLE);
        if (isApart && !isLds) break;
        const unit = isApart ? pairedUnit(low, high) : mergedUnit(low, high);
        if (unit === 0 || !this.mayMeet(low, high)) continue;
        if (isApart) low.gap = high.offset - low.offset;
        else low.bytes = max(low.end, high.end) - low.offset;
        low.unit = unit;
        this.absorb(low, high);
        sorted[j] = null;
        progress = true;
      }
    }
    return progress;
  }

  private mayMeet(a: Range, b: Range): bool {
    if (opOf(a.node) !== opOf(b.node) || isCoherentAccess(a.node) !== isCoherentAccess(b.node)) return false;
    if (isSteadyLoad(a.node)) return true;
    const first = min(a.position, b.position);
    const last = max(a.position, b.position);
    const moved = (a.position === first) === a.writes ? a : b;
    if (last - first > MAX_BETWEEN) return false;
    for (let at = first + 1; at < last; at++) {
      const other = this.ranges[at];
      if (other && (other.writes || moved.writes) && mayOverlap(moved, other)) return false;
    }
    return true;
  }

  private absorb(kept: Range, other: Range): void {
    this.ranges[kept.position] = this.ranges[other.position] = null;
    if (other.position > kept.position === kept.writes) {
      kept.leader = other.leader;
      kept.position = other.position;
    }
    this.ranges[kept.position] = kept;
    for (let i = 0; i < other.members.length; i++) {
      let at = kept.members.length;
      while (at > 0 && kept.members[at - 1].nodePosition > other.members[i].nodePosition) at--;
      kept.members.insert(at, other.members[i]);
    }
  }
}

function keyOf(access: Node, sum: AddressSum): Node {
  return sum.terms.length > 0 ? sum.terms[sum.terms.length - 2] : operand(access, AccessOperand.Descriptor);
}

function isInBuffer(memory: Memory): bool {
  return memory === Memory.Storage || memory === Memory.Global;
}

function mayOverlap(a: Range, b: Range): bool {
  if (isSteadyLoad(b.node) || (a.memory !== b.memory && !(isInBuffer(a.memory) && isInBuffer(b.memory)))) return false;
  return a.base !== b.base || (a.offset < b.end && b.offset < a.end);
}

/** The bytes that an instruction would really load. */
function loadedBytes(range: Range, bytes: i32): i32 {
  const hasThreeWords = !range.isScalar || chipHas(Feature.ThreeWordScalarLoads);
  if (bytes === 12 && hasThreeWords) return bytes;
  return 1 << (32 - clz(bytes - 1));
}

/** The size of the components of one access for both, or 0 if the driver makes none. */
function mergedUnit(low: Range, high: Range): i32 {
  const bytes = max(low.end, high.end) - low.offset;
  const loaded = loadedBytes(low, bytes);
  if (loaded > (low.isScalar ? MAX_SCALAR_BYTES : MAX_ACCESS_BYTES)) return 0;
  if (!low.writes) {
    // Only a descriptor keeps a load that is rounded up from running off the end of its memory.
    if (!hasDescriptor(low.memory) && loaded > roundUp(bytes, 4) + (low.memory === Memory.Constant ? 4 : 0)) return 0;
    const spare = low.isScalar && loaded >= 16 ? 4 : 0;
    if (loaded > loadedBytes(low, low.bytes) + loadedBytes(low, high.bytes) + spare) return 0;
  }
  if (suitsUnit(low, high, bytes, low.unit)) return low.unit;
  if (suitsUnit(low, high, bytes, high.unit)) return high.unit;
  let unit = 8;
  while (unit > 0 && !suitsUnit(low, high, bytes, unit)) unit >>= 1;
  return unit;
}

function suitsUnit(low: Range, high: Range, bytes: i32, unit: i32): bool {
  const count = bytes / unit;
  if (bytes % unit !== 0 || count > 16) return false;
  if (low.writes && ((count > 5 && popcnt(count) !== 1) || (low.bytes | high.bytes) % unit !== 0)) return false;
  const alignment = low.alignmentAt(0);
  if (low.memory !== Memory.Lds) return alignment >= unit && (alignment >= 4 || bytes <= alignment);
  if (bytes === 12) return alignment >= 16;
  if (unit === 2 && alignment < 4) return count <= 2;
  // LDS moves a pair of words, or of double words, from anywhere.
  return count !== 3 && alignment % (bytes === 8 || bytes === 16 ? bytes >> 1 : bytes) === 0;
}

/** As `mergedUnit`, for two pieces of LDS that are apart. An instruction counts the gap in one or 64 of them. */
function pairedUnit(low: Range, high: Range): i32 {
  const size = low.bytes;
  if (high.bytes !== size || (size !== 4 && size !== 8)) return 0;
  if (low.alignmentAt(0) < size || high.alignmentAt(0) < size) return 0;
  const steps = (high.offset - low.offset) / size;
  return steps <= 255 || (steps % 64 === 0 && steps <= 255 * 64) ? size : 0;
}
