// The module's types, kept in the words in which they cross. All but structs are interned.

import { Attribute } from '../shared/attributes';
import { Spv } from '../shared/spirv-grammar';
import { Flag, FORMAT_SHIFT, MemberField, TypeField } from '../shared/stream';
import {
  Access,
  columnOf,
  columnsOf,
  Dimension,
  isMatrix,
  isVector,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  TexelFormat,
  TextureFlag,
  Type,
} from '../shared/types';
import { HashIndex, mixHash } from '../support/hash-index';
import { List } from '../support/list';
import { Name } from '../support/names';
import { Attributes, attributeOf, hasAttribute, NO_ATTRIBUTES } from './attributes';
import { Node } from './nodes';

export const typeWords = new List();
const rowOffsets = new List();
const interned = new HashIndex();

export function resetTypes(): void {
  typeWords.clear();
  rowOffsets.clear();
  interned.truncate(0);
}

function pushRow(kind: Kind, element: i32, count: i32, layout: i32, detail: i32): void {
  typeWords.push(kind);
  typeWords.push(element);
  typeWords.push(count);
  typeWords.push(layout);
  typeWords.push(detail);
}

/** The fields are those of `TypeField`. */
export function internType(kind: Kind, element: Type, count: i32, layout: i32, detail: i32 = 0): Type {
  const hash = mixHash(mixHash(mixHash(mixHash(kind, element), count), layout), detail);
  for (let entry = interned.first(hash); entry !== 0; entry = interned.next(entry)) {
    const known = interned.idAt(entry);
    const hasShape = kindOf(known) === kind && field(known, TypeField.Element) === element;
    const hasCount = field(known, TypeField.Count) === count && field(known, TypeField.Layout) === layout;
    if (hasShape && hasCount && field(known, TypeField.Detail) === detail) return known;
  }
  const type = typeLimit();
  rowOffsets.push(typeWords.length);
  pushRow(kind, element, count, layout, detail);
  interned.add(type, hash);
  return type;
}

/** A member of a struct that is being made. */
export class Member {
  constructor(
    public name: Name,
    public type: Type,
    public attributes: Attributes = NO_ATTRIBUTES,
    public offset: i32 = 0,
  ) {}
}

/** A new struct whose members have their offsets. `structOf` works them out. */
export function structWithOffsets(name: Name, members: Member[], size: i32, align: i32): Type {
  const type = typeLimit();
  rowOffsets.push(typeWords.length);
  pushRow(Kind.Struct, name, members.length, size, align);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    typeWords.push(member.name);
    typeWords.push(member.type);
    typeWords.push(member.offset);
    typeWords.push(member.attributes);
  }
  return type;
}

/** One more than the highest type ID. */
export function typeLimit(): Type {
  return Type.FirstInTable + rowOffsets.length;
}

export function offsetOfRow(type: Type): i32 {
  return rowOffsets[type - Type.FirstInTable];
}

function field(type: Type, which: i32): i32 {
  // Type IDs come from this table and never from the input, so only a build for tests checks them.
  if (!ASC_NO_ASSERT) return typeWords[offsetOfRow(type) + which];
  return load<i32>(typeWords.data + ((load<i32>(rowOffsets.data + ((type - Type.FirstInTable) << 2)) + which) << 2));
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
  return type < Type.FirstInTable
    ? type !== Type.Void
    : isAggregate(type) || (isCarriedType(type) && !isHandleType(type));
}

export function isCarriedType(type: Type): bool {
  return !isDefined(WEB_ONLY) && kindOf(type) === Kind.Carried;
}

/** This and the next are of a carried type. */
export function typeOpcodeOf(type: Type): i32 {
  return field(type, TypeField.Count);
}

export function typeMarksOf(type: Type): i32 {
  return field(type, TypeField.Layout);
}

/** Of an encoded float, such as a `bfloat16_t`, or a vector of them, the integers that take as many bytes. Else `Void`. */
export function bitsOfEncoded(carried: Type): Type {
  return field(carried, TypeField.Detail);
}

export function memberName(struct: Type, member: i32): Name {
  return memberField(struct, member, MemberField.Name);
}

