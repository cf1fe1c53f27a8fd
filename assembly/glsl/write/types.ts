// Types. The IR has a struct type for each layout that a struct is used with, and all of those are one struct here.
// GLSL ES has no array of arrays, so an inner array becomes a struct with one member.

import { Precision } from '../../analysis/text-precision';
import { attributeOf } from '../../ir/attributes';
import {
  countOf,
  dimensionOf,
  elementOf,
  innermostOf,
  isAggregate,
  kindOf,
  memberAttributes,
  memberName,
  memberPrecision,
  structNameOf,
  textureFlagsOf,
  typeLimit,
} from '../../ir/type-table';
import { Attribute } from '../../shared/attributes';
import {
  columnsOf,
  Dimension,
  isFloat,
  isInteger,
  isMatrix,
  isScalar,
  isVector,
  Kind,
  lanesOf,
  numberKindOf,
  scalarOf,
  TextureFlag,
  Type,
} from '../../shared/types';
import { HashIndex, mixHash } from '../../support/hash-index';
import { draft, Name, NO_NAME } from '../../support/names';
import { SideTable } from '../../support/side-table';
import { Identifier } from '../../text/identifiers';
import { literal, wordAt } from '../../text/literals';
import { ObjectTable } from '../../text/object-table';
import { mention, put, putName } from '../../text/output';
import { putQualified } from './qualifiers';

/** The name of that member. */
export const INNER_ARRAY = 'e';

/** A struct, or an array inside an array. */
export class Struct {
  readonly members: Identifier[] = [];
  /** Whether the text names it, and so has to declare it. */
  isNeeded: bool = false;
  isPredeclared: bool = false;

  constructor(readonly identifier: Identifier) {}
}

/** What a type is, or has somewhere inside it. */
export const enum Holds {
  Array = 1 << 0,
  Sampler = 1 << 1,
  RowMajorMatrix = 1 << 2,
}

/** By the first type of each spelling. */
export const structs = new ObjectTable<Struct>();
/** By array or struct, the first type that is spelled as it is. */
const firstTypes = new SideTable();
const spellings = new HashIndex();
const contents = new SideTable();

/** A type's parts have lower IDs than it does. */
export function surveyTypes(): void {
  structs.clear();
  firstTypes.clear();
  spellings.truncate(0);
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    contents[type] = kindOf(type) === Kind.Texture ? Holds.Sampler : isArray(type) ? Holds.Array : 0;
    if (!isAggregate(type)) continue;
    let hash = mixHash(isArray(type) ? 0 : structNameOf(type), countOf(type));
    for (let i = 0; i < partCount(type); i++) {
      contents[type] |=
        contents[elementOf(type, i)] | (!isArray(type) && isRowMajor(type, i) ? Holds.RowMajorMatrix : 0);
      hash = mixHash(mixHash(hash, firstTypeLike(elementOf(type, i))), isArray(type) ? 0 : memberName(type, i));
    }
    let entry = spellings.first(hash);
    while (entry !== 0 && !isSpelledAlike(type, spellings.idAt(entry))) entry = spellings.next(entry);
    if (entry === 0) spellings.add(type, hash);
    else firstTypes[type] = spellings.idAt(entry);
  }
}

function partCount(aggregate: Type): i32 {
  return isArray(aggregate) ? 1 : countOf(aggregate);
}

function firstTypeLike(type: Type): Type {
  return firstTypes[type] || type;
}

function isSpelledAlike(a: Type, b: Type): bool {
  if (kindOf(a) !== kindOf(b) || countOf(a) !== countOf(b)) return false;
  if (isArray(a)) return firstTypeLike(elementOf(a)) === firstTypeLike(elementOf(b));
  for (let i = 0; i < countOf(a); i++) {
    if (memberName(a, i) !== memberName(b, i) || memberPrecision(a, i) !== memberPrecision(b, i)) return false;
    if (firstTypeLike(elementOf(a, i)) !== firstTypeLike(elementOf(b, i))) return false;
  }
  return structNameOf(a) === structNameOf(b);
}

