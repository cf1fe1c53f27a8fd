// Spells out each operation that the target lacks, in terms of those that it has. operations.table says which it lacks,
// and `lacksShape` adds the few that it has for some shapes of operand only. What has no formula here is left for
// another legaliser to reshape or refuse.
import {
  apply,
  choose,
  clamped,
  converted,
  emit,
  int,
  like,
  minus,
  negated,
  over,
  plus,
  times,
  widened,
  workgroupBarrier,
} from '../ir/builder';
import { NONE, Node, operand, opOf, typeOf } from '../ir/nodes';
import { targetHasOperation } from '../ir/signatures';
import { has, Op, Ordering, Trait } from '../shared/ops';
import { OperationSet, Setting } from '../shared/settings';
import { Flag } from '../shared/stream';
import {
  isFloat,
  isMatrix,
  isScalar,
  isVector,
  NumberKind,
  numberKindOf,
  scalarOf,
  Type,
  vectorOf,
} from '../shared/types';
import { setting } from '../support/settings';
import { classifyFloat, extractField, insertField, scaleByPowerOfTwo, scanBits, splitFloat } from './formulas/bits';
import { packedBytes } from './formulas/bytes';
import { flooredRemainder, truncatedRemainder } from './formulas/division';
import { byLane, clampedBetween, dotByLanes, hasLogicOnVectors, laneOf } from './formulas/lanes';
import { inverse, outerProduct } from './formulas/matrices';
import { operandOrNone, rewriteEach, spellOut } from './rewrite-instructions';

export function expandBuiltins(): bool {
  return rewriteEach(expand);
}

function lacksShape(node: Node): bool {
  const operations = setting(Setting.Operations);
  if (operations === OperationSet.Wgsl) return false;
  const type = typeOf(node);
  switch (opOf(node)) {
    case Op.All:
    case Op.Any:
      return isScalar(typeOf(operand(node, 0)));
    case Op.Add:
    case Op.Sub:
      return isMatrix(type) && operations === OperationSet.Spirv;
    case Op.Mod:
      // GLSL lets only the divisor be a scalar among vectors.
      return typeOf(operand(node, 0)) !== type && operations !== OperationSet.Spirv;
    case Op.And:
    case Op.Or:
      return isVector(type) && scalarOf(type) === Type.Bool && !hasLogicOnVectors();
    case Op.Select:
      return isVector(typeOf(operand(node, 2))) && !isFloat(type) && !hasLogicOnVectors();
  }
  return false;
}

function expand(node: Node): Node {
  const op = opOf(node);
  const x = operand(node, 0);
  if (targetHasOperation(op, typeOf(x)) && !lacksShape(node)) return NONE;
  const type = typeOf(node);
  const y = operandOrNone(node, 1);
  const z = operandOrNone(node, 2);
  switch (op) {
    case Op.All:
    case Op.Any:
      return x;
    case Op.Add:
    case Op.Sub:
    case Op.And:
    case Op.Or:
    case Op.Select:
      return lacksShape(node) ? byLane(type, apply, op, x, y, z) : NONE;
    case Op.Xor:
      return scalarOf(type) === Type.Bool ? apply(Op.NotEqual, x, y) : NONE;
    case Op.Rem:
      return truncatedRemainder(x, y);
    case Op.Mod:
      return lacksShape(node) ? apply(op, widened(x, type), y) : flooredRemainder(x, y);
    case Op.Abs:
      return numberKindOf(type) === NumberKind.Unsigned ? x : apply(Op.Max, x, negated(x));
    case Op.Min:
    case Op.Max:
      return byLane(type, chooseExtreme, op, x, y);
    case Op.Clamp:
      return clamped(x, y, z);
    case Op.Saturate:
      return clampedBetween(x, 0, 1);
    case Op.Fma:
      return plus(times(x, y), z);
    case Op.ModfFraction:
      return minus(x, apply(Op.Trunc, x));
    case Op.Dot:
      return dotByLanes(x, y);
    case Op.IsNan:
    case Op.IsInf:
      return classifyFloat(op, x);
    case Op.MatrixCompMult:
      return byLane(type, apply, Op.Mul, x, y);
    case Op.OuterProduct:
      return outerProduct(type, x, y);
    case Op.Inverse:
      return spellOut(node, 'inverse', inverse, Flag.None);
    case Op.TextureSampleBaseClampToEdge:
      return sampleWithinEdges(type, x, y, z);
    case Op.WorkgroupUniformLoad:
      return targetHasOperation(Op.Barrier, Type.U32) ? loadBetweenBarriers(type, x) : NONE;
    case Op.SubgroupAllEqual:
      return targetHasOperation(Op.SubgroupAll, Type.Bool) ? equalsFirstInSubgroup(x) : NONE;
  }
  // The long formulas know only the bits of an f32. A target that needs them has no other floats, and refuses those.
  const name = nameOfLongFormula(op);
  return name.length === 0 || scalarOf(typeOf(x)) === Type.F16 ? NONE : spellOut(node, name, longFormula);
}