export function memberOffset(struct: Type, member: i32): i32 {
  return memberField(struct, member, MemberField.Offset);
}

export function strideOf(array: Type): i32 {
  return field(array, TypeField.Layout);
}

export function memberAttributes(struct: Type, member: i32): Attributes {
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
  return field(texture, TypeField.Detail) & ((1 << FORMAT_SHIFT) - 1);
}

export function dimensionOf(texture: Type): Dimension {
  return field(texture, TypeField.Count);
}

export function formatOf(texture: Type): TexelFormat {
  return field(texture, TypeField.Detail) >> FORMAT_SHIFT;
}

export function isComparison(sampler: Type): bool {
  return field(sampler, TypeField.Count) !== 0;
}

export function structNameOf(struct: Type): Name {
  return field(struct, TypeField.Element);
}

export function structSizeOf(struct: Type): i32 {
  return field(struct, TypeField.Layout);
}

export function structAlignOf(struct: Type): i32 {
  return field(struct, TypeField.Detail);
}

/** Copies of its members, to make another struct from. */
export function membersOf(struct: Type): Member[] {
  const members = new Array<Member>(countOf(struct));
  for (let i = 0; i < members.length; i++)
    members[i] = new Member(
      memberName(struct, i),
      elementOf(struct, i),
      memberAttributes(struct, i),
      memberOffset(struct, i),
    );
  return members;
}

export function setStructName(struct: Type, name: Name): void {
  typeWords[offsetOfRow(struct) + TypeField.Element] = name;
}

function setMemberField(struct: Type, member: i32, which: MemberField, value: i32): void {
  typeWords[offsetOfRow(struct) + TypeField.Size + member * MemberField.Size + which] = value;
}

export function setMemberName(struct: Type, member: i32, name: Name): void {
  setMemberField(struct, member, MemberField.Name, name);
}

export function setMemberAttributes(struct: Type, member: i32, set: Attributes): void {
  setMemberField(struct, member, MemberField.Attributes, set);
}

/** What an array holds, through any arrays inside it. Any other type gives itself. */
export function innermostOf(type: Type): Type {
  while (kindOf(type) === Kind.Array) type = elementOf(type);
  return type;
}

/** A texture, a sampler, another descriptor that is no buffer, or an array of them. */
export function isHandleType(type: Type): bool {
  type = innermostOf(type);
  const kind = kindOf(type);
  if (kind === Kind.Texture || kind === Kind.Sampler) return true;
  if (!isCarriedType(type)) return false;
  return typeOpcodeOf(type) === Spv.TypeAccelerationStructureKHR || typeOpcodeOf(type) === Spv.TypeTensorARM;
}

/** An input attachment, or an array of them. */
export function isAttachmentType(type: Type): bool {
  type = innermostOf(type);
  return kindOf(type) === Kind.Texture && (textureFlagsOf(type) & TextureFlag.Attachment) !== 0;
}

export function pointerTo(element: Type, space: Space, access: Access = Access.ReadWrite): Type {
  return internType(Kind.Pointer, element, space, access);
}

/** Into the same space as another pointer, with the same access. */
export function pointerLike(pointer: Type, element: Type): Type {
  return pointerTo(element, spaceOf(pointer), accessOf(pointer));
}

export function localPointerTo(element: Type): Type {
  return pointerTo(element, Space.Function);
}

/** A length of 0 leaves it to the buffer, or to the override expression `lengthNode`. */
export function arrayWithStride(element: Type, length: i32, stride: i32, lengthNode: Node = 0): Type {
  return internType(Kind.Array, element, length, stride, lengthNode);
}

export function atomicOf(scalar: Type): Type {
  return internType(Kind.Atomic, scalar, 0, 0);
}

export function textureOf(
  texel: Type,
  dimension: Dimension,
  flags: TextureFlag,
  format: TexelFormat = TexelFormat.None,
  access: Access = Access.Read,
): Type {
  return internType(Kind.Texture, texel, dimension, access, flags | (format << FORMAT_SHIFT));
}

export function samplerOf(compares: bool): Type {
  return internType(Kind.Sampler, Type.Void, i32(compares), 0);
}
