// Types, as they are mentioned. declarations.ts declares those that need it.
import { ACCESSES, SPACES, TEXEL_FORMATS } from '../../../build/generated/wgsl-spellings';
import { NONE } from '../../ir/nodes';
import {
  accessOf,
  countOf,
  dimensionOf,
  elementOf,
  formatOf,
  isComparison,
  kindOf,
  lengthNodeOf,
  spaceOf,
  textureFlagsOf,
} from '../../ir/type-table';
import { isWordCharacter } from '../../shared/tokens';
import {
  Access,
  columnsOf,
  isMatrix,
  isScalar,
  Kind,
  lanesOf,
  Space,
  scalarOf,
  TextureFlag,
  Type,
} from '../../shared/types';
import { addressOfName, byteOfName, draft, internName, lengthOfName, Name, NO_NAME } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { identifierOf } from '../../text/identifiers';
import { literal, spellingIn, wordAt } from '../../text/literals';
import { isCompact, mention, put, putName, putNumber, putPredeclared, putSpaced, relyOn } from '../../text/output';
import { putAbbreviable } from './abbreviations';
import { identifierOfType, needsDeclaration } from './declared-types';
import { Extension, needExtension } from './directives';
import { isHostName } from './host-names';

/** By scalar `Type`. */
const SCALARS = ' bool i32 u32 f32 f16';
const SUFFIXES = '  i u f h';
/** By `Dimension`. */
const DIMENSIONS = '1d 2d 3d cube';

const spellings = new SideTable();

export function resetTypeSpellings(): void {
  spellings.clear();
}

/** What ends a literal, or the short name of a vector, of this scalar. Empty for a bool. */
export function suffixOf(scalar: Type): Name {
  return wordAt(SUFFIXES, scalar);
}

export function putType(type: Type, mayAbbreviate: bool = true): void {
  if (needsDeclaration(type)) {
    mention(identifierOfType(type));
  } else if (kindOf(type) === Kind.Array) {
    openArrayType(type);
    if (lengthNodeOf(type) !== NONE) mention(identifierOf(lengthNodeOf(type)));
    else if (countOf(type) > 0) putNumber(countOf(type));
    put('>');
  } else if (kindOf(type) === Kind.Pointer) {
    putPredeclared(literal('ptr'));
    openSpace(type);
    putSpaced(', ');
    putType(elementOf(type));
    putAccess(type);
    put('>');
  } else if (mayAbbreviate) {
    putAbbreviable(spellingOfType(type), spellingOfType(type), true);
  } else {
    putName(spellingOfType(type));
  }
}

/** Up to its length. */
export function openArrayType(array: Type): void {
  putPredeclared(literal('array'));
  put('<');
  putType(elementOf(array));
  if (countOf(array) > 0 || lengthNodeOf(array) !== NONE) putSpaced(', ');
}

/** `<` and the address space. */
export function openSpace(pointer: Type): void {
  put('<');
  putPredeclared(spellingIn(SPACES, spaceOf(pointer)));
}

/** Only storage has a choice. `read` is its default, which readable text spells unless a host's name hides it. */
export function putAccess(pointer: Type): void {
  if (spaceOf(pointer) !== Space.Storage) return;
  const access = wordAt(ACCESSES, accessOf(pointer));
  if (accessOf(pointer) === Access.Read && (isCompact() || isHostName(access))) return;
  putSpaced(', ');
  putPredeclared(access);
}

/** A vector's constructor, where its arguments or its place settle the component type. */
export function putInferredVector(type: Type): void {
  if (!isCompact()) {
    putType(type);
    return;
  }
  const generator = wordAt('  vec2 vec3 vec4', lanesOf(type));
  relyOn(generator);
  putAbbreviable(spellingOfType(type), generator, true);
}

/** Of a type that has no declared name in it. */
function spellingOfType(type: Type): Name {
  if (spellings[type] === NO_NAME) {
    spellings[type] = spell(type);
    relyOnWordsOf(spellings[type]);
    if (scalarOf(type) === Type.F16) needExtension(Extension.F16);
  }
  return spellings[type];
}

function relyOnWordsOf(text: Name): void {
  for (let start = 0, end = 0; end <= lengthOfName(text); end++) {
    if (isWordCharacter(byteOfName(text, end))) continue;
    if (end > start) relyOn(internName(addressOfName(text) + start, end - start));
    start = end + 1;
  }
}

function spell(type: Type): Name {
  if (kindOf(type) === Kind.Sampler) return literal(isComparison(type) ? 'sampler_comparison' : 'sampler');
  if (kindOf(type) === Kind.Texture) return spellTexture(type);
  if (kindOf(type) === Kind.Atomic) return withArgument(literal('atomic'), elementOf(type));
  if (isScalar(type)) return spellingIn(SCALARS, type);
  const suffix = suffixOf(scalarOf(type));
  const shape = isMatrix(type) ? draft().text('mat').number(columnsOf(type)).text('x') : draft().text('vec');
  const name = shape.number(lanesOf(type)).name(suffix).intern();
  return suffix !== NO_NAME ? name : withArgument(name, scalarOf(type));
}

function withArgument(generator: Name, scalar: Type): Name {
  const argument = spellingIn(SCALARS, scalar);
  return draft().name(generator).text('<').name(argument).text('>').intern();
}

function spellTexture(texture: Type): Name {
  const flags = textureFlagsOf(texture);
  if (flags & TextureFlag.Combined) unreachable();
  if (flags & TextureFlag.External) return literal('texture_external');
  const dimension = wordAt(DIMENSIONS, dimensionOf(texture));
  const name = draft()
    .text('texture_')
    .text(flags & TextureFlag.Depth ? 'depth_' : flags & TextureFlag.Storage ? 'storage_' : '')
    .text(flags & TextureFlag.Multisampled ? 'multisampled_' : '')
    .name(dimension)
    .text(flags & TextureFlag.Arrayed ? '_array' : '')
    .intern();
  if (flags & TextureFlag.Depth) return name;
  if (!(flags & TextureFlag.Storage)) return withArgument(name, elementOf(texture));
  const format = wordAt(TEXEL_FORMATS, formatOf(texture));
  const access = wordAt(ACCESSES, accessOf(texture));
  const comma = isCompact() ? ',' : ', ';
  return draft().name(name).text('<').name(format).text(comma).name(access).text('>').intern();
}
