// What the legalisers of stage inputs and outputs share.

import { pointeeOf } from '../analysis/memory';
import {
  Attributes,
  attributeOf,
  attributeOr,
  attributesOf,
  declared,
  NO_ATTRIBUTES,
  setAttributes,
  withAttribute,
  withAttributesOf,
  withoutAttribute,
} from '../ir/attributes';
import { pointerToPart } from '../ir/builder';
import { globalsBefore, stageOf } from '../ir/entry-points';
import { firstUse, is, NONE, Node, nameOf, nextUse, opOf, setType, userOf } from '../ir/nodes';
import {
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  memberAttributes,
  memberName,
  pointerLike,
  pointerTo,
  setMemberAttributes,
  typeLimit,
} from '../ir/type-table';
import { Attribute, Builtin, Interpolation, Stage } from '../shared/attributes';
import { Op, Trait } from '../shared/ops';
import { Access, isInteger, isScalarOrVector, Kind, lanesOf, Space, scalarBytes, Type } from '../shared/types';
import { draft, Name, NO_NAME } from '../support/names';
import { demandFewParts } from './resources';

export const NO_BUILTIN = -1;
export const NO_LOCATION = -1;

/** A `Builtin`, or `NO_BUILTIN`. */
export function builtinOf(global: Node): i32 {
  return declared(global, Attribute.Builtin);
}

export function inputPointerTo(type: Type): Type {
  return pointerTo(type, Space.Input, Access.Read);
}

/** Whether the variables in this space pass from the vertex stage to the fragment stage. */
export function isVaryingSpace(entry: Node, space: Space): bool {
  return stageOf(entry) === (space === Space.Input ? Stage.Fragment : Stage.Vertex);
}

/** The stage's inputs or outputs that are no builtins, whether it uses them or not. */
export function userVariablesOf(entry: Node, space: Space): Node[] {
  const all = globalsBefore(entry, space);
  const own: Node[] = [];
  for (let i = 0; i < all.length; i++) if (builtinOf(all[i]) === NO_BUILTIN) own.push(all[i]);
  return own;
}

/** A part of a variable that is one scalar or vector, or one builtin. */
export class Leaf {
  constructor(
    public global: Node,
    public name: Name,
    public type: Type,
    /** Its own, over those of all that holds it. */
    public attributes: Attributes,
    /** What holds it, and its place there. */
    public outer: Leaf | null = null,
    public index: i32 = 0,
  ) {}

  get location(): i32 {
    return attributeOr(this.attributes, Attribute.Location, NO_LOCATION);
  }

  /** How many locations it takes. */
  get span(): i32 {
    return scalarBytes(this.type) === 8 && lanesOf(this.type) > 2 ? 2 : 1;
  }

  get builtin(): i32 {
    return attributeOr(this.attributes, Attribute.Builtin, NO_BUILTIN);
  }

  get isFlat(): bool {
    return isInteger(this.type) || attributeOf(this.attributes, Attribute.Interpolation) === Interpolation.Flat;
  }

  /** Builds a pointer to it. */
  pointer(): Node {
    const outer = this.outer;
    return outer ? pointerToPart(outer.pointer(), this.index) : this.global;
  }
}

/**
 * A variable's leaves, in order. One with no location of its own follows the one before it, as the parts of a block do
 * (Vulkan, "Location and Component Assignment").
 */
export function leavesOf(global: Node): Leaf[] {
  const leaves: Leaf[] = [];
  const attributes = withoutAttribute(attributesOf(global), Attribute.Location);
  collectLeaves(new Leaf(global, nameOf(global), pointeeOf(global), attributes), leaves);
  let location = declared(global, Attribute.Location);
  for (let i = 0; i < leaves.length; i++) {
    const leaf = leaves[i];
    if (leaf.location !== NO_LOCATION) location = leaf.location;
    else if (location !== NO_LOCATION) leaf.attributes = withAttribute(leaf.attributes, Attribute.Location, location);
    if (location !== NO_LOCATION) location += leaf.span;
  }
  return leaves;
}

function collectLeaves(whole: Leaf, leaves: Leaf[]): void {
  const type = whole.type;
  if (isScalarOrVector(type) || whole.builtin === Builtin.ClipDistances || whole.builtin === Builtin.CullDistances) {
    demandFewParts(leaves.push(whole), whole.global);
    return;
  }
  const isStruct = kindOf(type) === Kind.Struct;
  for (let i = 0; i < countOf(type); i++) {
    const name = draft().name(whole.name);
    if (whole.name !== NO_NAME) name.text('_');
    if (isStruct) name.name(memberName(type, i));
    else name.number(i);
    let attributes = i === 0 ? whole.attributes : withoutAttribute(whole.attributes, Attribute.Location);
    if (isStruct) attributes = withAttributesOf(attributes, memberAttributes(type, i));
    collectLeaves(new Leaf(whole.global, name.intern(), elementOf(type, i), attributes, whole, i), leaves);
  }
}

/** Where a variable starts, or `NO_LOCATION`. A block may leave that to its members. */
export function firstLocationOf(global: Node): i32 {
  let location = declared(global, Attribute.Location);
  for (let type = pointeeOf(global); isAggregate(type); type = elementOf(type, 0))
    if (kindOf(type) === Kind.Struct) location = attributeOr(memberAttributes(type, 0), Attribute.Location, location);
  return location;
}

/** Turns an input or output into a private variable. */
export function makePrivate(global: Node): void {
  setAttributes(global, NO_ATTRIBUTES);
  retype(global, pointerTo(pointeeOf(global), Space.Private));
}

/** What the members of a struct say of it wherever it stands, and not only as an input or output. */
const OF_ANY_STRUCT: i32 =
  (1 << Attribute.Align) |
  (1 << Attribute.Size) |
  (1 << Attribute.RowMajor) |
  (1 << Attribute.MatrixStride) |
  (1 << Attribute.Precision);

/** Once no struct is an input or output any more, takes the locations and interpolations off their members. */
export function makeStructsPlain(): void {
  for (let type = Type.FirstInTable; type < typeLimit(); type++) {
    for (let i = 0; kindOf(type) === Kind.Struct && i < countOf(type); i++)
      setMemberAttributes(type, i, withAttributesOf(NO_ATTRIBUTES, memberAttributes(type, i), OF_ANY_STRUCT));
  }
}

/** Gives a pointer, and those that narrow it, another space or access. */
export function retype(pointer: Node, type: Type): void {
  setType(pointer, type);
  for (let use = firstUse(pointer); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (is(user, Trait.Access)) retype(user, pointerLike(type, pointeeOf(user)));
  }
}

/** The instructions that use a variable, which a caller may then change. */
export function accessesOf(variable: Node): Node[] {
  const users: Node[] = [];
  for (let use = firstUse(variable); use !== NONE; use = nextUse(use))
    if (opOf(userOf(use)) !== Op.EntryPoint) users.push(userOf(use));
  return users;
}
