// Reaches into a buffer by byte offset, where the target cannot lay its type out as it is stated. The buffer is made of
// rows, which have four words or one. Only rows of one word can be written.

import { isPointer, pointeeOf } from '../analysis/memory';
import { Attributes, attributeOr, hasAttribute, NO_ATTRIBUTES } from '../ir/attributes';
import {
  apply,
  assemble,
  before,
  converted,
  cursor,
  emit,
  emitGathered,
  gathered,
  int,
  loaded,
  masked,
  minus,
  numberIn,
  over,
  part,
  plus,
  pointerToElement,
  pointerToPart,
  reinterpreted,
  scaled,
  shiftedLeft,
  shiftedRight,
  storeTo,
  times,
  uint,
  useFlags,
} from '../ir/builder';
import { remove, replace } from '../ir/edit';
import { refuse } from '../ir/findings';
import { arrayOf, sizeOf } from '../ir/layout';
import {
  firstUse,
  flagsOf,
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
} from '../ir/nodes';
import { countOf, elementOf, innermostOf, kindOf, memberAttributes, memberOffset, strideOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Layout, strideOfMatrix } from '../shared/layout';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Flag } from '../shared/stream';
import {
  columnOf,
  isFloat,
  isMatrix,
  isScalar,
  isSigned,
  isVector,
  Kind,
  lanesOf,
  scalarBytes,
  scalarOf,
  Type,
  vectorOf,
} from '../shared/types';
import { List } from '../support/list';
import { demandRoom } from './resources';

const WORD_BYTES: i32 = 4;
const ROW_BYTES: i32 = 16;

/** Points to an array of rows or to a struct of just that, or is a texture whose texels are the rows. */
let rows: Node = NONE;
let hasShortRows: bool = false;
/** The part of the address in hand that is not constant: each index, followed by its stride. */
const steps = new List();

/** The array of rows that holds a value of the type. */
export function rowsFor(type: Type): Type {
  return arrayOf(vectorOf(Type.U32, 4), (sizeOf(type) - 1) / ROW_BYTES + 1);
}

/** Rewrites each access to a buffer that holds the type. `source` has the rows, and may be the buffer itself. */
export function readAsWords(buffer: Node, type: Type, source: Node): void {
  rows = source;
  hasShortRows = isPointer(rows) && innermostOf(elementOf(pointeeOf(rows))) === Type.U32;
  steps.clear();
  rewriteUses(buffer, type, NO_ATTRIBUTES, 0);
}

/** `attributes` are those of the innermost member, which say how its matrices lie. */
function rewriteUses(pointer: Node, type: Type, attributes: Attributes, offset: i32): void {
  // New uses join the front of the list, so this meets only the old ones.
  for (let use = firstUse(pointer); use !== NONE; ) {
    const user = userOf(use);
    use = nextUse(use);
    if (opOf(user) === Op.EntryPoint) continue;
    before(user);
    // An address needs all its bits, whatever the precision of the value.
    useFlags(flagsOf(user) & ~Flag.Precision);
    if (is(user, Trait.Access)) rewriteStep(user, type, attributes, offset);
    else if (is(user, Trait.Atomic) && hasShortRows) rewriteAtomic(user, type, offset);
    else if (is(user, Trait.Reads)) replace(user, read(type, attributes, offset));
    else if (opOf(user) === Op.Call) refuse(ResourceProblem.PointerArgument, user);
    else if (!hasShortRows) refuse(ResourceProblem.LengthOfTexture, user);
    else if (opOf(user) === Op.ArrayLength) replace(user, lengthOf(type, offset));
    else {
      write(operand(user, 1), attributes, offset);
      remove(user);
    }
  }
}