export function isArray(type: Type): bool {
  return kindOf(type) === Kind.Array;
}

export function holds(type: Type, what: Holds): bool {
  return (contents[type] & what) !== 0;
}

/** Whether a member is, or holds, a matrix that is stored by rows. */
export function isRowMajor(struct: Type, member: i32): bool {
  const type = innermostOf(elementOf(struct, member));
  if (kindOf(type) === Kind.Struct) return holds(type, Holds.RowMajorMatrix);
  return attributeOf(memberAttributes(struct, member), Attribute.RowMajor) !== 0;
}

/** An array's element. Any other type gives itself. */
export function withoutLength(type: Type): Type {
  return isArray(type) ? elementOf(type) : type;
}

export function structFor(anyLayout: Type): Struct {
  const type = firstTypeLike(anyLayout);
  if (structs.has(type)) return structs.get(type);
  const struct = new Struct(new Identifier(isArray(type) ? literal('Row') : structNameOf(type) || literal('Struct')));
  for (let i = 0; !isArray(type) && i < countOf(type); i++) struct.members.push(new Identifier(memberName(type, i)));
  structs.set(type, struct);
  return struct;
}

/** As a constructor. An array's arguments give its length. */
export function writeType(type: Type): void {
  writeElementType(withoutLength(type));
  if (isArray(type)) put('[]');
}

/** An array's element, or any type but an array. */
export function writeElementType(type: Type): void {
  if (!isAggregate(type)) {
    putName(nameOfType(type));
    return;
  }
  const struct = structFor(type);
  struct.isNeeded = true;
  mention(struct.identifier);
}

/**
 * What precedes a declared name. Returns the piece, if one holds it all, and otherwise 0.
 * `length` goes after the type, where a function's result has it.
 */
export function writeHead(prefix: Name, type: Type, precision: Precision, length: Name = NO_NAME): i32 {
  const element = withoutLength(type);
  const name = isAggregate(element) ? NO_NAME : nameOfType(element);
  const rest = draft().name(name).name(length).text(' ').intern();
  if (isAggregate(element)) {
    if (prefix !== NO_NAME) putName(prefix);
    writeElementType(element);
    putName(rest);
    return 0;
  }
  if (kindOf(element) === Kind.Texture) return putQualified(prefix, precision, rest, name);
  if (isFloat(element)) return putQualified(prefix, precision, rest, literal('float'));
  if (isInteger(element)) return putQualified(prefix, precision, rest, literal('int'));
  return putName(draft().name(prefix).name(rest).intern());
}

/** What follows a declared name. */
export function lengthOf(type: Type): Name {
  return isArray(type) ? draft().text('[').number(countOf(type)).text(']').intern() : NO_NAME;
}

/** The letter before `vec` and `sampler`. */
function prefixFor(scalar: Type): string {
  return scalar === Type.Bool ? 'b' : scalar === Type.I32 ? 'i' : scalar === Type.U32 ? 'u' : '';
}

function nameOfType(type: Type): Name {
  if (type === Type.Void) return literal('void');
  if (isScalar(type)) return wordAt('float int uint bool', numberKindOf(type));
  const name = draft();
  if (isVector(type))
    name
      .text(prefixFor(scalarOf(type)))
      .text('vec')
      .number(lanesOf(type));
  else if (isMatrix(type)) {
    name.text('mat').number(columnsOf(type));
    if (columnsOf(type) !== lanesOf(type)) name.text('x').number(lanesOf(type));
  } else {
    const dimension = dimensionOf(type);
    name.text(prefixFor(elementOf(type))).text('sampler');
    name.text(dimension === Dimension.Cube ? 'Cube' : dimension === Dimension.D3 ? '3D' : '2D');
    if (textureFlagsOf(type) & TextureFlag.Arrayed) name.text('Array');
    if (textureFlagsOf(type) & TextureFlag.Depth) name.text('Shadow');
  }
  return name.intern();
}
