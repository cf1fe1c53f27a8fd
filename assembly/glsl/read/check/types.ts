// GLSL's types in the IR's table: making them within the limits, and what they contain.

import { GlslMessage as Message } from '../../../../build/generated/glsl-messages';
import { Word } from '../../../../build/generated/glsl-words';
import { componentTypeOf } from '../../../ir/carried';
import { alignOf, roundUpTo, sizeOf, structOf } from '../../../ir/layout';
import { NONE, Node } from '../../../ir/nodes';
import { markOnlySpirv } from '../../../ir/scalar-sets';
import {
  arrayWithStride,
  countOf,
  elementOf,
  isCarriedType,
  kindOf,
  lengthNodeOf,
  Member,
  memberName,
  textureFlagsOf,
} from '../../../ir/type-table';
import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../../shared/limits';
import { isInteger, isScalar, isVector, Kind, scalarOf, TextureFlag, Type, vectorOf } from '../../../shared/types';
import { draft, Name } from '../../../support/names';
import { SideTable } from '../../../support/side-table';
import { TupleTable } from '../../../support/tuple-table';
import { knowsVulkan } from '../dialect';
import { halt } from './cursor';

/** What a type is or contains. How deeply structs and arrays of arrays nest in it is counted above these bits. */
export const enum Holds {
  Bool = 1 << 0,
  Integer = 1 << 1,
  Handle = 1 << 2,
  Array = 1 << 3,
  Struct = 1 << 4,
  Unsized = 1 << 5,
  Void = 1 << 6,
  /** A carried type, or an array whose length is specialised. A variable of it is always in memory. */
  Opaque = 1 << 7,
  Reference = 1 << 8,
  /** What can be neither assigned nor compared. */
  NoValue = Handle | Unsized | Void,
  OneLevel = 1 << 9,
}

const contents = new SideTable();
/** For a type that is laid out for a block, the type that the source named. */
const originals = new SideTable();
/** By block and index, the same for a member that holds references, whose twin other types share. */
const declaredMembers = new TupleTable();
const structNames = new SideTable();
let structCount = 0;
let hasDeclaredMembers: bool = false;
/** By struct and name, the index plus one. */
const memberIndices = new TupleTable();

export function resetGlslTypes(): void {
  contents.clear();
  originals.clear();
  declaredMembers.clear();
  hasDeclaredMembers = false;
  structNames.clear();
  memberIndices.clear();
  structCount = 0;
}

export function holds(type: Type, what: Holds): bool {
  return (contentsOf(type) & what) !== 0;
}

export function nestingOf(type: Type): i32 {
  return contentsOf(type) / Holds.OneLevel;
}

export function isArrayType(type: Type): bool {
  return kindOf(type) === Kind.Array;
}

export function isStructType(type: Type): bool {
  return kindOf(type) === Kind.Struct;
}

export function isNumeric(type: Type): bool {
  return scalarOf(type) > Type.Bool;
}

export function isScalarInteger(type: Type): bool {
  return isScalar(type) && isInteger(type);
}

/** Whether it is a texture with any of the flags. */
export function isTextureWith(type: Type, flags: TextureFlag): bool {
  return kindOf(type) === Kind.Texture && (textureFlagsOf(type) & flags) !== 0;
}

/** -1 if there is no such member. */
export function memberIndex(type: Type, name: Name): i32 {
  return memberIndices[memberIndices.rowOf(type, name)] - 1;
}

/** An element's or member's type as the source knows it, whatever its layout. */
export function partType(type: Type, index: i32 = 0): Type {
  if (isCarriedType(type)) return componentTypeOf(type);
  const element = elementOf(type, index);
  return (
    (hasDeclaredMembers ? declaredMembers[declaredMembers.rowOf(type, index)] : Type.Void) ||
    originals[element] ||
    element
  );
}

export function setDeclaredMember(block: Type, name: Name, type: Type): void {
  hasDeclaredMembers = true;
  if (knowsVulkan()) markOnlySpirv(block);
  declaredMembers[declaredMembers.rowOf(block, memberIndex(block, name))] = type;
}

/** What a buffer reference is to the checker: a struct whose one member is the address. */
export function referenceType(name: Name): Type {
  const type = structType(name, [new Member(Word.Address, vectorOf(Type.U32, 2))]);
  contents[type] |= Holds.Reference;
  if (knowsVulkan()) markOnlySpirv(type);
  return type;
}

export function isBufferReference(type: Type): bool {
  return (
    knowsVulkan() &&
    isStructType(type) &&
    holds(type, Holds.Reference) &&
    isVector(elementOf(type)) &&
    countOf(type) === 1
  );
}

export function setOriginal(laidOut: Type, original: Type): Type {
  originals[laidOut] = original;
  return laidOut;
}

/** A length of 0 is one that is not known, or that `lengthNode` gives. */
export function arrayType(element: Type, length: i32, lengthNode: Node = NONE): Type {
  return withinLimits(arrayWithStride(element, length, roundUpTo(alignOf(element), sizeOf(element)), lengthNode));
}

/** An array whose length the source leaves out. */
export function isUnsized(type: Type): bool {
  return isArrayType(type) && countOf(type) === 0 && lengthNodeOf(type) === NONE;
}

/** Makes the members of a new struct known. */
export function introduceStruct(struct: Type): Type {
  for (let i = 0; i < countOf(struct); i++) memberIndices[memberIndices.rowOf(struct, memberName(struct, i))] = i + 1;
  return withinLimits(struct);
}

export function structType(name: Name, members: Member[]): Type {
  return introduceStruct(structOf(uniqueStructName(name), members));
}

/** Structs of one name in different scopes get different names. */
export function uniqueStructName(name: Name): Name {
  let unique = name;
  for (let count = structCount++; structNames[unique]; count++) unique = draft().name(name).number(count).intern();
  structNames[unique] = 1;
  return unique;
}

/** A size stops growing at the limit, which no multiple of four is. */
export function sizeWithinLimit(size: i64): i32 {
  if (size >= MAX_TYPE_BYTES) halt(Message.TypeTooLarge, MAX_TYPE_BYTES);
  return <i32>size;
}

function withinLimits(type: Type): Type {
  if (nestingOf(type) > MAX_TYPE_DEPTH) halt(Message.TypesTooDeep, MAX_TYPE_DEPTH);
  sizeWithinLimit(sizeOf(type));
  return type;
}

function contentsOf(type: Type): i32 {
  if (type < Type.FirstInTable)
    return type === Type.Void
      ? Holds.Void
      : scalarOf(type) === Type.Bool
        ? Holds.Bool
        : isInteger(type)
          ? Holds.Integer
          : 0;
  if (contents[type] === 0) contents[type] = survey(type);
  return contents[type];
}

function survey(type: Type): i32 {
  if (isArrayType(type)) {
    const length = countOf(type) ? 0 : isUnsized(type) ? Holds.Unsized : Holds.Opaque;
    const bits = contentsOf(elementOf(type)) | Holds.Array | length;
    return isArrayType(elementOf(type)) ? bits + Holds.OneLevel : bits;
  }
  if (!isStructType(type)) return isCarriedType(type) ? Holds.Opaque : Holds.Handle;
  let bits = Holds.Struct;
  let depth = 0;
  for (let i = 0; i < countOf(type); i++) {
    bits |= contentsOf(elementOf(type, i)) % Holds.OneLevel;
    depth = max(depth, nestingOf(elementOf(type, i)));
  }
  return bits + (depth + 1) * Holds.OneLevel;
}