function rewriteStep(step: Node, whole: Type, attributes: Attributes, offset: i32): void {
  const depth = steps.length;
  let index = 0;
  if (opOf(step) === Op.Member) index = immediateOf(step);
  else if (opOf(operand(step, 1)) === Op.Const) index = immediateOf(operand(step, 1));
  else {
    steps.push(converted(operand(step, 1), addressType()));
    steps.push(offsetOfPart(whole, attributes, 1));
  }
  const inner = attributesOfPart(whole, attributes, index);
  rewriteUses(step, elementOf(whole, index), inner, offset + offsetOfPart(whole, attributes, index));
  steps.length = depth;
  remove(step);
}

function attributesOfPart(whole: Type, attributes: Attributes, index: i32): Attributes {
  return kindOf(whole) === Kind.Struct ? memberAttributes(whole, index) : attributes;
}

function offsetOfPart(whole: Type, attributes: Attributes, index: i32): i32 {
  if (kindOf(whole) === Kind.Struct) return memberOffset(whole, index);
  if (kindOf(whole) === Kind.Array) return index * strideOf(whole);
  // The matrix's stride lies between its columns or, if it is row-major, between the components of a column.
  if (isMatrix(whole) === hasAttribute(attributes, Attribute.RowMajor)) return index * scalarBytes(whole);
  return index * attributeOr(attributes, Attribute.MatrixStride, strideOfMatrix(columnOf(whole), Layout.Wgsl));
}

function read(type: Type, attributes: Attributes, offset: i32): Node {
  demandRoom(cursor());
  if (isScalar(type)) {
    demandAligned(type, offset);
    const word = hasShortRows
      ? loaded(wordAt(offset))
      : componentAtAddress(rowAt(quotient(offset, ROW_BYTES)), offset, WORD_BYTES);
    if (type === Type.Bool) return converted(word, type);
    if (scalarBytes(type) === WORD_BYTES) return reinterpreted(word, type);
    if (!isFloat(type)) return converted(apply(Op.ShiftRight, word, shiftAt(offset)), type);
    return componentAtAddress(emit(Op.Bitcast, vectorOf(type, 2), word), offset, scalarBytes(type));
  }
  for (let i = 0; i < countOf(type); i++) {
    const inner = attributesOfPart(type, attributes, i);
    gathered.push(read(elementOf(type, i), inner, offset + offsetOfPart(type, attributes, i)));
  }
  return assemble(type);
}

function write(value: Node, attributes: Attributes, offset: i32): void {
  demandRoom(cursor());
  const type = typeOf(value);
  // The components of a row-major matrix's column lie apart.
  const isWhole = isScalar(type) || (isVector(type) && !hasAttribute(attributes, Attribute.RowMajor));
  if (isWhole && sizeOf(type) === WORD_BYTES && isAligned(offset, WORD_BYTES))
    storeTo(wordAt(offset), isScalar(type) ? bitsOf(value) : emit(Op.Bitcast, Type.U32, value));
  else if (isScalar(type)) writePart(value, offset);
  else
    for (let i = 0; i < countOf(type); i++)
      write(part(value, i), attributesOfPart(type, attributes, i), offset + offsetOfPart(type, attributes, i));
}

/** Other invocations may be writing the rest of the word, so the part is cleared and set by atomic operations. */
function writePart(value: Node, offset: i32): void {
  const type = typeOf(value);
  demandAligned(type, offset);
  const word = wordAt(offset);
  const shift = shiftAt(offset);
  emit(Op.AtomicAnd, Type.U32, word, apply(Op.Not, apply(Op.ShiftLeft, uint((1 << (8 * sizeOf(type))) - 1), shift)));
  emit(Op.AtomicOr, Type.U32, word, apply(Op.ShiftLeft, bitsOf(value), shift));
}

/** Of a scalar, as a `u32` with zeros above them. */
function bitsOf(value: Node): Node {
  const bytes = scalarBytes(typeOf(value));
  const unsigned = bytes === 1 ? Type.U8 : bytes === 2 ? Type.U16 : Type.U32;
  return converted(typeOf(value) === Type.Bool ? value : reinterpreted(value, unsigned), Type.U32);
}

