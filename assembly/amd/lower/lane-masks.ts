// A condition that depends on nothing but a lane's number is the same mask in every wave, and so a constant.

import { uint } from '../../ir/builder';
import { boolConstant, isConstant, isZero } from '../../ir/constants';
import { evaluate } from '../../ir/evaluate';
import { extractBits } from '../../ir/evaluate/scalars';
import { immediateOf, is, NONE, Node, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Type } from '../../shared/types';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Argument } from '../shared/machine';
import { intrinsic, isIntegerCast, lowerEach } from './build';
import { ID_BITS, workgroupExtent } from './builtin-inputs';
import { detailOf, Intrinsic, intrinsicOf } from './intrinsics';

/** So many operations are followed back from a condition. */
const MAX_DEPTH: i32 = 6;

export function foldLaneMasks(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => {
    if (typeOf(node) !== Type.Bool || !is(node, Trait.ByComponent)) return NONE;
    let mask: i64 = 0;
    for (let lane = 0; lane < program.waveSize; lane++) {
      const holds = valueIn(lane, node, MAX_DEPTH);
      if (holds === NONE) return NONE;
      mask |= (<i64>immediateOf(holds)) << lane;
    }
    if (mask === 0 || popcnt(mask) === program.waveSize) return boolConstant(mask !== 0);
    return intrinsic(Intrinsic.LaneMask, 0, Type.Bool, uint(<i32>mask), uint(<i32>(mask >> 32)));
  });
}

/** A constant, or `NONE` if it is not known. */
function valueIn(lane: i32, node: Node, depth: i32): Node {
  if (isConstant(node)) return opOf(node) === Op.Const ? node : NONE;
  const kind = intrinsicOf(node);
  if (kind === Intrinsic.LaneId || isIndexInOneWave(node)) return uint(lane);
  if (kind === Intrinsic.Argument) return localIdIn(lane, detailOf(node));
  if (kind === Intrinsic.LaneMask) return boolConstant(((immediateOf(operand(node, lane >> 5)) >> lane) & 1) !== 0);
  const isField = kind === Intrinsic.BitField;
  if (depth === 0 || operandCount(node) > 3 || !(isField || is(node, Trait.ByComponent) || isIntegerCast(node)))
    return NONE;
  const a = valueIn(lane, operand(node, 0), depth - 1);
  const b = a !== NONE && operandCount(node) > 1 ? valueIn(lane, operand(node, 1), depth - 1) : a;
  const c = b !== NONE && operandCount(node) > 2 ? valueIn(lane, operand(node, 2), depth - 1) : b;
  if (c === NONE) return NONE;
  if (isField) return uint(extractBits(immediateOf(a), immediateOf(b) & 31, immediateOf(c), detailOf(node) !== 0));
  return evaluate(node, a, operandCount(node) > 1 ? b : NONE, operandCount(node) > 2 ? c : NONE, NONE);
}

function isIndexInOneWave(node: Node): bool {
  if (intrinsicOf(node) !== Intrinsic.CountBelow) return false;
  return operand(node, 0) === uint(-1) && operand(node, 1) === uint(-1) && isZero(operand(node, 2));
}

function localIdIn(lane: i32, argument: i32): Node {
  if ((argument & 0xff) !== Argument.LocalId || program.workgroupSize > program.waveSize) return NONE;
  let packed = 0;
  for (let axis = 0, rest = lane; axis < 3; rest /= workgroupExtent(axis++))
    packed |= (rest % workgroupExtent(axis)) << (ID_BITS * axis);
  return uint(
    chipHas(Feature.PackedLocalIds) ? packed : extractBits(packed, ID_BITS * (argument >> 8), ID_BITS, false),
  );
}
