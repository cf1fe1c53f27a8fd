// The inputs and outputs of a stage.

import { SpirvMessage as Message } from '../../../build/generated/spirv-messages';
import { appendGlobal } from '../../ir/append';
import {
  Attributes,
  attributeOf,
  attributeOr,
  hasAttribute,
  NO_ATTRIBUTES,
  withAttribute,
  withAttributesOf,
  withoutAttribute,
} from '../../ir/attributes';
import { arrayOf, sizeOf } from '../../ir/layout';
import { NONE, Node } from '../../ir/nodes';
import {
  countOf,
  elementOf,
  kindOf,
  membersOf,
  pointerTo,
  structAlignOf,
  structNameOf,
  structSizeOf,
} from '../../ir/type-table';
import { Attribute, Builtin, Interpolation, Sampling } from '../../shared/attributes';
import { BuiltIn, Decoration } from '../../shared/spirv-grammar';
import { SpirvQuery } from '../../shared/spirv-queries';
import {
  builtInOf,
  EITHER_VERTEX_NOTE,
  NO_BUILT_IN,
  PLACING_ATTRIBUTES,
  PLACING_DECORATIONS,
} from '../../shared/spirv-tables';
import { Access, isFloat, isInteger, isScalar, Kind, lanesOf, Space, Type, vectorOf } from '../../shared/types';
import { ask } from '../../support/host';
import { draft, lengthOfName, Name, NO_NAME, nameFrom } from '../../support/names';
import { demand, expect, reject } from './binary';
import { depthMode } from './choose';
import {
  debugNameOf,
  decorationOf,
  Entity,
  entityOf,
  identifierFor,
  isDecorated,
  memberOf,
  TypeEntry,
} from './entities';
import { internStruct } from './types';
import { dataType, spend } from './values';

/** An input or output of more numbers than this fits no device. */
const MAX_INTERFACE_BYTES: i32 = 1 << 14;
/** Far above the locations and offsets that any device has. */
const MAX_PLACE: u32 = 0xffff;

/** A variable for each member of `gl_PerVertex` that is used or captured, and `NONE` for the others. */
export function declareBuiltins(block: Entity, struct: TypeEntry, space: Space): Node[] {
  const members: Node[] = [];
  spend(struct.parts.length);
  for (let i = 0; i < struct.parts.length; i++) {
    const member = memberOf(struct.entity, i);
    const isCaptured = isDecorated(block, Decoration.Offset) || isDecorated(member, Decoration.Offset);
    if (isCaptured || (block.memberBits >> i) & 1) {
      const attributes = withAttributesOf(interfaceAttributes(block), interfaceAttributes(member));
      members.push(declareStageVariable(entityOf(0), struct.parts[i], space, attributes));
    } else members.push(NONE);
  }
  return members;
}

export function declareStageVariable(port: Entity, pointee: TypeEntry, space: Space, set: Attributes): Node {
  const builtin = attributeOr(set, Attribute.Builtin, -1);
  const type = dataType(pointee);
  demand(sizeOf(type) <= MAX_INTERFACE_BYTES, Message.InterfaceTooLarge);
  expect(builtin < 0 ? !pointee.holdsBool : fitsBuiltin(builtin, type));

  let name = identifierFor(port);
  if (name === NO_NAME && builtin >= 0) name = <Name>ask(SpirvQuery.BuiltinName, builtin, 0, 0);
  if (name === NO_NAME) {
    const fallback = draft().text(space === Space.Input ? 'in' : 'out');
    if (hasAttribute(set, Attribute.Location)) fallback.number(attributeOf(set, Attribute.Location));
    name = fallback.intern();
  }

  const struct = pointee.entity;
  const placesMembers = isDecorated(struct, Decoration.Block) && isDecorated(memberOf(struct, 0), Decoration.Location);
  if (placesMembers) set = withoutAttribute(set, Attribute.Location);
  else demand(builtin >= 0 || hasAttribute(set, Attribute.Location), Message.NoLocation);
  if (attributeOf(set, Attribute.Interpolation) === Interpolation.Flat && takesEitherVertex(debugNameOf(port)))
    set = withAttribute(set, Attribute.Sampling, Sampling.Either);
  if (builtin === Builtin.FragDepth && depthMode >= 0) set = withAttribute(set, Attribute.DepthMode, depthMode);
  const access = space === Space.Input ? Access.Read : Access.ReadWrite;
  return appendGlobal(pointerTo(interfaceType(pointee, false), space, access), name, set);
}

