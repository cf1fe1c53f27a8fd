// Declarations of types.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { attributeOf, declared, declares, hasAttribute, NO_ATTRIBUTES } from '../../ir/attributes';
import { alignOf, arrayOf, roundUpTo, sizeOf } from '../../ir/layout';
import { immediateOf, NONE, opOf } from '../../ir/nodes';
import {
  arrayWithStride,
  countOf,
  dimensionOf,
  elementOf,
  formatOf,
  kindOf,
  Member,
  samplerOf,
  structWithOffsets,
  textureFlagsOf,
  textureOf,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../shared/limits';
import { Op } from '../../shared/ops';
import { Decoration, Dim, Spv, StorageClass } from '../../shared/spirv-grammar';
import { DIMS, IMAGE_FORMATS, STORAGE_CLASSES } from '../../shared/spirv-tables';
import {
  Access,
  Dimension,
  isFloat,
  isScalar,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  Space,
  scalarOf,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../shared/types';
import { Name, NO_NAME, nameFrom } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { TupleTable } from '../../support/tuple-table';
import { demand, demandIds, expect, length, opcode, rejectOpcode, word } from './binary';
import {
  entityAt,
  entityOf,
  identifierFor,
  identifierOr,
  isDecorated,
  memberOf,
  numberedName,
  Sort,
  TypeEntry,
  withSuffix,
} from './entities';
import { claim, dataType, integerAt, spend, typeAt } from './values';

/** The operands of `OpTypeImage`. */
const enum ImageWord {
  Texel = 2,
  Dim,
  Depth,
  Arrayed,
  Multisampled,
  /** 1 if it is used with a sampler, and 2 for a storage image. */
  Sampled,
  Format,
}

export let hasStorageTextures = false;

/** Each struct is a path through this table, with a step for each thing that it states. */
const structs = new TupleTable();
/** By name, the ID of the last struct that has a member of that name. */
const memberOwners = new SideTable();

export function resetTypeEntries(): void {
  hasStorageTextures = false;
  structs.clear();
  memberOwners.clear();
}

/** Reads the instruction in hand. */
export function declareType(): void {
  const entry = new TypeEntry(entityAt(1));
  entry.type = readType(entry);
  entry.holdsBool = scalarOf(entry.type) === Type.Bool;
  for (let i = 0; i < entry.parts.length; i++) {
    const part = entry.parts[i];
    entry.depth = max(entry.depth, part.depth + 1);
    entry.weight += part.weight;
    if (part.holdsBool) entry.holdsBool = true;
    if (part.holdsCoherent) entry.holdsCoherent = true;
  }
  spend(entry.weight);
  demand(entry.depth <= MAX_TYPE_DEPTH, Message.TypesTooDeep, MAX_TYPE_DEPTH);
  claim(entry.entity).type = entry;
}

function readType(entry: TypeEntry): Type {
  switch (opcode) {
    case Spv.TypeBool:
      return Type.Bool;
    case Spv.TypeInt:
      demand(word(2) === 32, Message.IntegerWidth, word(2));
      return word(3) !== 0 ? Type.I32 : Type.U32;
    case Spv.TypeFloat: {
      const width = word(2);
      demand((width === 32 || width === 16) && length === 3, Message.FloatWidth, width);
      return width === 32 ? Type.F32 : Type.F16;
    }
    case Spv.TypeVector:
    case Spv.TypeMatrix: {
      const part = dataType(typeAt(2));
      const count = word(3);
      expect(
        count >= 2 && count <= 4 && (opcode === Spv.TypeVector ? isScalar(part) : isVector(part) && isFloat(part)),
      );
      return isScalar(part) ? vectorOf(part, count) : matrixOf(scalarOf(part), count, lanesOf(part));
    }
    case Spv.TypeArray:
    case Spv.TypeRuntimeArray:
      return readArray(entry);
    case Spv.TypeStruct:
      return readStruct(entry);
    case Spv.TypeImage:
      entry.sort = Sort.Handle;
      return readImage();
    case Spv.TypeSampler:
      entry.sort = Sort.Handle;
      return samplerOf(false);
    case Spv.TypeSampledImage: {
      const image = typeAt(2).type;
      expect(
        kindOf(image) === Kind.Texture && !(textureFlagsOf(image) & (TextureFlag.Storage | TextureFlag.Attachment)),
      );
      entry.sort = Sort.Handle;
      return textureOf(elementOf(image), dimensionOf(image), textureFlagsOf(image) | TextureFlag.Combined);
    }
    case Spv.TypePointer:
      entry.sort = Sort.Pointer;
      entry.storage = word(2);
      entry.parts.push(typeAt(3));
      return Type.Void;
    case Spv.TypeVoid:
    case Spv.TypeAccelerationStructureKHR:
    case Spv.TypeFunction:
      entry.sort = Sort.Other;
      return Type.Void;
  }
  return rejectOpcode(opcode);
}

function readArray(entry: TypeEntry): Type {
  const element = typeAt(2);
  let count = 0;
  let lengthNode = opcode === Spv.TypeArray ? integerAt(3) : NONE;
  if (opOf(lengthNode) === Op.Const || (opOf(lengthNode) === Op.Override && declares(lengthNode, Attribute.Value))) {
    count = opOf(lengthNode) === Op.Const ? immediateOf(lengthNode) : declared(lengthNode, Attribute.Value);
    lengthNode = NONE;
    expect(count > 0);
  }
  expect(element.sort <= Sort.Handle);
  if (element.sort === Sort.Handle) {
    demand(count > 0, Message.UnsizedHandles, i32(lengthNode !== NONE));
    // A target may need a variable for each handle.
    entry.weight = element.weight * count;
  }
  entry.parts.push(element);
  entry.sort = count === 0 ? Sort.Unsized : element.sort;
  const stride = roundUpTo(alignOf(element.type), sizeOf(element.type));
  return limited(arrayWithStride(element.type, count, stride, lengthNode));
}

function readStruct(entry: TypeEntry): Type {
  const struct = entry.entity;
  demandIds(2);
  entry.isEmptyStruct = length === 2;
  if (entry.isEmptyStruct) entry.parts.push(placeholder());
  for (let i = 2; i < length; i++) entry.parts.push(typeAt(i));
  const members = new Array<Member>(entry.parts.length);
  let end = 0;
  let align = 1;
  for (let i = 0; i < members.length; i++) {
    const part = entry.parts[i];
    const member = memberOf(struct, i);
    expect(part.sort <= Sort.Unsized);
    if (part.sort === Sort.Unsized) entry.sort = Sort.Unsized;
    if (isDecorated(member, Decoration.Coherent)) entry.holdsCoherent = true;
    let name = identifierFor(member);
    if (name === NO_NAME) name = numberedName('m', i);
    while (memberOwners[name] === struct.id) name = withSuffix(name, i);
    memberOwners[name] = struct.id;
    const offset = roundUpTo(alignOf(part.type), end);
    end = saturatedSize(offset + sizeOf(part.type));
    align = max(align, alignOf(part.type));
    members[i] = new Member(name, part.type, NO_ATTRIBUTES, offset);
  }
  return internStruct(identifierOr(struct, nameFrom('Struct')), members, roundUpTo(align, end), align);
}

function placeholder(): TypeEntry {
  const entry = new TypeEntry(entityOf(0));
  entry.type = Type.U32;
  return entry;
}

/** Structs that agree in everything are one type. */
export function internStruct(name: Name, members: Member[], size: i32, align: i32): Type {
  let row = structs.rowOf(0, name, size, align);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const set = member.attributes;
    row = structs.rowOf(row, member.name, member.type, member.offset);
    for (let which = 0; set !== NO_ATTRIBUTES && which < Attribute.Count; which++)
      if (hasAttribute(set, which)) row = structs.rowOf(row, -1, which, attributeOf(set, which));
  }
  if (structs[row] === Type.Void) structs[row] = limited(structWithOffsets(name, members, size, align));
  return structs[row];
}

/** An unsigned size or offset, or the limit if it is past that. */
export function saturatedSize(bytes: u32): i32 {
  return min<u32>(bytes, MAX_TYPE_BYTES);
}

/** Sizes stop growing at the limit. */
export function limited(type: Type): Type {
  demand(sizeOf(type) < MAX_TYPE_BYTES, Message.TypeTooLarge);
  return type;
}

function readImage(): Type {
  const texel = dataType(typeAt(ImageWord.Texel));
  expect(texel === Type.I32 || texel === Type.U32 || texel === Type.F32);
  const isAttachment = word(ImageWord.Dim) === Dim.SubpassData;
  const dimension = isAttachment ? Dimension.D2 : DIMS.indexOf(word(ImageWord.Dim));
  const isStorage = word(ImageWord.Sampled) === 2 && !isAttachment;
  const format = isStorage ? IMAGE_FORMATS.indexOf(word(ImageWord.Format)) : TexelFormat.None;
  demand(
    dimension >= 0 && format >= 0 && word(ImageWord.Sampled) === 1 + i32(isStorage || isAttachment),
    Message.ImageKind,
  );
  let kind = isAttachment ? TextureFlag.Attachment : 0;
  if (word(ImageWord.Arrayed) !== 0) {
    expect(dimension !== Dimension.D3 && !isAttachment);
    kind |= TextureFlag.Arrayed;
  }
  if (word(ImageWord.Multisampled) !== 0) {
    expect(dimension === Dimension.D2);
    kind |= TextureFlag.Multisampled;
  }
  if (isStorage) {
    hasStorageTextures = true;
    kind |= TextureFlag.Storage;
  } else if (word(ImageWord.Depth) === 1 && texel === Type.F32 && !isAttachment) kind |= TextureFlag.Depth;
  return textureOf(texel, dimension, kind, format, isStorage ? Access.ReadWrite : Access.Read);
}

export function isStorageTexture(type: Type): bool {
  return kindOf(type) === Kind.Texture && (textureFlagsOf(type) & TextureFlag.Storage) !== 0;
}

/** A handle, or an array of them, where storage textures have the given access. */
export function withAccess(type: Type, access: Access): Type {
  if (kindOf(type) === Kind.Array) return arrayOf(withAccess(elementOf(type), access), countOf(type));
  if (!isStorageTexture(type)) return type;
  return textureOf(elementOf(type), dimensionOf(type), textureFlagsOf(type), formatOf(type), access);
}

/** -1 if the IR has no such space. */
export function spaceFor(storage: StorageClass): Space {
  return STORAGE_CLASSES.indexOf(storage);
}
