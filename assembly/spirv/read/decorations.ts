// The decorations of a variable or a member that the IR only carries through.

import { Attributes, attributeOf, attributesOf, withAttribute } from '../../ir/attributes';
import { Node, opOf } from '../../ir/nodes';
import { Attribute } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Decoration } from '../../shared/spirv-grammar';
import { CARRIED_DECORATIONS, STREAM_SHIFT } from '../../shared/spirv-tables';
import { decorationOf, Entity, isDecorated } from './entities';

export function bitOf(decoration: Decoration): i32 {
  return 1 << CARRIED_DECORATIONS.indexOf(decoration);
}

/** As `Attribute.Decorations` has them. `NonWritable` is left to the type of a pointer. */
export function carriedDecorationsOf(entity: Entity): i32 {
  let bits = 0;
  for (let i = 0; i < CARRIED_DECORATIONS.length; i++) bits |= i32(isDecorated(entity, CARRIED_DECORATIONS[i])) << i;
  if (isDecorated(entity, Decoration.Stream)) bits |= (decorationOf(entity, Decoration.Stream) + 1) << STREAM_SHIFT;
  return bits & ~bitOf(Decoration.NonWritable);
}

export function withDecorations(set: Attributes, bits: i32): Attributes {
  return bits === 0 ? set : withAttribute(set, Attribute.Decorations, bits | attributeOf(set, Attribute.Decorations));
}

export function isVolatile(root: Node): bool {
  if (opOf(root) !== Op.Global) return false;
  return (attributeOf(attributesOf(root), Attribute.Decorations) & bitOf(Decoration.Volatile)) !== 0;
}