/** Empty if there is none. */
function nameOfLongFormula(op: Op): string {
  switch (op) {
    case Op.CountLeadingZeros:
      return 'countLeadingZeros';
    case Op.CountTrailingZeros:
      return 'countTrailingZeros';
    case Op.CountOneBits:
      return 'countOneBits';
    case Op.FirstLeadingBit:
      return 'firstLeadingBit';
    case Op.FirstTrailingBit:
      return 'firstTrailingBit';
    case Op.ReverseBits:
      return 'reverseBits';
    case Op.ExtractBits:
      return 'extractBits';
    case Op.InsertBits:
      return 'insertBits';
    case Op.FrexpFraction:
      return 'frexpFraction';
    case Op.FrexpExponent:
      return 'frexpExponent';
    case Op.Ldexp:
      return 'ldexp';
    case Op.QuantizeToF16:
      return 'quantizeToF16';
    case Op.Pack4x8snorm:
      return 'pack4x8snorm';
    case Op.Pack4x8unorm:
      return 'pack4x8unorm';
    case Op.Pack4xI8:
      return 'pack4xI8';
    case Op.Pack4xU8:
      return 'pack4xU8';
    case Op.Pack4xI8Clamp:
      return 'pack4xI8Clamp';
    case Op.Pack4xU8Clamp:
      return 'pack4xU8Clamp';
    case Op.Unpack4x8snorm:
      return 'unpack4x8snorm';
    case Op.Unpack4x8unorm:
      return 'unpack4x8unorm';
    case Op.Unpack4xI8:
      return 'unpack4xI8';
    case Op.Unpack4xU8:
      return 'unpack4xU8';
    case Op.Dot4U8Packed:
      return 'dot4U8Packed';
    case Op.Dot4I8Packed:
      return 'dot4I8Packed';
  }
  return '';
}

function longFormula(op: Op, x: Node, y: Node, z: Node, w: Node): Node {
  switch (op) {
    case Op.ExtractBits:
      return extractField(x, y, z);
    case Op.InsertBits:
      return insertField(x, y, z, w);
    case Op.FrexpFraction:
    case Op.FrexpExponent:
      return splitFloat(op, x);
    case Op.Ldexp:
      return scaleByPowerOfTwo(x, y);
    case Op.QuantizeToF16:
      return byLane(typeOf(x), passThroughHalf, op, x);
  }
  const isOnBytes = has(op, Trait.Packing) || op === Op.Dot4I8Packed || op === Op.Dot4U8Packed;
  return isOnBytes ? packedBytes(op, x, y) : scanBits(op, x);
}

function passThroughHalf(_op: Op, x: Node, _y: Node, _z: Node, _w: Node): Node {
  return laneOf(apply(Op.Unpack2x16float, apply(Op.Pack2x16float, x)), 0);
}

function chooseExtreme(op: Op, x: Node, y: Node, _z: Node, _w: Node): Node {
  return choose(apply(op === Op.Min ? Op.Less : Op.Greater, x, y), x, y);
}

/** WGSL, `textureSampleBaseClampToEdge`: level 0, with the coordinates kept half a texel in from each edge. */
function sampleWithinEdges(type: Type, texture: Node, sampler: Node, coordinates: Node): Node {
  const size = converted(emit(Op.TextureDimensions, vectorOf(Type.U32, 2), texture, int(0)), Type.F32);
  const margin = over(like(size, 0.5), size);
  const inside = apply(Op.Clamp, coordinates, margin, minus(like(size, 1), margin));
  return emit(Op.TextureSampleLevel, type, texture, sampler, inside, like(size, 0));
}

/** The first barrier waits for earlier stores, and the second keeps later ones from any invocation's load. */
function loadBetweenBarriers(type: Type, pointer: Node): Node {
  workgroupBarrier(Ordering.WorkgroupMemory);
  const value = emit(Op.Load, type, pointer);
  workgroupBarrier(Ordering.WorkgroupMemory);
  return value;
}

/** WGSL broadcasts only numbers. */
function equalsFirstInSubgroup(x: Node): Node {
  const value = typeOf(x) === Type.Bool ? converted(x, Type.U32) : x;
  return apply(Op.SubgroupAll, apply(Op.Equal, value, apply(Op.SubgroupBroadcastFirst, value)));
}
