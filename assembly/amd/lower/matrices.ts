// Cooperative matrices of 16 by 16, as arrays of the elements that each lane holds. A lane has part of one column, or for
// the first factor part of one row (RDNA 3 ISA, 7.9; RDNA 4 ISA, 7.12).

import {
  apply,
  assemble,
  converted,
  folded,
  gathered,
  like,
  masked,
  minus,
  negated,
  numberIn,
  over,
  part,
  plus,
  pointerToElement,
  reinterpreted,
  shiftedRight,
  times,
  uint,
} from '../../ir/builder';
import { carriedOpcodeOf, componentTypeOf, isCarriedAs, typeOperandOf } from '../../ir/carried';
import { isZero, undefOf, zeroOf } from '../../ir/constants';
import { replace } from '../../ir/edit';
import { arrayOf, structOf } from '../../ir/layout';
import {
  appendOperand,
  immediateOf,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  setOperand,
  setType,
  truncateOperands,
  typeOf,
} from '../../ir/nodes';
import {
  countOf,
  elementOf,
  isCarriedType,
  kindOf,
  membersOf,
  pointerLike,
  structNameOf,
  typeLimit,
  typeOpcodeOf,
} from '../../ir/type-table';
import { operandOrNone } from '../../legalize/rewrite-instructions';
import { Op, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { isFloat, isInteger, isScalar, Kind, scalarBytes, Type, vectorOf, withSign } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { Feature } from '../machine/chips';
import { chipHas, program } from '../machine/program';
import { Opcode } from '../shared/opcodes';
import { Refusal } from '../shared/refusals';
import { at, intrinsicFrom, withSignOf } from './build';
import { laneId } from './builtin-inputs';
import { Intrinsic, isCarried, MATRIX_FLAGS_SHIFT } from './intrinsics';
import { Place } from './place';
import { mayTakeApart, refuseUnmodelled, request } from './request';
import { bitsIn, scalarInWord } from './words';

const SIDE: i32 = 16;

/** SPIR-V's `CooperativeMatrixUse`. */
const enum Use {
  A,
  B,
  Accumulator,
}

/** By type and by node, what they were before. */
const arrayTypes = new SideTable();
const matrixTypes = new SideTable();

function isCooperative(type: Type): bool {
  return isCarriedAs(type, Spv.TypeCooperativeMatrixKHR);
}

export function holdsMatrices(): bool {
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) if (isCooperative(type)) return true;
  return false;
}

function useOf(matrix: Type): Use {
  return immediateOf(typeOperandOf(matrix, 0));
}

/** Before RDNA 4, each lane holds a whole row or column of a factor. */
function lengthOf(use: Use): i32 {
  return use === Use.Accumulator || chipHas(Feature.SpreadMatrices) ? (SIDE * SIDE) / program.waveSize : SIDE;
}

function isSupported(matrix: Type): bool {
  const component = componentTypeOf(matrix);
  const isSquare = immediateOf(typeOperandOf(matrix, 1)) === SIDE && immediateOf(typeOperandOf(matrix, 2)) === SIDE;
  return chipHas(Feature.Matrices) && isSquare && isScalar(component) && scalarBytes(component) <= 4;
}

/** Refuses every other type that is carried. */
function withoutMatrices(type: Type, user: Node): Type {
  if (type < Type.FirstInTable) return type;
  if (arrayTypes[type] !== Type.Void) return arrayTypes[type];
  let plain = type;
  if (isCooperative(type) && isSupported(type)) plain = arrayOf(componentTypeOf(type), lengthOf(useOf(type)));
  else if (isCarriedType(type))
    refuseUnmodelled(
      user,
      isCooperative(type) && !isScalar(componentTypeOf(type)) ? Spv.TypeFloat : typeOpcodeOf(type),
    );
  else if (kindOf(type) === Kind.Struct) {
    const members = membersOf(type);
    let changes = false;
    for (let i = 0; i < members.length; i++) {
      members[i].type = withoutMatrices(members[i].type, user);
      if (members[i].type !== elementOf(type, i)) changes = true;
    }
    if (changes) plain = structOf(structNameOf(type), members);
  } else if (kindOf(type) === Kind.Pointer || kindOf(type) === Kind.Array) {
    const element = withoutMatrices(elementOf(type), user);
    if (element !== elementOf(type))
      plain = kindOf(type) === Kind.Pointer ? pointerLike(type, element) : arrayOf(element, countOf(type));
  }
  arrayTypes[type] = plain;
  return plain;
}

