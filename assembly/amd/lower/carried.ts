// What only Vulkan has, and the readers carry as instructions of SPIR-V, in terms of the IR's own operations.
// Those on images, matrices and inputs wait for the passes that lower these; any other is refused.

import {
  apply,
  assemble,
  choose,
  clamped,
  converted,
  emit,
  emitGathered,
  fma,
  folded,
  gathered,
  like,
  masked,
  part,
  plus,
  reinterpreted,
  uint,
  useFlags,
} from '../../ir/builder';
import { carriedOpcodeOf } from '../../ir/carried';
import { isConstant, repeatedScalar } from '../../ir/constants';
import { nextMarker } from '../../ir/control-flow';
import { immediateOf, NONE, Node, next, operand, operandCount, opOf, typeOf } from '../../ir/nodes';
import { countOf, elementOf, isCarriedType } from '../../ir/type-table';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { Op } from '../../shared/ops';
import { ExecutionMode, Spv, Std450 } from '../../shared/spirv-grammar';
import { Flag } from '../../shared/stream';
import { isScalar, isSigned, lanesOf, scalarBytes, scalarOf, Type, vectorOf, withSign } from '../../shared/types';
import { Refusal } from '../shared/refusals';
import { intrinsic, lowerEach, withSignOf } from './build';
import { highWord } from './division';
import { lowerGroupOperation } from './group-operations';
import { Intrinsic, isCarried } from './intrinsics';
import { lowerOrderedAccess } from './ordered-accesses';
import { mayTakeApart, refuse, refuseUnmodelled } from './request';
import { asWord, cast } from './words';

export function lowerCarried(fn: Node): bool {
  return lowerEach(fn, (node: Node): Node => {
    if (!isCarried(node)) return NONE;
    const code = carriedOpcodeOf(node);
    let value = lowerCarriedValue(node);
    if (value === NONE) value = lowerOrderedAccess(node, code);
    if (value === NONE) value = lowerGroupOperation(node, code);
    return value;
  });
}

/** Once every pass that knows one has run. */
export function refuseLeftovers(fn: Node): bool {
  let handle = NONE;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Call) refuse(Refusal.TooLarge, node);
    else if (isCarried(node) && carriedOpcodeOf(node) === Spv.SampledImage) handle = node;
    else if (isCarried(node)) refuseUnmodelled(node, carriedOpcodeOf(node));
  }
  // Only now, since what uses it says more.
  if (handle !== NONE) refuseUnmodelled(handle, Spv.SampledImage);
  return false;
}

/** Of an instruction that only computes, which may stand outside any function. `NONE` if it is no such one. */
export function lowerCarriedValue(node: Node): Node {
  const code = carriedOpcodeOf(node);
  const type = typeOf(node);
  const a = operandOrNone(node, 0);
  const b = operandOrNone(node, 1);
  if (isCarriedType(type) || isCarriedType(typeOf(a))) return NONE;
  switch (code) {
    case Spv.CopyObject:
      return isConstant(a) ? a : converted(intrinsic(Intrinsic.NonUniform, 0, Type.U32, converted(a, Type.U32)), type);
    case Spv.CopyLogical:
      return copyAs(a, type);
    case Spv.CompositeConstruct:
    case Spv.SpecConstantComposite:
      for (let i = 0; i < operandCount(node); i++) gathered.push(operand(node, i));
      return folded(emitGathered(Op.Construct, type, operandCount(node)));
    case Spv.CompositeConstructReplicateEXT:
    case Spv.ConstantCompositeReplicateEXT:
    case Spv.SpecConstantCompositeReplicateEXT:
      if (!mayTakeApart(type, node)) return NONE;
      for (let i = 0; i < countOf(type); i++) gathered.push(a);
      return folded(assemble(type));
    case Spv.CompositeExtract:
      return partAlong(a, node, 1);
    case Spv.CompositeInsert:
      return mayTakeApart(type, node) ? withPart(b, a, node, 2) : NONE;
    case Spv.SMod:
      return reinterpreted(flooredRemainder(withSignOf(a, true), withSignOf(b, true)), scalarOf(type));
    case Spv.IAddCarry:
    case Spv.ISubBorrow:
    case Spv.UMulExtended:
    case Spv.SMulExtended:
      return scalarBytes(typeOf(a)) === 4 ? extendedResult(code, type, a, b) : NONE;
    case Spv.FmaKHR:
      return fma(a, b, operand(node, 2));
    case Spv.ExtInst:
      return lowerExtended(node, immediateOf(a));
    case Spv.IsHelperInvocationEXT:
      return intrinsic(Intrinsic.IsHelper, 0, Type.Bool);
    case Spv.ExecutionMode:
    case Spv.ExecutionModeId:
      if (immediateOf(a) === ExecutionMode.DerivativeGroupQuadsKHR) refuse(Refusal.QuadsInCompute, node);
      return changesNoCode(immediateOf(a)) ? node : NONE;
  }
  if (code >= Spv.FOrdEqual && code <= Spv.FUnordGreaterThanEqual) return comparison(code, a, b);
  return code >= Spv.SDot && code <= Spv.SUDotAccSat ? integerDot(node, code) : NONE;
}

/** Those of floats that the IR lacks. One that holds for a NaN is the negation of its opposite. */
function comparison(code: Spv, a: Node, b: Node): Node {
  if (code <= Spv.FUnordNotEqual) {
    const differs = apply(Op.Or, apply(Op.Less, a, b), apply(Op.Greater, a, b));
    return code === Spv.FOrdNotEqual ? differs : apply(Op.Not, differs);
  }
  const isStrict = code <= Spv.FUnordGreaterThan;
  const isLess = code === Spv.FUnordLessThan || code === Spv.FUnordLessThanEqual;
  return apply(Op.Not, apply(isStrict ? Op.GreaterEqual : Op.Greater, isLess ? a : b, isLess ? b : a));
}

