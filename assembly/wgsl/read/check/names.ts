// Checks a name where it is used, and builds the type that a predeclared name and its template list spell.

import { ACCESSES, Extension, SPACES, TEXEL_FORMATS, Word } from '../../../../build/generated/wgsl-vocabulary';
import { alignOf, arrayOf, roundUpTo, sizeOf } from '../../../ir/layout';
import { NONE } from '../../../ir/nodes';
import { arrayWithStride, atomicOf, pointerTo, samplerOf, textureOf } from '../../../ir/type-table';
import { MAX_TYPE_BYTES } from '../../../shared/limits';
import { Access, Dimension, isMatrix, Space, scalarOf, TexelFormat, TextureFlag, Type } from '../../../shared/types';
import { Role, Syntax } from '../../../shared/wgsl-syntax';
import { byteOfName, lengthOfName, Name } from '../../../support/names';
import { abandon, addArgument } from '../../../support/reporter';
import { complain, Message, reject } from '../errors';
import { DIMENSION_BITS, Meaning } from '../meanings';
import { Char } from '../parse/characters';
import { data, declarationOf, first, kinds, Node, next, phases, roles, third, types } from '../tree';
import { addWords, indexIn, isPredeclared, meaningOf, payloadOf, WordList } from '../vocabulary';
import { rejectValue } from './evaluation';
import { copyFacts, Phase } from './facts';
import { current, declarations, requireExtension } from './module';
import { argumentsOf, asInteger, asType, rejectRole } from './operands';
import { Holds, rejectParts, withinLimits } from './types';

export function checkName(node: Node): void {
  const declaration = third[node];
  const name = data[node];
  const hasList = first[node] !== NONE;
  if (declaration !== NONE) {
    if (roles[declaration] === Role.Failed) abandon();
    if (hasList) argumentsOf(node, 0, 0);
    copyFacts(node, declaration);
    return;
  }
  if (!isPredeclared(name)) rejectUnknown(node);
  const meaning = meaningOf(name);
  if (meaning === Meaning.Builtin || meaning === Meaning.Enumerant) {
    if (hasList && name !== Word.Bitcast) argumentsOf(node, 0, 0);
    roles[node] = meaning === Meaning.Builtin ? Role.Builtin : Role.Enumerant;
  } else {
    const isGenerator = !hasList && (meaning === Meaning.Shape || meaning === Meaning.Array);
    types[node] = isGenerator ? payloadOf(name) : spelledType(node, meaning, payloadOf(name));
    roles[node] = isGenerator ? Role.Generator : Role.Type;
  }
}

/** So that a hint stays cheap. */
const MAX_LOCAL_CANDIDATES = 500;
const MAX_GLOBAL_CANDIDATES = 1000;

/** The host looks for a likely misspelling among the names that follow it, the nearest first. */
function rejectUnknown(node: Node): void {
  complain(node, Message.UnknownName, data[node]);
  for (let local = node, count = 0; local >= current.earliest && count < MAX_LOCAL_CANDIDATES; local--) {
    if (kinds[local] < Syntax.Var || kinds[local] > Syntax.Parameter) continue;
    addArgument(data[local]);
    count++;
  }
  for (let i = 0; i < min(declarations.length, MAX_GLOBAL_CANDIDATES); i++) addArgument(data[declarations[i].node]);
  for (let name: Name = Word.FirstPredeclared; name < Word.EndOfPredeclared; name++) addArgument(name);
  abandon();
}

/** The index of an enumerant in a list. */
function asEnumerant(node: Node, list: WordList, what: Message): i32 {
  if (roles[node] !== Role.Enumerant) rejectRole(node, what);
  const index = indexIn(list, data[node]);
  if (index >= 0) return index;
  complain(node, Message.WrongEnumerant, node, what);
  addWords(list);
  return abandon();
}

export function asSpace(node: Node): Space {
  return asEnumerant(node, SPACES, Message.AnAddressSpace);
}

function asAccess(node: Node): Access {
  return Access.Read + asEnumerant(node, ACCESSES, Message.AnAccessMode);
}

/** The access mode of a variable or pointer, given the template argument for it or `NONE`. */
export function accessIn(space: Space, node: Node): Access {
  if (node === NONE) return space <= Space.Workgroup ? Access.ReadWrite : Access.Read;
  const access = asAccess(node);
  if (space !== Space.Storage) reject(node, Message.StrayAccessMode);
  if (access === Access.Write) reject(node, Message.WriteOnlyBuffer);
  return access;
}

const NOT_SHAREABLE = Holds.Opaque | Holds.Bool | Holds.OverrideArray;

