// Chooses among a builtin's signatures, and defines the words in which builtins.table has them.

import {
  BUILTIN_SIGNATURES,
  FAMILIES,
  FIRST_SIGNATURES,
  Pattern,
  SIGNATURE_BYTES,
  SIGNATURE_COUNTS,
  TEXTURE_CLASSES,
  TextureClass,
  Word,
} from '../../../../build/generated/wgsl-vocabulary';
import { NONE } from '../../../ir/nodes';
import {
  accessOf,
  atomicOf,
  dimensionOf,
  elementOf,
  kindOf,
  samplerOf,
  spaceOf,
  textureFlagsOf,
} from '../../../ir/type-table';
import {
  Access,
  columnsOf,
  Dimension,
  isAbstract,
  isMatrix,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  matrixOf,
  Shape,
  Space,
  scalarOf,
  TextureFlag,
  Type,
  vectorOf,
  withScalar,
} from '../../../shared/types';
import { List } from '../../../support/list';
import { Name } from '../../../support/names';
import { Message, reject } from '../errors';
import { Node, next, second, types } from '../tree';
import { materialize } from './evaluation';
import { converts, exponentsOf, Holds, holds, resultStruct } from './types';

/** The bytes of a signature. */
const enum SignatureField {
  Family,
  Result,
  Parameters,
}

/** This texture takes no such parameter. */
const ABSENT: i32 = -1;

// These describe the attempt in progress, and then the one that matched.
let scalar = Type.Void;
/** The type of the first argument. */
let shape = Type.Void;
/** Set by the texture parameter, which comes before all that depend on it. */
let texture = Type.Void;
const parameterTypes = new List();
/** Whether the last argument is a texel offset. */
export let hasOffset: bool = false;

/**
 * Converts a call's arguments, and gives the type of its result. Abstract overloads serve only where `isConstant`:
 * every argument is a const-expression.
 */
export function resolveOverload(call: Node, builtin: Name, isConstant: bool): Type {
  const head = second[call];
  const firstRow = <i32>load<u8>(FIRST_SIGNATURES + builtin - Word.Bitcast);
  const rowCount = <i32>load<u8>(SIGNATURE_COUNTS + builtin - Word.Bitcast);
  shape = types[head];
  for (let row = firstRow; row < firstRow + rowCount; row++) {
    const signature = BUILTIN_SIGNATURES + row * SIGNATURE_BYTES;
    for (
      let family = load<u32>(FAMILIES + 4 * load<u8>(signature, SignatureField.Family));
      family !== 0;
      family >>= 4
    ) {
      scalar = family & Shape.ScalarMask;
      if ((isAbstract(scalar) && !isConstant) || !matches(signature + SignatureField.Parameters, head)) continue;
      const pattern: Pattern = load<u8>(signature, SignatureField.Result);
      const result =
        pattern === Pattern.Struct ? resultStruct(builtin, parameterTypes.top()) : typeFor(pattern, Type.Void);
      for (let argument = head, i = 0; argument !== NONE; argument = next[argument])
        materialize(argument, parameterTypes[i++]);
      return result;
    }
  }
  return reject(call, Message.NoOverload, call, firstRow, rowCount);
}

function matches(parameters: usize, argument: Node): bool {
  parameterTypes.clear();
  hasOffset = false;
  for (let word = <i32>load<u8>(parameters); word !== Pattern.None; word = load<u8>(++parameters)) {
    if (argument === NONE && word & Pattern.Optional) continue;
    const pattern = word & ~Pattern.Optional;
    const type = typeFor(pattern, types[argument]);
    if (type === ABSENT) continue;
    if (type === Type.Void || !converts(types[argument], type)) return false;
    parameterTypes.push(type);
    hasOffset = pattern === Pattern.Offset;
    argument = next[argument];
  }
  return argument === NONE;
}

function when(condition: bool, type: Type): Type {
  return condition ? type : Type.Void;
}

