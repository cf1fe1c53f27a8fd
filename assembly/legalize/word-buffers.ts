// Reads a buffer by byte offset, from rows of four words, where the target cannot lay its type out as it is stated.

import { isPointer, pointeeOf } from '../analysis/memory';
import { Attributes, attributeOr, hasAttribute, NO_ATTRIBUTES } from '../ir/attributes';
import {
  apply,
  assemble,
  before,
  converted,
  cursor,
  emit,
  gathered,
  int,
  loaded,
  masked,
  over,
  part,
  plus,
  pointerToElement,
  pointerToPart,
  reinterpreted,
  shiftedRight,
  times,
  useFlags,
} from '../ir/builder';
import { remove, replace } from '../ir/edit';
import { refuse } from '../ir/findings';
import { arrayOf, sizeOf } from '../ir/layout';
import { firstUse, flagsOf, immediateOf, is, NONE, Node, nextUse, operand, opOf, typeOf, userOf } from '../ir/nodes';
import { countOf, elementOf, kindOf, memberAttributes, memberOffset, strideOf } from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Layout, strideOfMatrix } from '../shared/layout';
import { Op, Trait } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Flag } from '../shared/stream';
import { columnOf, isMatrix, isScalar, Kind, lanesOf, scalarBytes, scalarOf, Type, vectorOf } from '../shared/types';
import { List } from '../support/list';
import { demandRoom } from './resources';

const WORD_BYTES: i32 = 4;
const ROW_BYTES: i32 = 16;

/** Points to an array of rows or to a struct of just that, or is a texture whose texels are the rows. */
let rows: Node = NONE;
/** The part of the address in hand that is not constant: each index, followed by its stride. */
const steps = new List();

/** The array of rows that holds a value of the type. */
export function rowsFor(type: Type): Type {
  return arrayOf(vectorOf(Type.U32, 4), (sizeOf(type) - 1) / ROW_BYTES + 1);
}

/** Rewrites each access to a buffer that holds the type. `source` has the rows, and may be the buffer itself. */
export function readAsWords(buffer: Node, type: Type, source: Node): void {
  rows = source;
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
    else if (is(user, Trait.Reads)) replace(user, read(type, attributes, offset));
    else refuse(opOf(user) === Op.Call ? ResourceProblem.PointerArgument : ResourceProblem.LengthOfTexture, user);
  }
}

function rewriteStep(step: Node, whole: Type, attributes: Attributes, offset: i32): void {
  const depth = steps.length;
  let index = 0;
  if (opOf(step) === Op.Member) index = immediateOf(step);
  else if (opOf(operand(step, 1)) === Op.Const) index = immediateOf(operand(step, 1));
  else {
    steps.push(converted(operand(step, 1), Type.I32));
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
    const word = componentAtAddress(rowAt(quotient(offset, ROW_BYTES)), offset, WORD_BYTES);
    if (type !== Type.F16) return reinterpreted(word, type);
    return componentAtAddress(emit(Op.Bitcast, vectorOf(type, 2), word), offset, scalarBytes(type));
  }
  for (let i = 0; i < countOf(type); i++) {
    const inner = attributesOfPart(type, attributes, i);
    gathered.push(read(elementOf(type, i), inner, offset + offsetOfPart(type, attributes, i)));
  }
  return assemble(type);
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
  let sum = int(offset / exact);
  for (let i = 0; i < steps.length; i += 2) sum = plus(sum, times(steps[i], int(steps[i + 1] / exact)));
  return shiftedRight(sum, ctz(unit / exact));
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