/** The word has no sign, which only a minimum or a maximum would notice. */
function rewriteAtomic(atomic: Node, type: Type, offset: i32): void {
  const op = opOf(atomic);
  if (isFloat(type) || sizeOf(type) !== WORD_BYTES || (isSigned(type) && (op === Op.AtomicMin || op === Op.AtomicMax)))
    refuse(ResourceProblem.UnfitAtomic, atomic);
  demandAligned(type, offset);
  gathered.push(wordAt(offset));
  for (let i = 1; i < operandCount(atomic); i++) gathered.push(bitsOf(operand(atomic, i)));
  const result = emitGathered(op, op === Op.AtomicStore ? Type.Void : Type.U32, operandCount(atomic));
  replace(atomic, op === Op.AtomicStore ? result : reinterpreted(result, type));
}

/** How many whole elements lie between the offset and the end of the buffer. */
function lengthOf(array: Type, offset: i32): Node {
  const bytes = times(emit(Op.ArrayLength, Type.U32, pointerToPart(rows, 0)), uint(WORD_BYTES));
  return over(minus(apply(Op.Max, bytes, uint(offset)), uint(offset)), uint(strideOf(array)));
}

function demandAligned(scalar: Type, offset: i32): void {
  if (!isAligned(offset, scalarBytes(scalar))) refuse(ResourceProblem.Misaligned, cursor());
}

function isAligned(offset: i32, unit: i32): bool {
  return offset % unit === 0 && stridesAreMultiplesOf(unit);
}

function stridesAreMultiplesOf(unit: i32): bool {
  for (let i = 1; i < steps.length; i += 2) if (steps[i] % unit !== 0) return false;
  return true;
}

/** The component, of so many bytes, that the address falls in. */
function componentAtAddress(vector: Node, offset: i32, bytes: i32): Node {
  const lanes = lanesOf(typeOf(vector));
  if (stridesAreMultiplesOf(bytes * lanes)) return part(vector, (offset / bytes) & (lanes - 1));
  return emit(Op.Index, scalarOf(typeOf(vector)), vector, masked(quotient(offset, bytes), lanes - 1));
}

/** The address in whole units of a power of two. */
function quotient(offset: i32, unit: i32): Node {
  const exact = stridesAreMultiplesOf(unit) ? unit : 1;
  let sum = numberIn(addressType(), offset / exact);
  for (let i = 0; i < steps.length; i += 2) sum = plus(sum, scaled(steps[i], steps[i + 1] / exact));
  return shiftedRight(sum, ctz(unit / exact));
}

/** A storage buffer may have 4 GiB. */
function addressType(): Type {
  return hasShortRows ? Type.U32 : Type.I32;
}

function wordAt(offset: i32): Node {
  return pointerToElement(pointerToPart(rows, 0), quotient(offset, WORD_BYTES));
}

/** How many bits of its word lie below the address. */
function shiftAt(offset: i32): Node {
  if (stridesAreMultiplesOf(WORD_BYTES)) return uint(8 * (offset & (WORD_BYTES - 1)));
  return shiftedLeft(masked(converted(quotient(offset, 1), Type.U32), WORD_BYTES - 1), 3);
}

/** A texture holds its rows from left to right, and then line by line. */
function rowAt(index: Node): Node {
  if (isPointer(rows))
    return loaded(pointerToElement(kindOf(pointeeOf(rows)) === Kind.Struct ? pointerToPart(rows, 0) : rows, index));
  useFlags(Flag.Unguarded);
  const width = converted(part(emit(Op.TextureDimensions, vectorOf(Type.U32, 2), rows, int(0)), 0), Type.I32);
  const texel = emit(Op.Construct, vectorOf(Type.I32, 2), apply(Op.Rem, index, width), over(index, width));
  return emit(Op.TextureLoad, vectorOf(Type.U32, 4), rows, texel, int(0));
}
