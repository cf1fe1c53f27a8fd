// The names of types, as WGSL spells them, for the text form and for reflection.
import { columnsOf, isMatrix, isVector, lanesOf, scalarOf, TextureFlag, type Type } from '../../assembly/shared/types';
import { ACCESS_NAMES, TEXEL_FORMAT_NAMES } from './enum-names';
import type { TextureType } from './types';

/** Indexed by `Type`. */
export const SCALAR_NAMES = [
  'void',
  'bool',
  'i32',
  'u32',
  'f32',
  'f16',
  'i8',
  'u8',
  'i16',
  'u16',
  'i64',
  'u64',
  'f64',
  'abstract-int',
  'abstract-float',
];
export const SCALAR_SUFFIXES = ['', '', 'i', 'u', 'f', 'h'];

/** Indexed by `Dimension`. */
export const DIMENSION_NAMES = ['1d', '2d', '3d', 'cube'];

export function basicTypeName(type: Type): string {
  const scalar = scalarOf(type);
  const suffix = SCALAR_SUFFIXES[scalar] || `<${SCALAR_NAMES[scalar]}>`;
  if (isMatrix(type)) return `mat${columnsOf(type)}x${lanesOf(type)}${suffix}`;
  return isVector(type) ? `vec${lanesOf(type)}${suffix}` : SCALAR_NAMES[type];
}

export function textureTypeName({ element, dimension, flags, format, access }: TextureType): string {
  if (flags & TextureFlag.External) return 'texture_external';
  const part = (flag: TextureFlag, text: string): string => (flags & flag ? text : '');
  const kind = part(TextureFlag.Storage, 'storage_') + part(TextureFlag.Depth, 'depth_');
  const shape = part(TextureFlag.Multisampled, 'multisampled_') + DIMENSION_NAMES[dimension];
  const role = part(TextureFlag.Combined, '_combined') + part(TextureFlag.Attachment, '_attachment');
  const name = `texture_${kind}${shape}${part(TextureFlag.Arrayed, '_array')}${role}`;
  if (flags & TextureFlag.Storage) return `${name}<${TEXEL_FORMAT_NAMES[format]}, ${ACCESS_NAMES[access]}>`;
  return flags & TextureFlag.Depth ? name : `${name}<${basicTypeName(element)}>`;
}