export function lowerMatrices(fn: Node): bool {
  let holdsCarried = false;
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) if (isCarriedType(type)) holdsCarried = true;
  if (!holdsCarried) return false;
  arrayTypes.clear();
  matrixTypes.clear();
  for (let node = next(NONE), following = NONE; node !== NONE && mayTakeApart(Type.Void, fn); node = following) {
    following = next(node);
    if (isUsed(node) || is(node, Trait.Effect | Trait.Terminator)) retype(node);
  }
  return true;
}

function retype(node: Node): void {
  const type = typeOf(node);
  matrixTypes[node] = type;
  setType(node, withoutMatrices(type, node));
  for (let i = 0; i < operandCount(node); i++) {
    const value = operand(node, i);
    const plain = is(value, Trait.Constant) ? withoutMatrices(typeOf(value), node) : typeOf(value);
    if (plain === typeOf(value)) continue;
    if (carriedOpcodeOf(node) === Spv.CooperativeMatrixLengthKHR && isCarried(node)) continue;
    setOperand(node, i, opOf(value) === Op.Undef ? undefOf(plain) : zeroOf(plain));
  }
  if (!isCarried(node) || request.refusal !== Refusal.None) return;
  at(node);
  const value = lowerOperation(node, type);
  if (value === NONE) return;
  if (!is(value, Trait.Constant)) matrixTypes[value] = type;
  replace(node, value);
}

/** `type` is the one that the node had. */
function lowerOperation(node: Node, type: Type): Node {
  const code = carriedOpcodeOf(node);
  const a = operandOrNone(node, 0);
  if (code === Spv.CooperativeMatrixLengthKHR) return numberIn(type, countOf(withoutMatrices(typeOf(a), node)));
  if (code === Spv.AccessChain) return pointerToElement(a, operand(node, 1));
  if (code === Spv.CooperativeMatrixMulAddKHR) return product(node);
  if (code === Spv.CooperativeMatrixLoadKHR || code === Spv.CooperativeMatrixStoreKHR) {
    // What the operands do not tell of a load or store takes the place of its memory operands.
    const stores = code === Spv.CooperativeMatrixStoreKHR;
    const matrix = stores ? matrixTypes[operand(node, 1)] : type;
    const layout = 1 + i32(stores);
    if (operandCount(node) === layout + 1) appendOperand(node, uint(0));
    truncateOperands(node, layout + 2);
    appendOperand(node, uint(isCooperative(matrix) ? useOf(matrix) : Use.Accumulator));
    return NONE;
  }
  if (!isCooperative(type) || code === Spv.Load || code === Spv.CompositeInsert) return NONE;
  const array = typeOf(node);
  for (let i = 0; i < countOf(array); i++) {
    const b = operandCount(node) > 1 ? part(operand(node, 1), i) : NONE;
    const element = byElement(code, elementOf(array), part(a, i), b);
    if (element === NONE) refuseUnmodelled(node, code);
    gathered.push(element === NONE ? undefOf(elementOf(array)) : element);
  }
  return folded(assemble(array));
}

function byElement(code: Spv, type: Type, a: Node, b: Node): Node {
  switch (code) {
    case Spv.ConvertFToU:
    case Spv.ConvertFToS:
      return reinterpreted(converted(a, withSign(type, code === Spv.ConvertFToS)), type);
    case Spv.ConvertSToF:
    case Spv.SConvert:
      return converted(withSignOf(a, true), type);
    case Spv.ConvertUToF:
    case Spv.UConvert:
      return converted(withSignOf(a, false), type);
    case Spv.FConvert:
      return converted(a, type);
    case Spv.UDiv:
    case Spv.SDiv:
      return reinterpreted(over(withSignOf(a, code === Spv.SDiv), withSignOf(b, code === Spv.SDiv)), type);
    case Spv.FDiv:
      return over(a, b);
    case Spv.CompositeConstruct:
    case Spv.ConstantComposite:
    case Spv.SpecConstantComposite:
    case Spv.CompositeConstructReplicateEXT:
    case Spv.ConstantCompositeReplicateEXT:
    case Spv.SpecConstantCompositeReplicateEXT:
    case Spv.Bitcast:
      return reinterpreted(a, type);
    case Spv.SNegate:
    case Spv.FNegate:
      return isFloat(type) ? negated(a) : minus(like(a, 0), a);
    case Spv.IAdd:
    case Spv.FAdd:
      return plus(a, b);
    case Spv.ISub:
    case Spv.FSub:
      return minus(a, b);
    case Spv.IMul:
    case Spv.FMul:
    case Spv.MatrixTimesScalar:
      return times(a, b);
  }
  return NONE;
}

