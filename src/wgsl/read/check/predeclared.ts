// The names that every module starts with.
import {
  Access,
  Dimension,
  matrixOf,
  Space,
  TexelFormat,
  TextureFlag,
  Type,
  vectorOf,
} from '../../../../assembly/shared/types';
import { ACCESS_NAMES, SPACE_NAMES, TEXEL_FORMAT_NAMES } from '../../../ir/enum-names';
import { DIMENSION_NAMES, SCALAR_NAMES, SCALAR_SUFFIXES } from '../../../ir/type-names';
import type { TextureType } from '../../../ir/types';
import { words } from '../../../text/words';
import { TEXTURE_TYPE_NAMES } from '../../words';
import { type BuiltinFunction, builtinFunctions } from './signatures';

export const enum Meaning {
  /** A scalar, or a vector or matrix with its component type in its name. */
  Basic,
  /** `vec3` or `mat4x4`. Its type has `Void` components. */
  Shape,
  Array,
  Atomic,
  Pointer,
  Sampler,
  Texture,
  Builtin,
  Enumerant,
  /** Part of the language feature `buffer_view`. */
  BufferView,
}

export interface Predeclared {
  meaning: Meaning;
  type: Type;
  texture: Omit<TextureType, 'kind'> | undefined;
  builtin: BuiltinFunction | undefined;
}

export const WGSL_SPACES = SPACE_NAMES.slice(0, Space.Input);

let table: Map<string, Predeclared> | undefined;

export function predeclared(): Map<string, Predeclared> {
  table ??= buildTable();
  return table;
}

function buildTable(): Map<string, Predeclared> {
  const names = new Map<string, Predeclared>();
  const add = (
    name: string,
    meaning: Meaning,
    type = Type.Void,
    texture?: Predeclared['texture'],
    builtin?: BuiltinFunction,
  ) => names.set(name, { meaning, type, texture, builtin });
  const addShape = (name: string, shape: Type, scalars: Type[]) => {
    add(name, Meaning.Shape, shape);
    for (const scalar of scalars) add(name + SCALAR_SUFFIXES[scalar], Meaning.Basic, shape | scalar);
  };

  for (let scalar = Type.Bool; scalar <= Type.F16; scalar++) add(SCALAR_NAMES[scalar], Meaning.Basic, scalar);
  for (const rows of [2, 3, 4]) {
    addShape(`vec${rows}`, vectorOf(Type.Void, rows), [Type.I32, Type.U32, Type.F32, Type.F16]);
    for (const columns of [2, 3, 4]) {
      addShape(`mat${columns}x${rows}`, matrixOf(Type.Void, columns, rows), [Type.F32, Type.F16]);
    }
  }
  add('array', Meaning.Array);
  add('atomic', Meaning.Atomic);
  add('ptr', Meaning.Pointer);
  for (const name of words('sampler sampler_comparison')) add(name, Meaning.Sampler);
  for (const name of TEXTURE_TYPE_NAMES) add(name, Meaning.Texture, Type.Void, textureNamed(name));
  for (const [name, builtin] of builtinFunctions()) add(name, Meaning.Builtin, Type.Void, undefined, builtin);
  for (const name of [...WGSL_SPACES, ...ACCESS_NAMES.slice(1), ...TEXEL_FORMAT_NAMES.slice(1)])
    add(name, Meaning.Enumerant);
  for (const name of words('buffer bufferView bufferArrayView bufferLength')) add(name, Meaning.BufferView);
  return names;
}

/** The words of a texture's name that stand for flags, in the order of `TextureFlag`. */
const FLAG_WORDS = words('array multisampled depth storage external');

function textureNamed(name: string): Omit<TextureType, 'kind'> {
  const flags = FLAG_WORDS.reduce((flags, word, bit) => flags | (+name.includes(word) << bit), 0);
  const dimension =
    flags & TextureFlag.External ? Dimension.D2 : DIMENSION_NAMES.findIndex((word) => name.includes(word));
  return { element: Type.F32, dimension, flags, format: TexelFormat.None, access: Access.Read };
}