/** The type that a word stands for, `Void` if the argument cannot be one, or `ABSENT`. */
function typeFor(pattern: Pattern, argument: Type): Type {
  const shaped = withScalar(shape, scalar);
  switch (pattern) {
    case Pattern.None:
      return Type.Void;
    case Pattern.Bool:
      return Type.Bool;
    case Pattern.I32:
      return Type.I32;
    case Pattern.U32:
      return Type.U32;
    case Pattern.F32:
      return Type.F32;
    case Pattern.Int:
      return integerFor(argument);
    case Pattern.S:
      return scalar;
    case Pattern.T:
      return when(isScalarOrVector(shape), shaped);
    case Pattern.V:
      return when(isVector(shape), shaped);
    case Pattern.M:
      return when(isMatrix(shape), shaped);
    case Pattern.Square:
      return when(isMatrix(shape) && columnsOf(shape) === lanesOf(shape), shaped);
    case Pattern.TBool:
      return withScalar(shape, Type.Bool);
    case Pattern.Vec2:
      return vectorOf(scalar, 2);
    case Pattern.Vec3:
      return vectorOf(scalar, 3);
    case Pattern.Vec4:
      return vectorOf(scalar, 4);
    case Pattern.Transposed:
      return matrixOf(scalar, lanesOf(shape), columnsOf(shape));
    case Pattern.Exponent:
      return exponentsOf(shaped);
    case Pattern.Sampler:
    case Pattern.SamplerComparison:
      return samplerOf(pattern === Pattern.SamplerComparison);
    case Pattern.PtrStorageArray:
    case Pattern.PtrAtomic:
    case Pattern.PtrWorkgroup:
      return when(kindOf(argument) === Kind.Pointer && fitsPointer(pattern, argument), argument);
    case Pattern.Contents:
      return kindOf(elementOf(shape)) === Kind.Atomic ? elementOf(elementOf(shape)) : elementOf(shape);
  }
  if (pattern < Pattern.FirstTexture) return typeForLookup(pattern, argument);
  texture = argument;
  const classes = <i32>load<u16>(TEXTURE_CLASSES + 2 * (pattern - Pattern.FirstTexture));
  return when(
    kindOf(texture) === Kind.Texture && elementOf(texture) === scalar && (classesOfTexture() & classes) !== 0,
    texture,
  );
}

function integerFor(argument: Type): Type {
  return scalarOf(argument) === Type.U32 ? Type.U32 : Type.I32;
}

function fitsPointer(pattern: Pattern, pointer: Type): bool {
  const held = elementOf(pointer);
  const kind = kindOf(held);
  if (pattern === Pattern.PtrAtomic) return accessOf(pointer) === Access.ReadWrite && held === atomicOf(scalar);
  if (pattern === Pattern.PtrStorageArray)
    return spaceOf(pointer) === Space.Storage && kind === Kind.Array && holds(held, Holds.RuntimeArray);
  return spaceOf(pointer) === Space.Workgroup && (kind === Kind.Atomic || !holds(held, Holds.Inconstructible));
}

/** The words whose types depend on the texture's. */
function typeForLookup(pattern: Pattern, argument: Type): Type {
  const isCube = dimensionOf(texture) === Dimension.Cube;
  const axes = isCube ? 3 : dimensionOf(texture) + 1;
  if (pattern === Pattern.Coords) return vectorOf(Type.F32, axes);
  if (pattern === Pattern.Position) return when(!isCube, vectorOf(integerFor(argument), axes));
  if (pattern === Pattern.Layer) return textureFlagsOf(texture) & TextureFlag.Arrayed ? integerFor(argument) : ABSENT;
  if (pattern === Pattern.Offset) return isCube || axes === 1 ? ABSENT : vectorOf(Type.I32, axes);
  return vectorOf(Type.U32, axes - i32(isCube));
}

function classesOfTexture(): i32 {
  const flags = textureFlagsOf(texture);
  const dimension = dimensionOf(texture);
  let classes = flags & TextureFlag.Arrayed ? TextureClass.Arrayed : 0;
  if (flags & TextureFlag.Storage) {
    if (accessOf(texture) & Access.Read) classes |= TextureClass.Readable;
    return classes | TextureClass.Storage | (accessOf(texture) & Access.Write ? TextureClass.Writable : 0);
  }
  if (flags & TextureFlag.External) return TextureClass.External;
  if (flags & TextureFlag.Multisampled)
    return flags & TextureFlag.Depth ? TextureClass.DepthMultisampled : TextureClass.Multisampled;
  if (flags & TextureFlag.Depth) return classes | TextureClass.Depth;
  if (dimension === Dimension.D2 && classes === 0) classes = TextureClass.Plain;
  if (dimension !== Dimension.D1)
    classes |= TextureClass.Mipmapped | (dimension === Dimension.D3 ? 0 : TextureClass.Gatherable);
  return classes | TextureClass.Sampled;
}