/** How many elements share a register. Before RDNA 4, each of a sum has its own. */
function elementsPerWord(array: Type, isSum: bool): i32 {
  return isSum && !chipHas(Feature.SpreadMatrices) ? 1 : 4 / scalarBytes(elementOf(array));
}

function pushWords(array: Node, isSum: bool): i32 {
  const type = typeOf(array);
  const lanes = elementsPerWord(type, isSum);
  for (let first = 0; first < countOf(type); first += lanes) {
    for (let i = 0; i < lanes; i++) gathered.push(part(array, first + i));
    gathered.push(bitsIn(assemble(vectorOf(elementOf(type), lanes)), 0, 4));
  }
  return countOf(type) / lanes;
}

function product(node: Node): Node {
  const type = typeOf(node);
  const factor = elementOf(typeOf(operand(node, 0)));
  const sum = elementOf(type);
  const isOfBytes = scalarBytes(factor) === 1 && isInteger(sum) && scalarBytes(sum) === 4;
  if (!isOfBytes && (factor !== Type.F16 || !isFloat(sum))) refuseUnmodelled(node, Spv.CooperativeMatrixMulAddKHR);
  const ofFloats = sum === Type.F16 ? Opcode.v_wmma_f16_16x16x16_f16 : Opcode.v_wmma_f32_16x16x16_f16;
  const flags = isOfBytes && operandCount(node) > 3 ? immediateOf(operand(node, 3)) : 0;
  const factorWords = pushWords(operand(node, 0), false) + pushWords(operand(node, 1), false);
  const words = pushWords(operand(node, 2), true);
  const detail = (isOfBytes ? Opcode.v_wmma_i32_16x16x16_iu8 : ofFloats) | (flags << MATRIX_FLAGS_SHIFT);
  const result = intrinsicFrom(
    Op.IntrinsicRead,
    Intrinsic.MatrixProduct,
    detail,
    arrayOf(Type.U32, words),
    factorWords + words,
  );
  const lanes = elementsPerWord(type, true);
  for (let i = 0; i < countOf(type); i++) gathered.push(scalarInWord(part(result, i / lanes), 2 * (i % lanes), sum));
  return assemble(type);
}

/** The load or store of a matrix that starts at a place, where a stride counts in `unit` bytes. */
export function moveMatrix(node: Node, start: Place, unit: i32): Node {
  const stores = carriedOpcodeOf(node) === Spv.CooperativeMatrixStoreKHR;
  const type = typeOf(stores ? operand(node, 1) : node);
  const use: Use = immediateOf(operand(node, operandCount(node) - 1));
  const stride = converted(operand(node, operandCount(node) - 2), Type.U32);
  const isRowMajor = isZero(operand(node, operandCount(node) - 3));
  const own = masked(laneId(), SIDE - 1);
  const isInterleaved = countOf(type) < SIDE && !chipHas(Feature.SpreadMatrices);
  const first = countOf(type) === SIDE ? uint(0) : firstElementOf(shiftedRight(laneId(), 4), use, isInterleaved);
  for (let i = 0; i < countOf(type); i++) {
    const along = plus(first, uint(isInterleaved ? (i * program.waveSize) / SIDE : i));
    const ownsLine = isRowMajor === (use === Use.A);
    const place = start.copy().stepBy(times(ownsLine ? own : along, stride), unit);
    place.stepBy(ownsLine ? along : own, scalarBytes(elementOf(type)));
    if (stores) place.write(part(operand(node, 1), i));
    else gathered.push(place.read(elementOf(type)));
  }
  return stores ? node : assemble(type);
}

/** For each 16 lanes, where their part of a row or column starts. */
function firstElementOf(group: Node, use: Use, isInterleaved: bool): Node {
  if (isInterleaved) return group;
  // In a wave of 64, the second and third groups of a sum change places.
  const isTurned = use === Use.Accumulator && program.waveSize === 64;
  return times(isTurned ? shiftedRight(apply(Op.ReverseBits, group), 30) : group, uint(lengthOf(use)));
}
