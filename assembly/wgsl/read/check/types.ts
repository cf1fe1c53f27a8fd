// What WGSL says about types, beyond their layout: their properties and automatic conversions. While a module is being
// checked, an array that an override sizes has a syntax node as the node of its length.

import { Word } from '../../../../build/generated/wgsl-vocabulary';
import { arrayOf, sizeOf, structOf } from '../../../ir/layout';
import {
  accessOf,
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  lengthNodeOf,
  Member,
  memberName,
} from '../../../ir/type-table';
import { MAX_TYPE_BYTES, MAX_TYPE_DEPTH } from '../../../shared/limits';
import {
  Access,
  isAbstract,
  isFloat,
  isScalarOrVector,
  isVector,
  Kind,
  lanesOf,
  scalarOf,
  Type,
  withScalar,
} from '../../../shared/types';
import { List } from '../../../support/list';
import { draft, Name } from '../../../support/names';
import { Message, reject } from '../errors';
import { Node } from '../tree';
import { recall, remember, Topic } from './memo';

/** What a type is, or has anywhere inside. A message names each by its bit. */
export const enum Holds {
  Bool = 1 << 0,
  Abstract = 1 << 1,
  Atomic = 1 << 2,
  Array = 1 << 3,
  RuntimeArray = 1 << 4,
  OverrideArray = 1 << 5,
  Pointer = 1 << 6,
  Handle = 1 << 7,
  Opaque = Pointer | Handle,
  Unsized = RuntimeArray | OverrideArray,
  Inconstructible = Opaque | Unsized | Atomic,
}

/** A summary is a type's `Holds`, plus this for each level that it nests. */
const LEVEL = Holds.Handle << 1;

/** By row of the type table. */
const summaries = new List();

export function resetSummaries(): void {
  summaries.clear();
}

function summaryOf(type: Type): i32 {
  if (type < Type.FirstInTable)
    return scalarOf(type) === Type.Bool ? Holds.Bool : isAbstract(type) ? Holds.Abstract : 0;
  // Rows only name earlier rows, so filling in order never recurses far.
  while (summaries.length <= type - Type.FirstInTable) summaries.push(summarise(Type.FirstInTable + summaries.length));
  return summaries[type - Type.FirstInTable];
}

function summarise(type: Type): i32 {
  const kind = kindOf(type);
  if (!isAggregate(type))
    return kind === Kind.Atomic ? Holds.Atomic : kind === Kind.Pointer ? Holds.Pointer : Holds.Handle;
  let summary = 0;
  for (let i = kind === Kind.Struct ? countOf(type) - 1 : 0; i >= 0; i--) {
    const part = summaryOf(elementOf(type, i));
    summary = max(summary, part) | ((summary | part) & (LEVEL - 1));
  }
  if (kind === Kind.Array)
    summary |= Holds.Array | (countOf(type) > 0 ? 0 : lengthNodeOf(type) ? Holds.OverrideArray : Holds.RuntimeArray);
  return summary + LEVEL;
}

export function holds(type: Type, parts: Holds): bool {
  return (summaryOf(type) & parts) !== 0;
}

/** Refuses a type that has any of the parts. `place` is the first argument of the message. */
export function rejectParts(
  node: Node,
  type: Type,
  parts: Holds,
  place: i32,
  message: Message = Message.CannotHold,
): void {
  if (holds(type, parts)) reject(node, message, place, summaryOf(type) & parts, type);
}

export function withinLimits(node: Node, type: Type): Type {
  if (summaryOf(type) >= (MAX_TYPE_DEPTH + 1) * LEVEL) reject(node, Message.DeepType);
  // Sizes stop growing at the limit, which is odd, so no type has just that size.
  if (sizeOf(type) >= MAX_TYPE_BYTES) reject(node, Message.LargeType);
  return type;
}

/** WGSL, "Conversion Rank". */
function scalarConverts(from: Type, to: Type): bool {
  return from === to || (from === Type.AbstractInt ? to > Type.Bool : from === Type.AbstractFloat && isFloat(to));
}

/** The scalar type that both convert to, or `Void`. */
export function commonScalar(a: Type, b: Type): Type {
  return scalarConverts(a, b) ? b : scalarConverts(b, a) ? a : Type.Void;
}

/** The scalar type at the bottom of a type's first elements. */
function leafOf(type: Type): Type {
  while (type >= Type.FirstInTable) type = elementOf(type);
  return scalarOf(type);
}

/** An abstract type, with another scalar at the bottom. */
function withLeaf(type: Type, scalar: Type): Type {
  if (type < Type.FirstInTable) return withScalar(type, scalar);
  const element = withLeaf(elementOf(type), scalar);
  if (kindOf(type) === Kind.Array) return arrayOf(element, countOf(type));
  return resultStruct(memberName(type, 1) === Word.Exp ? Word.Frexp : Word.Modf, element);
}

/** What a type becomes where nothing asks for another. */
export function concreteOf(type: Type): Type {
  return holds(type, Holds.Abstract) ? withLeaf(type, leafOf(type) === Type.AbstractInt ? Type.I32 : Type.F32) : type;
}

export function converts(from: Type, to: Type): bool {
  if (from === to) return true;
  return holds(from, Holds.Abstract) && scalarConverts(leafOf(from), leafOf(to)) && withLeaf(from, leafOf(to)) === to;
}

/** The type of the exponents that go with floats of a type. */
export function exponentsOf(floats: Type): Type {
  return withScalar(floats, isAbstract(floats) ? Type.AbstractInt : Type.I32);
}

export function newStruct(name: Name, members: Member[]): Type {
  const struct = structOf(name, members);
  for (let i = 0; i < members.length; i++) remember(i + 1, Topic.Member, struct, members[i].name);
  return struct;
}

/** The predeclared struct that `frexp`, `modf` or `atomicCompareExchangeWeak` gives for a type. */
export function resultStruct(builtin: Name, type: Type): Type {
  let struct = recall(Topic.Result, builtin, type);
  if (struct !== Type.Void) return struct;
  const name = draft().text('__').name(builtin).text('_result_');
  if (isVector(type)) name.text('vec').number(lanesOf(type)).text('_');
  if (isAbstract(type)) name.text('abstract_float');
  else name.name(Word.Bool + scalarOf(type) - Type.Bool);
  const other =
    builtin === Word.Frexp
      ? new Member(Word.Exp, exponentsOf(type))
      : builtin === Word.Modf
        ? new Member(Word.Whole, type)
        : new Member(Word.Exchanged, Type.Bool);
  struct = newStruct(name.intern(), [new Member(isFloat(type) ? Word.Fract : Word.OldValue, type), other]);
  remember(struct, Topic.Result, builtin, type);
  return struct;
}

export function isWritableTexture(type: Type): bool {
  return kindOf(type) === Kind.Texture && (accessOf(type) & Access.Write) !== 0;
}

/** A number, or a vector of them. */
export function isNumeric(type: Type): bool {
  return isScalarOrVector(type) && scalarOf(type) !== Type.Bool;
}
