// The greatest value that an integer can have, taken as unsigned. It lets a product use the quick multiplier of 24 bits,
// and a constant leave a scalar address, which may not wrap.

import { inputOf, markerOfPhi } from '../../ir/control-flow';
import {
  firstUse,
  immediateOf,
  is,
  NONE,
  Node,
  nextUse,
  operand,
  operandCount,
  opOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { isInteger, isSigned, Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { isArgument } from './build';
import { workgroupExtent } from './builtin-inputs';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';

const ANY: u32 = u32.MAX_VALUE;
const MAX_DEPTH: i32 = 24;
/** Of workgroups along the second and third axes. */
const MAX_WORKGROUPS: u32 = 65535;

/** By node, the complement of its bound, once `isKnown`. */
const bounds = new SideTable();
const isKnown = new SideTable();

export function forgetBounds(): void {
  isKnown.clear();
}

export function upperBound(value: Node, depth: i32 = MAX_DEPTH): u32 {
  if (opOf(value) === Op.Const) return immediateOf(value);
  if (isKnown[value]) return ~bounds[value];
  if (depth === 0 || !isInteger(typeOf(value))) return ANY;
  // A phi that a loop feeds finds itself unbounded.
  isKnown[value] = 1;
  bounds[value] = 0;
  const bound = is(value, Trait.Intrinsic) ? boundOfIntrinsic(value) : boundOfOperation(value, depth - 1);
  bounds[value] = ~bound;
  return bound;
}

export function sumMayWrap(a: Node, b: Node): bool {
  const room = <u64>ANY - upperBound(b);
  // A multiple of a power of two has room below the next one.
  const isScaled = opOf(a) === Op.ShiftLeft && opOf(operand(a, 1)) === Op.Const;
  const multiple = isScaled ? (<u32>1) << immediateOf(operand(a, 1)) : 1;
  return min(upperBound(a), ANY - (multiple - 1)) > room;
}

function capped(value: u64): u32 {
  return <u32>min<u64>(value, ANY);
}

function withLowerBits(bound: u32): u32 {
  return bound === 0 ? 0 : ANY >>> clz(bound);
}

function boundOfIntrinsic(node: Node): u32 {
  const kind = intrinsicOf(node);
  const index = detailOf(node) >> 8;
  if (kind === Intrinsic.LaneId) return program.waveSize - 1;
  if (kind === Intrinsic.SharedConstant) return upperBound(operand(node, 0));
  if (kind === Intrinsic.BitField && detailOf(node) === 0 && opOf(operand(node, 2)) === Op.Const)
    return (1 << immediateOf(operand(node, 2))) - 1;
  if (isArgument(node, Argument.WorkgroupId) || isArgument(node, Argument.WorkgroupCount))
    return index > 0 ? MAX_WORKGROUPS : ANY;
  if (!isArgument(node, Argument.LocalId)) return ANY;
  if (!chipHas(Feature.PackedLocalIds)) return workgroupExtent(index) - 1;
  return program.workgroupSize === program.workgroupSizeX ? program.workgroupSizeX - 1 : ANY;
}

function boundOfOperation(node: Node, depth: i32): u32 {
  const op = opOf(node);
  if (op === Op.Phi) {
    let bound: u32 = 0;
    for (let use = firstUse(markerOfPhi(node)); use !== NONE && bound !== ANY; use = nextUse(use))
      bound = max(bound, upperBound(inputOf(node, userOf(use)), depth));
    return bound;
  }
  if (op === Op.Undef) return 0;
  if (op === Op.Convert && typeOf(operand(node, 0)) === Type.Bool) return 1;
  if (!is(node, Trait.ByComponent) && op !== Op.Bitcast) return ANY;
  const a = upperBound(operand(node, 0), depth);
  if (operandCount(node) === 1) return op === Op.Bitcast ? a : op === Op.CountOneBits ? 32 : ANY;
  const second = operand(node, 1);
  const b = upperBound(second, depth);
  const least: u32 = opOf(second) === Op.Const ? b : 0;
  const mayBeNegative = isSigned(typeOf(node)) && <i32>(a | b) < 0;
  switch (op) {
    case Op.Add:
      return capped(<u64>a + b);
    case Op.Mul:
      return capped(<u64>a * b);
    case Op.And:
      return withLowerBits(a) & withLowerBits(b);
    case Op.Or:
    case Op.Xor:
      return withLowerBits(a | b);
    case Op.ShiftLeft:
      return capped((<u64>a) << min<u32>(b, 31));
    case Op.ShiftRight:
      return mayBeNegative ? ANY : a >>> least;
    case Op.Min:
      return mayBeNegative ? ANY : min(a, b);
    case Op.Max:
    case Op.Select:
      return max(a, b);
  }
  return ANY;
}
