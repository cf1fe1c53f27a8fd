// What the legalisers of buffers, textures and samplers share.

import { pointeeOf } from '../analysis/memory';
import { attributeOf, attributesOf, declared, declares } from '../ir/attributes';
import { notePlacement, refuse } from '../ir/findings';
import { alignOf } from '../ir/layout';
import { NONE, Node, nameOf, nodeLimit, opOf, typeOf } from '../ir/nodes';
import {
  elementOf,
  innermostOf,
  isHandleType,
  kindOf,
  memberOffset,
  structNameOf,
  textureFlagsOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { Op } from '../shared/ops';
import { Placed } from '../shared/placements';
import { ResourceProblem } from '../shared/problems/resources';
import { Kind, TextureFlag, Type } from '../shared/types';
import { byteOfName, draft, lengthOfName, Name } from '../support/names';

/** Half as many again as a reader may give. */
const MAX_NODES: i32 = 3 << 20;

/** Taking a type apart makes code in proportion to its size, which a short source can make huge. */
export function demandRoom(blamed: Node, problem: ResourceProblem = ResourceProblem.TooLarge): void {
  if (nodeLimit() > MAX_NODES) refuse(problem, blamed);
}

/** Of one variable. No device has nearly as many. */
const MAX_PARTS: i32 = 1 << 16;

/** For a legaliser that goes through a variable part by part, and has come to so many. */
export function demandFewParts(count: i32, variable: Node): void {
  if (count > MAX_PARTS) refuse(ResourceProblem.TooLarge, variable);
}

export function isHandle(node: Node): bool {
  return isHandleType(typeOf(node));
}

export function isHandleDeclaration(node: Node): bool {
  return (opOf(node) === Op.Global || opOf(node) === Op.Param) && isHandle(node);
}

/** Whether the type is a texture with any of the flags. */
export function isTextureWith(type: Type, flags: TextureFlag): bool {
  return kindOf(type) === Kind.Texture && (textureFlagsOf(type) & flags) !== 0;
}

/** A sampler, or a texture that needs one and does not bring it along. */
export function isSeparateHandle(type: Type): bool {
  return isHandleType(type) && !isTextureWith(innermostOf(type), TextureFlag.Combined | TextureFlag.Storage);
}

/** Vulkan's relaxed layout, which DXC writes by default, lets a vector start wherever one of its components could. */
export function isOffAlignment(struct: Type, member: i32): bool {
  return memberOffset(struct, member) % alignOf(elementOf(struct, member)) !== 0;
}

/** A global whose type states its offsets and strides, as a block of GLSL or SPIR-V does. */
export function isBlock(node: Node): bool {
  return opOf(node) === Op.Global && declares(node, Attribute.Layout);
}

/** Hosts know a block by the name of its type, and an array of blocks by its own. */
export function blockNameOf(block: Node): Name {
  return kindOf(pointeeOf(block)) === Kind.Struct ? structNameOf(pointeeOf(block)) : nameOf(block);
}

/** Tells the host that the name stands for a resource at that resource's binding. */
export function noteBinding(code: Placed, name: Name, resource: Node): void {
  const group = attributeOf(attributesOf(resource), Attribute.Group);
  notePlacement(code, NONE, name, group, declared(resource, Attribute.Binding), declared(resource, Attribute.Element));
}

export function elementPath(array: Name, index: i32): Name {
  return draft().name(array).text('[').number(index).text(']').intern();
}

/** `maps[1]` gives `maps`. */
export function arrayNameIn(path: Name): Name {
  let length = 0;
  while (length < lengthOfName(path) && byteOfName(path, length) !== '['.charCodeAt(0)) length++;
  const name = draft().name(path);
  name.bytes.length = length;
  return name.intern();
}

export function memberPath(struct: Name, member: Name): Name {
  return draft().name(struct).text('.').name(member).intern();
}

/** `layers[1].map` becomes `layers_1_map`. */
export function identifierOf(path: Name): Name {
  const identifier = draft();
  for (let i = 0; i < lengthOfName(path); i++) {
    const byte = byteOfName(path, i);
    if (byte === '['.charCodeAt(0) || byte === '.'.charCodeAt(0)) identifier.text('_');
    else if (byte !== ']'.charCodeAt(0)) identifier.bytes.push(byte);
  }
  return identifier.intern();
}
