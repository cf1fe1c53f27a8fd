// Declarations of types.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { attributeOf, declared, declares, hasAttribute, NO_ATTRIBUTES } from '../../ir/attributes';
import { gathered, uint } from '../../ir/builder';
import { carriedType, MAX_MARKED } from '../../ir/carried';
import { alignOf, roundUpTo, sizeOf } from '../../ir/layout';
import { immediateOf, NONE, opOf } from '../../ir/nodes';
import {
  arrayWithStride,
  countOf,
  dimensionOf,
  elementOf,
  formatOf,
  isAggregate,
  isCarriedType,
  isHandleType,
  kindOf,
  lengthNodeOf,
  Member,
  samplerOf,
  strideOf,
  structWithOffsets,
  textureFlagsOf,
  textureOf,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../shared/limits';
import { Op } from '../../shared/ops';
import { Takes } from '../../shared/reading';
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
  withSign,
} from '../../shared/types';
import { Name, NO_NAME, nameFrom } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { TupleTable } from '../../support/tuple-table';
import { demand, demandIds, expect, isBetween, length, opcode, rejectOpcode, word } from './binary';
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
import { takes, takesEverything } from './support';
import { claim, dataType, integerAt, spend, typeAt, valueAt } from './values';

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
export let hasCarriedTypes = false;

/** Each struct is a path through this table, with a step for each thing that it states. */
const structs = new TupleTable();
/** By name, the ID of the last struct that has a member of that name. */
const memberOwners = new SideTable();

export function resetTypeEntries(): void {
  hasStorageTextures = hasCarriedTypes = false;
  structs.clear();
  memberOwners.clear();
}

/** Those that follow the core's. All their operands are IDs, and only the first may be a type. */
const CARRIED_TYPES: Spv[] = [
  Spv.TypeAccelerationStructureKHR,
  Spv.TypeRayQueryKHR,
  Spv.TypeCooperativeMatrixKHR,
  Spv.TypeCooperativeMatrixNV,
  Spv.TypeTensorLayoutNV,
  Spv.TypeTensorViewNV,
  Spv.TypeTensorARM,
  Spv.TypeVectorIdEXT,
  Spv.TypeHitObjectNV,
  Spv.TypeHitObjectEXT,
];

export function declaresType(): bool {
  return (
    isBetween(Spv.TypeVoid, Spv.TypeFunction) || opcode === Spv.TypeForwardPointer || CARRIED_TYPES.includes(opcode)
  );
}

/** Reads the instruction in hand. */
export function declareType(): void {
  const known = entityAt(1).type;
  const entry =
    known !== null && entityAt(1).at === 0 && opcode === Spv.TypePointer ? known : new TypeEntry(entityAt(1));
  entry.type = readType(entry);
  entry.holdsBool = scalarOf(entry.type) === Type.Bool;
  for (let i = 0; i < entry.parts.length; i++) {
    const part = entry.parts[i];
    entry.depth = max(entry.depth, part.depth + 1);
    entry.weight += part.weight;
    if (part.holdsBool) entry.holdsBool = true;
    if (part.holdsCoherent) entry.holdsCoherent = true;
    if (part.holdsVolatile) entry.holdsVolatile = true;
    if (part.isCarried) entry.isCarried = true;
  }
  if (entry.isCarried) hasCarriedTypes = true;
  spend(entry.weight);
  demand(entry.depth <= MAX_TYPE_DEPTH, Message.TypesTooDeep, MAX_TYPE_DEPTH);
  // A pointer that is declared ahead is declared again.
  if (opcode !== Spv.TypeForwardPointer) claim(entry.entity);
  else demand(known === null, Message.DefinedTwice, entry.entity.id);
  entry.entity.type = entry;
}