function changesNoCode(mode: ExecutionMode): bool {
  return mode < ExecutionMode.PixelInterlockOrderedEXT || mode > ExecutionMode.ShadingRateInterlockUnorderedEXT;
}

function copyAs(value: Node, type: Type): Node {
  if (typeOf(value) === type || !mayTakeApart(type, value)) return value;
  for (let i = 0; i < countOf(type); i++) gathered.push(copyAs(part(value, i), elementOf(type, i)));
  return assemble(type);
}

/** The indices are the operands of `path` from `first` on. */
function partAlong(whole: Node, path: Node, first: i32): Node {
  for (let i = first; i < operandCount(path); i++) whole = part(whole, immediateOf(operand(path, i)));
  return whole;
}

function withPart(whole: Node, value: Node, path: Node, first: i32): Node {
  if (first === operandCount(path)) return value;
  for (let i = 0; i < countOf(typeOf(whole)); i++) {
    const element = part(whole, i);
    gathered.push(i === immediateOf(operand(path, first)) ? withPart(element, value, path, first + 1) : element);
  }
  return folded(assemble(typeOf(whole)));
}

/** It has the sign of the divisor. */
function flooredRemainder(x: Node, y: Node): Node {
  useFlags(Flag.Unguarded);
  const divisor = repeatedScalar(y);
  if (
    opOf(divisor) === Op.Const &&
    immediateOf(divisor) > 0 &&
    scalarBytes(typeOf(x)) === 4 &&
    popcnt(immediateOf(divisor)) === 1
  )
    return masked(x, immediateOf(divisor) - 1);
  const zero = like(x, 0);
  const remainder = apply(Op.Rem, x, y);
  const signsAgree = apply(Op.Equal, apply(Op.Less, x, zero), apply(Op.Less, y, zero));
  return choose(apply(Op.Or, signsAgree, apply(Op.Equal, remainder, zero)), remainder, plus(remainder, y));
}

/** A struct of the low words, and of the high words or the carries. */
function extendedResult(code: Spv, type: Type, a: Node, b: Node): Node {
  const half = elementOf(type, 0);
  const x = reinterpreted(a, Type.U32);
  const y = reinterpreted(b, Type.U32);
  const low = apply(code === Spv.IAddCarry ? Op.Add : code === Spv.ISubBorrow ? Op.Sub : Op.Mul, x, y);
  gathered.push(reinterpreted(low, scalarOf(half)));
  for (let lane = 0; lane < lanesOf(half); lane++) {
    if (code === Spv.IAddCarry) gathered.push(apply(Op.Less, part(low, lane), part(x, lane)));
    else if (code === Spv.ISubBorrow) gathered.push(apply(Op.Less, part(x, lane), part(y, lane)));
    else gathered.push(highWord(part(x, lane), part(y, lane), code === Spv.SMulExtended));
    gathered.push(converted(gathered.pop(), scalarOf(half)));
  }
  gathered.push(assemble(half));
  return assemble(type);
}

/** The hardware's minimum and maximum pass over a NaN anyway. */
function lowerExtended(node: Node, code: Std450): Node {
  const x = operandOrNone(node, 1);
  if (code === Std450.PackDouble2x32 || code === Std450.UnpackDouble2x32) return emit(Op.Bitcast, typeOf(node), x);
  if (code === Std450.NClamp) return clamped(x, operand(node, 2), operand(node, 3));
  if (code !== Std450.NMin && code !== Std450.NMax) return NONE;
  return apply(code === Std450.NMin ? Op.Min : Op.Max, x, operand(node, 2));
}

function integerDot(node: Node, code: Spv): Node {
  const type = typeOf(node);
  const saturates = code >= Spv.SDotAccSat;
  const kind = saturates ? code - (Spv.SDotAccSat - Spv.SDot) : code;
  const a = operand(node, 0);
  const b = operand(node, 1);
  const isBytes = isScalar(typeOf(a)) || (scalarBytes(typeOf(a)) === 1 && lanesOf(typeOf(a)) === 4);
  const hasSign = kind !== Spv.UDot;
  const result = withSign(type, hasSign);
  let sum = NONE;
  if (isBytes && kind !== Spv.SUDot) {
    const packedOp = hasSign ? Op.Dot4I8Packed : Op.Dot4U8Packed;
    sum = converted(emit(packedOp, hasSign ? Type.I32 : Type.U32, asWord(a), asWord(b)), result);
  } else sum = emit(Op.Dot, result, factorsOf(a, hasSign, result), factorsOf(b, kind === Spv.SDot, result));
  return reinterpreted(saturates ? saturatedSum(sum, reinterpreted(operand(node, 2), result)) : sum, type);
}

function factorsOf(value: Node, hasSign: boolean, result: Type): Node {
  const vector = isScalar(typeOf(value)) ? cast(value, vectorOf(Type.U8, 4)) : value;
  return converted(withSignOf(vector, hasSign), result);
}

function saturatedSum(a: Node, b: Node): Node {
  const sum = plus(a, b);
  const zero = like(a, 0);
  if (!isSigned(typeOf(a))) return choose(apply(Op.Less, sum, a), apply(Op.Not, zero), sum);
  const least = apply(Op.ShiftLeft, like(a, 1), uint(8 * scalarBytes(typeOf(a)) - 1));
  const falls = apply(Op.Less, b, zero);
  return choose(apply(Op.Equal, falls, apply(Op.Less, sum, a)), sum, choose(falls, least, apply(Op.Not, least)));
}
