// What glsl-words.table says about a word. The words are the first `Name`s.

import {
  CODES,
  DETAILS,
  GATES,
  OPCODES,
  ROLES,
  STATUSES,
  TYPES,
  VERSIONS,
  Word,
} from '../../../build/generated/glsl-words';
import { samplerOf, textureOf } from '../../ir/type-table';
import { Mark } from '../../shared/glsl-reading';
import { GROUP_SHIFT, Handle, Role, Status } from '../../shared/glsl-words';
import { GroupOperation, Spv } from '../../shared/spirv-grammar';
import { Access, Shape, TexelFormat, TextureFlag, Type } from '../../shared/types';
import { Name } from '../../support/names';
import { encodedType } from './carried-types';
import { edition, isOpen, knowsVulkan } from './dialect';

/** How tightly each binary operator binds, from `Word.Star` on. GLSL ES 3.00, section 5.1. */
const PRECEDENCES = memory.data<u8>([11, 11, 11, 10, 10, 9, 9, 6, 5, 4, 8, 8, 8, 8, 7, 7, 3, 2, 1]);

/** 0 for what is no binary operator. */
export function bindingPowerOf(token: i32): i32 {
  return token >= Word.Star && token <= Word.OrOr ? load<u8>(PRECEDENCES + token - Word.Star) : 0;
}

/** Whether it is neither punctuation nor a number. */
export function isIdentifier(token: i32): bool {
  return token >= Word.Invariant && (token & Mark.Number) === 0;
}

/** What the parser takes a token for: punctuation and keywords are themselves. */
export function kindOfToken(token: i32): Word {
  if (token < Word.Invariant) return token;
  if (token >= Word.Count) return token & Mark.Number ? Word.Number : Word.Name;
  const status = (<i32>load<u8>(STATUSES + token) >> (2 * edition)) & Status.Mask;
  if (status === Status.Keyword) return token < Word.Void ? token : Word.TypeName;
  if (status === Status.Free) return roleOf(token) === Role.Keyword ? detailOfWord(token) : Word.Name;
  return status === Status.Reserved ? Word.Reserved : Word.Unsupported;
}

/** `None` for a name that this edition and its extensions give no role. */
export function roleOf(name: Name): Role {
  const isKnown = name < Word.Count && load<u8>(VERSIONS + name) & (1 << edition) && isOpen(load<u8>(GATES + name));
  return isKnown ? load<u8>(ROLES + name) : Role.None;
}

export function codeOfWord(word: Word): i32 {
  return load<u8>(CODES + word);
}

export function detailOfWord(word: Word): i32 {
  return load<u16>(DETAILS + 2 * word);
}

/** Of a function that is carried through. */
export function opcodeOfWord(word: Word): Spv {
  return <i32>load<u16>(OPCODES + 2 * word) & ((1 << GROUP_SHIFT) - 1);
}

/** -1 if it has none. */
export function groupOperationOf(word: Word): GroupOperation {
  return (<i32>load<u16>(OPCODES + 2 * word) >> GROUP_SHIFT) - 1;
}

/** The type that a keyword names, or that a builtin variable has. */
export function typeOfWord(word: Word): Type {
  const packed = <i32>load<u16>(TYPES + 2 * word);
  if (packed < Handle.Mark) return packed;
  if (knowsVulkan() && packed & Handle.Encoded) return encodedType((packed >> 2) & 3, (packed & 3) + 1);
  const texel = packed & Shape.ScalarMask;
  const flags = (packed - Handle.Mark) >> Handle.FlagsShift;
  if (texel === Type.Void) return samplerOf((flags & TextureFlag.Depth) !== 0);
  const access = flags & TextureFlag.Storage ? Access.ReadWrite : Access.Read;
  return textureOf(texel, (packed >> Handle.DimensionShift) & 7, flags, TexelFormat.None, access);
}