function takesEitherVertex(debugName: Name): bool {
  const note = nameFrom(EITHER_VERTEX_NOTE);
  const start = max(lengthOfName(debugName) - lengthOfName(note), 0);
  return draft().name(debugName, start).intern() === note;
}

/** What its decorations say of an input, an output or a member of one. */
export function interfaceAttributes(entity: Entity): Attributes {
  let set = NO_ATTRIBUTES;
  if (isDecorated(entity, Decoration.BuiltIn))
    set = withAttribute(set, Attribute.Builtin, builtinFor(decorationOf(entity, Decoration.BuiltIn)));
  for (let i = 0; i < PLACING_DECORATIONS.length; i++) {
    if (!isDecorated(entity, PLACING_DECORATIONS[i])) continue;
    const place = decorationOf(entity, PLACING_DECORATIONS[i]);
    demand(<u32>place <= MAX_PLACE, Message.PlaceTooHigh, MAX_PLACE);
    set = withAttribute(set, PLACING_ATTRIBUTES[i], place);
  }
  for (let i = 0; i < QUALIFIERS.length; i += 3)
    if (isDecorated(entity, QUALIFIERS[i])) set = withAttribute(set, QUALIFIERS[i + 1], QUALIFIERS[i + 2]);
  return set;
}

/** A decoration, and the attribute and value that it stands for. Of two for one attribute, the later counts. */
// biome-ignore format: a row for each decoration
const QUALIFIERS: i32[] = [
  Decoration.NoPerspective, Attribute.Interpolation, Interpolation.Linear,
  Decoration.Flat, Attribute.Interpolation, Interpolation.Flat,
  Decoration.Centroid, Attribute.Sampling, Sampling.Centroid,
  Decoration.Sample, Attribute.Sampling, Sampling.Sample,
  Decoration.Invariant, Attribute.Invariant, 1,
];

function builtinFor(builtIn: BuiltIn): Builtin {
  if (builtIn === BuiltIn.FragCoord) return Builtin.Position;
  for (let builtin = 0; builtIn !== NO_BUILT_IN && builtin <= Builtin.HelperInvocation; builtin++)
    if (builtInOf(builtin) === builtIn) return builtin;
  return reject(Message.Builtin, builtIn);
}

/** Vulkan, "Built-In Variables". */
function fitsBuiltin(builtin: Builtin, type: Type): bool {
  const element = kindOf(type) === Kind.Array ? elementOf(type) : Type.Void;
  switch (builtin) {
    case Builtin.Position:
      return type === vectorOf(Type.F32, 4);
    case Builtin.PointCoord:
    case Builtin.SamplePosition:
      return type === vectorOf(Type.F32, 2);
    case Builtin.FragDepth:
    case Builtin.PointSize:
      return type === Type.F32;
    case Builtin.FrontFacing:
    case Builtin.HelperInvocation:
      return type === Type.Bool;
    case Builtin.ClipDistances:
    case Builtin.CullDistances:
      return isScalar(element) && isFloat(element);
    case Builtin.SampleMask:
      return isScalar(element) && isInteger(element);
    case Builtin.LocalInvocationId:
    case Builtin.GlobalInvocationId:
    case Builtin.WorkgroupId:
    case Builtin.NumWorkgroups:
      return lanesOf(type) === 3 && isInteger(type);
  }
  return isScalar(type) && isInteger(type);
}

/** The members of an input or output may have locations and interpolations of their own, but theirs may not. */
function interfaceType(entry: TypeEntry, isMember: bool): Type {
  const type = entry.type;
  spend(1);
  if (kindOf(type) === Kind.Array) return arrayOf(interfaceType(entry.parts[0], isMember), countOf(type));
  if (kindOf(type) !== Kind.Struct) return type;
  demand(!entry.isEmptyStruct, Message.EmptyStruct);
  if (entry.interfaceTwin === type || (entry.interfaceTwin !== Type.Void && !isMember)) return entry.interfaceTwin;
  const members = membersOf(type);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    let set = interfaceAttributes(memberOf(entry.entity, i));
    // A plain struct may serve a buffer too, and its offsets are for that.
    if (!isDecorated(entry.entity, Decoration.Block)) set = withoutAttribute(set, Attribute.FeedbackOffset);
    demand(!isMember || set === NO_ATTRIBUTES, Message.NestedPlace, member.name);
    member.attributes = set;
    member.type = interfaceType(entry.parts[i], true);
  }
  entry.interfaceTwin = internStruct(structNameOf(type), members, structSizeOf(type), structAlignOf(type));
  return entry.interfaceTwin;
}