/** By `Space`, what its variables cannot hold (WGSL, "Variable and Value Declarations"). */
const BARRED_PARTS: i32[] = [
  Holds.Inconstructible,
  Holds.Inconstructible,
  Holds.Opaque | Holds.RuntimeArray,
  NOT_SHAREABLE | Holds.Inconstructible,
  NOT_SHAREABLE,
  NOT_SHAREABLE | Holds.Inconstructible | Holds.Array,
];

/** The message has a name for each space, and then one for writable storage. */
const WRITABLE_STORAGE = Space.Immediate + 1;

export function checkStoreType(node: Node, type: Type, space: Space, access: Access, allowed: i32): void {
  const barred = (BARRED_PARTS[space] | (access === Access.Read ? Holds.Atomic : 0)) & ~allowed;
  const place = space === Space.Storage && access !== Access.Read ? WRITABLE_STORAGE : space;
  rejectParts(node, type, barred, place, Message.SpaceCannotHold);
}

function spelledType(node: Node, meaning: Meaning, payload: i32): Type {
  switch (meaning) {
    case Meaning.Basic:
      argumentsOf(node, 0, 0);
      if (scalarOf(payload) === Type.F16) requireExtension(node, Extension.F16);
      return payload;
    case Meaning.Shape:
      if (isMatrix(payload)) return payload | scalarArgument(node, Type.F32, Type.F16, Scalars.Floats);
      return payload | scalarArgument(node, Type.Bool, Type.F16, Scalars.Any);
    case Meaning.Atomic:
      return atomicOf(scalarArgument(node, Type.I32, Type.U32, Scalars.Integers));
    case Meaning.Array:
      return withinLimits(node, arrayType(argumentsOf(node, 1, 2)));
    case Meaning.Pointer:
      return pointerType(argumentsOf(node, 2, 3));
    case Meaning.Sampler:
      argumentsOf(node, 0, 0);
      return samplerOf(payload !== 0);
    case Meaning.Texture:
      return textureType(node, payload & ((1 << DIMENSION_BITS) - 1), payload >> DIMENSION_BITS);
  }
  return reject(node, Message.PartOfBufferView, node);
}

/** How the message describes a range of scalar types. */
const enum Scalars {
  Any,
  Floats,
  Integers,
  Texels,
}

function scalarArgument(node: Node, low: Type, high: Type, wanted: Scalars): Type {
  const type = asType(argumentsOf(node, 1, 1));
  return type >= low && type <= high ? type : reject(first[node], Message.WrongScalar, node, wanted, type);
}

function arrayType(elementNode: Node): Type {
  const element = asType(elementNode);
  const count = next[elementNode];
  rejectParts(elementNode, element, Holds.Opaque | Holds.Unsized, Message.AnArrayElement);
  if (count === NONE) return arrayOf(element, 0);

  const length = asInteger(count, Phase.Override, Message.AnArrayLength);
  const isFixed = phases[count] === Phase.Const;
  if (length < 1) {
    if (isFixed) reject(count, Message.EmptyArray, <i32>length);
    rejectValue(count, Phase.Override, Message.EmptyArray, <i32>length);
  }
  if (isFixed) return arrayOf(element, <i32>min<f64>(length, MAX_TYPE_BYTES));
  // Two such arrays are one type only where both lengths just name the same override.
  return arrayWithStride(element, 0, roundUpTo(alignOf(element), sizeOf(element)), declarationOf(count) || count);
}

function pointerType(spaceNode: Node): Type {
  const elementNode = next[spaceNode];
  const space = asSpace(spaceNode);
  const element = asType(elementNode);
  const access = accessIn(space, next[elementNode]);
  checkStoreType(elementNode, element, space, access, space >= Space.Workgroup ? Holds.RuntimeArray : 0);
  return pointerTo(element, space, access);
}

function textureType(node: Node, dimension: Dimension, flags: TextureFlag): Type {
  if (flags & (TextureFlag.Depth | TextureFlag.External)) {
    argumentsOf(node, 0, 0);
    return textureOf(Type.F32, dimension, flags);
  }
  if (!(flags & TextureFlag.Storage))
    return textureOf(scalarArgument(node, Type.I32, Type.F32, Scalars.Texels), dimension, flags);
  const formatNode = argumentsOf(node, 2, 2);
  const format = TexelFormat.R8Unorm + asEnumerant(formatNode, TEXEL_FORMATS, Message.ATexelFormat);
  // The name of a format of integers ends in `uint` or `sint`. No other has either letter there.
  const letter = byteOfName(data[formatNode], lengthOfName(data[formatNode]) - 'uint'.length);
  const texel = letter === Char.U ? Type.U32 : letter === Char.S ? Type.I32 : Type.F32;
  return textureOf(texel, dimension, flags, format, asAccess(next[formatNode]));
}