function readType(entry: TypeEntry): Type {
  switch (opcode) {
    case Spv.TypeBool:
      return Type.Bool;
    case Spv.TypeInt:
      return readInteger(word(2), word(3) !== 0);
    case Spv.TypeFloat: {
      const width = word(2);
      const isPlain = length === 3 && (width === 32 || width === 16 || width === 64);
      demand(takesEverything() || (isPlain && width !== 64), Message.FloatWidth, width);
      if (!isPlain) return readCarried(entry, 2, true);
      return width === 32 ? Type.F32 : width === 16 ? Type.F16 : Type.F64;
    }
    case Spv.TypeVector:
    case Spv.TypeMatrix: {
      const part = dataType(typeAt(2));
      const count = word(3);
      if (opcode === Spv.TypeVector && takesEverything() && (isCarriedType(part) || count > 4))
        return readCarried(entry, 2, true);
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
    case Spv.TypeForwardPointer:
      return readPointer(entry);
    case Spv.TypeVoid:
    case Spv.TypeFunction:
      entry.sort = Sort.Other;
      return Type.Void;
  }
  if (takesEverything() && CARRIED_TYPES.includes(opcode)) return readCarried(entry, 2, false);
  // A header may declare one for stages that never use it.
  entry.sort = Sort.Other;
  return opcode === Spv.TypeAccelerationStructureKHR ? Type.Void : rejectOpcode(opcode);
}

function readInteger(width: i32, isSigned: boolean): Type {
  const isNarrow = width === 8 || width === 16;
  const isTaken = isNarrow ? takes(Takes.NarrowIntegers | Takes.Everything) : width === 64 && takesEverything();
  demand(width === 32 || isTaken, Message.IntegerWidth, width);
  return withSign(width === 32 ? Type.I32 : width === 8 ? Type.I8 : width === 16 ? Type.I16 : Type.I64, isSigned);
}

function readPointer(entry: TypeEntry): Type {
  const isAddress = word(2) === StorageClass.PhysicalStorageBuffer && takesEverything();
  const isAhead = opcode === Spv.TypeForwardPointer;
  if (isAhead && !isAddress) rejectOpcode(opcode);
  expect(isAddress || entry.storage < 0);
  demand(isAddress || word(2) !== StorageClass.PhysicalStorageBuffer, Message.MemoryModel);
  entry.storage = word(2);
  if (!isAhead) entry.pointee = typeAt(3);
  if (isAddress) return vectorOf(Type.U32, 2);
  entry.sort = Sort.Pointer;
  return Type.Void;
}

/** Its operands start at the word `first`, and all but a component type are literals or else constants. */
function readCarried(entry: TypeEntry, first: i32, hasLiterals: bool): Type {
  const hasComponent = opcode !== Spv.TypeFloat && length > first && entityAt(first).type !== null;
  const component = hasComponent ? dataType(typeAt(first++)) : Type.Void;
  expect(!isAggregate(component) && length - first <= MAX_MARKED);
  if (hasComponent) entry.depth = typeAt(first - 1).depth + 1;
  for (let i = first; i < length; i++) gathered.push(hasLiterals ? uint(word(i)) : valueAt(i));
  const type = carriedType(opcode, component, length - first, hasLiterals ? -1 : 0);
  entry.isCarried = true;
  if (isHandleType(type)) entry.sort = Sort.Handle;
  return type;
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
  const isOpen = count === 0 && !(takesEverything() && (lengthNode !== NONE || element.sort === Sort.Handle));
  if (element.sort === Sort.Handle) {
    demand(!isOpen, Message.UnsizedHandles, i32(lengthNode !== NONE));
    // A target may need a variable for each handle.
    entry.weight = takesEverything() ? 1 : element.weight * count;
  }
  entry.parts.push(element);
  entry.sort = isOpen ? Sort.Unsized : element.sort;
  entry.isCarried = lengthNode !== NONE && !isOpen;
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
    if (isDecorated(member, Decoration.Volatile)) entry.holdsVolatile = true;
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
    dimension >= 0 &&
      (dimension !== Dimension.Buffer || takesEverything()) &&
      format >= 0 &&
      word(ImageWord.Sampled) === 1 + i32(isStorage || isAttachment),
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
  if (kindOf(type) === Kind.Array)
    return arrayWithStride(withAccess(elementOf(type), access), countOf(type), strideOf(type), lengthNodeOf(type));
  if (!isStorageTexture(type)) return type;
  return textureOf(elementOf(type), dimensionOf(type), textureFlagsOf(type), formatOf(type), access);
}

/** -1 if it is no class at all. */
export function spaceFor(storage: StorageClass): Space {
  const space = STORAGE_CLASSES.indexOf(storage);
  return space >= 0 || <u32>storage > 0xffff ? space : Space.Carried + storage;
}
