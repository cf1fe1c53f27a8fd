// The module's types and attribute sets, kept in the words in which they cross.
import { Attribute } from '../shared/attributes';
import { Flag, MemberField, TypeField } from '../shared/stream';
import {
  Access,
  columnOf,
  columnsOf,
  isMatrix,
  isVector,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  TextureFlag,
  Type,
} from '../shared/types';
import { HashIndex, mixHash } from '../support/hash-index';
import { List } from '../support/list';
import { Node } from './nodes';

export const typeWords = new List();
export const attributeWords = new List();
const rowOffsets = new List();
const interned = new HashIndex();

/** Finds the rows of freshly loaded `typeWords`. */
export function indexTypes(): void {
  rowOffsets.clear();
  interned.truncate(0);
  for (let offset = 0; offset < typeWords.length; offset += TypeField.Size) {
    const type = addRow(offset);
    if (kindOf(type) === Kind.Struct) offset += countOf(type) * MemberField.Size;
  }
}

function addRow(offset: i32): Type {
  const type = typeLimit();
  rowOffsets.push(offset);
  interned.add(type, hashOfRow(offset));
  return type;
}

function hashOfRow(offset: i32): i32 {
  let hash = 0;
  for (let i = 0; i < TypeField.Size; i++) hash = mixHash(hash, typeWords[offset + i]);
  return hash;
}

function intern(kind: Kind, element: Type, count: i32, layout: i32): Type {
  const offset = typeWords.length;
  typeWords.push(kind);
  typeWords.push(element);
  typeWords.push(count);
  typeWords.push(layout);
  typeWords.push(0);
  for (let entry = interned.first(hashOfRow(offset)); entry !== 0; entry = interned.next(entry)) {
    const known = typeWords.data + (offsetOfRow(interned.idAt(entry)) << 2);
    if (memory.compare(known, typeWords.data + (offset << 2), TypeField.Size << 2) !== 0) continue;
    typeWords.length = offset;
    return interned.idAt(entry);
  }
  return addRow(offset);
}

/** One more than the highest type ID. */
export function typeLimit(): Type {
  return Type.FirstInTable + rowOffsets.length;
}

export function offsetOfRow(type: Type): i32 {
  return rowOffsets[type - Type.FirstInTable];
}

function field(type: Type, which: i32): i32 {
  return typeWords[offsetOfRow(type) + which];
}

function memberField(struct: Type, member: i32, which: MemberField): i32 {
  return field(struct, TypeField.Size + member * MemberField.Size + which);
}

export function kindOf(type: Type): Kind {
  return type < Type.FirstInTable ? Kind.Basic : field(type, TypeField.Kind);
}

/** The type of a composite's element or a struct's member, or what a pointer or atomic holds. */
export function elementOf(type: Type, index: i32 = 0): Type {
  if (type < Type.FirstInTable) return isMatrix(type) ? columnOf(type) : scalarOf(type);
  return kindOf(type) === Kind.Struct ? memberField(type, index, MemberField.Type) : field(type, TypeField.Element);
}

/** How many elements a composite has; 0 for any other type and for an array of unknown length. */
export function countOf(type: Type): i32 {
  if (type < Type.FirstInTable) return isMatrix(type) ? columnsOf(type) : isVector(type) ? lanesOf(type) : 0;
  return isAggregate(type) ? field(type, TypeField.Count) : 0;
}

export function isAggregate(type: Type): bool {
  return kindOf(type) === Kind.Array || kindOf(type) === Kind.Struct;
}

/** Pointers and handles name things; they never enter a phi, a select or a variable. */
export function isPlainData(type: Type): bool {
  return type < Type.FirstInTable ? type !== Type.Void : isAggregate(type);
}

export function memberName(struct: Type, member: i32): i32 {
  return memberField(struct, member, MemberField.Name);
}

export function memberOffset(struct: Type, member: i32): i32 {
  return memberField(struct, member, MemberField.Offset);
}

export function strideOf(array: Type): i32 {
  return field(array, TypeField.Layout);
}

export function memberAttributes(struct: Type, member: i32): i32 {
  return memberField(struct, member, MemberField.Attributes);
}

export function memberPrecision(struct: Type, member: i32): Flag {
  const set = memberAttributes(struct, member);
  return hasAttribute(set, Attribute.Precision) ? attributeOf(set, Attribute.Precision) : Flag.None;
}

export function holdsArray(type: Type): bool {
  if (kindOf(type) !== Kind.Struct) return kindOf(type) === Kind.Array;
  for (let i = 0; i < countOf(type); i++) if (holdsArray(elementOf(type, i))) return true;
  return false;
}

export function lengthNodeOf(type: Type): Node {
  return kindOf(type) === Kind.Array ? field(type, TypeField.Detail) : 0;
}

/** Sets either the length or the node that gives it. */
export function setArrayLength(array: Type, length: i32, lengthNode: Node): void {
  typeWords[offsetOfRow(array) + TypeField.Count] = length;
  typeWords[offsetOfRow(array) + TypeField.Detail] = lengthNode;
}

export function spaceOf(pointer: Type): Space {
  return field(pointer, TypeField.Count);
}

/** Of a pointer or a texture. */
export function accessOf(type: Type): Access {
  return field(type, TypeField.Layout);
}

export function textureFlagsOf(texture: Type): TextureFlag {
  return field(texture, TypeField.Detail);
}

export function dimensionOf(texture: Type): i32 {
  return field(texture, TypeField.Count);
}

/** Into the same space as another pointer, with the same access. */
export function pointerLike(pointer: Type, element: Type): Type {
  return intern(Kind.Pointer, element, spaceOf(pointer), accessOf(pointer));
}

export function localPointerTo(element: Type): Type {
  return intern(Kind.Pointer, element, Space.Function, Access.ReadWrite);
}

/** An array of scalars or vectors, with WGSL's stride. */
export function arrayOf(element: Type, length: i32): Type {
  const lanes = lanesOf(element) === 3 ? 4 : lanesOf(element);
  return intern(Kind.Array, element, length, lanes * (scalarOf(element) === Type.F16 ? 2 : 4));
}

export function hasAttribute(set: i32, which: Attribute): bool {
  return (attributeWords[set * (Attribute.Count + 1)] & (1 << which)) !== 0;
}

export function attributeOf(set: i32, which: Attribute): i32 {
  return attributeWords[set * (Attribute.Count + 1) + 1 + which];
}
