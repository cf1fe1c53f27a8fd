// Refuses the module-scope variables whose types WGSL does not allow: textures of shapes that it lacks ("Texture and
// Sampler Types"), and contents that do not suit the address space ("Address Spaces", "var Declarations").

import { findLiveNodes, isLive } from '../analysis/liveness';
import { isPointer, isReadOnly, pointeeOf } from '../analysis/memory';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { refuse } from '../ir/findings';
import { NONE, Node, nameOf, next, opOf, typeOf } from '../ir/nodes';
import {
  countOf,
  dimensionOf,
  elementOf,
  formatOf,
  kindOf,
  lengthNodeOf,
  spaceOf,
  structNameOf,
  textureFlagsOf,
  typeLimit,
} from '../ir/type-table';
import { Op } from '../shared/ops';
import { Content, LegalityProblem } from '../shared/problems/legality';
import { Setting } from '../shared/settings';
import { Dimension, Kind, Space, scalarOf, TexelFormat, TextureFlag, Type } from '../shared/types';
import { Name, NO_NAME } from '../support/names';
import { isSet } from '../support/settings';
import { SideTable } from '../support/side-table';

const BOOL: i32 = 1 << Content.Bool;
const ARRAY: i32 = 1 << Content.Array;
const ATOMIC: i32 = 1 << Content.Atomic;
const RUNTIME_ARRAY: i32 = 1 << Content.RuntimeArray;
const OVERRIDE_ARRAY: i32 = 1 << Content.OverrideArray;
const NESTED_OPEN_ARRAY: i32 = 1 << Content.NestedOpenArray;

/** By type, a bit for each `Content`. */
const contentsByType = new SideTable();

export function checkVariables(): bool {
  findLiveNodes();
  findContents();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) !== Op.Global || !(isLive(node) || isKeptBinding(node))) continue;
    if (kindOf(typeOf(node)) === Kind.Texture) checkTexture(node, typeOf(node));
    if (!isPointer(node)) continue;
    const forbidden = contentsOf(pointeeOf(node)) & forbiddenBehind(node);
    if (forbidden) refuse(LegalityProblem.ForbiddenContent, node, labelOf(node), spaceOf(typeOf(node)), ctz(forbidden));
  }
  return false;
}

/** Whether a global stays part of the interface, though no code may use it. */
export function isKeptBinding(global: Node): bool {
  if (isSet(Setting.DropUnusedBindings)) return false;
  return !isGlobalIn(global, Space.Private) && !isGlobalIn(global, Space.Workgroup);
}

/** What to call a global in a message. A block need not have an instance name. */
export function labelOf(global: Node): Name {
  const isNamelessBlock = nameOf(global) === NO_NAME && isPointer(global) && kindOf(pointeeOf(global)) === Kind.Struct;
  return isNamelessBlock ? structNameOf(pointeeOf(global)) : nameOf(global);
}

function checkTexture(global: Node, type: Type): void {
  const flags = textureFlagsOf(type);
  const dimension = dimensionOf(type);
  let forbidden = TextureFlag.Arrayed | TextureFlag.Depth | TextureFlag.Multisampled;
  if (dimension === Dimension.Cube) forbidden = TextureFlag.Storage | TextureFlag.Multisampled;
  if (dimension === Dimension.D2)
    forbidden = flags & TextureFlag.Multisampled ? TextureFlag.Arrayed | TextureFlag.Storage : 0;
  if (flags & forbidden) refuse(LegalityProblem.TextureType, global, dimension, flags);
  if (flags & TextureFlag.Storage && formatOf(type) === TexelFormat.None)
    refuse(LegalityProblem.NoFormat, global, nameOf(global));
}

function forbiddenBehind(pointer: Node): i32 {
  const unconstructible = ATOMIC | RUNTIME_ARRAY | OVERRIDE_ARRAY | NESTED_OPEN_ARRAY;
  switch (spaceOf(typeOf(pointer))) {
    case Space.Workgroup:
      return RUNTIME_ARRAY | NESTED_OPEN_ARRAY;
    case Space.Storage:
      return BOOL | OVERRIDE_ARRAY | NESTED_OPEN_ARRAY | (isReadOnly(pointer) ? ATOMIC : 0);
    case Space.Uniform:
      return BOOL | unconstructible;
    case Space.Immediate:
      return BOOL | ARRAY | unconstructible;
  }
  return unconstructible;
}

function contentsOf(type: Type): i32 {
  return scalarOf(type) === Type.Bool ? BOOL : contentsByType[type];
}

/** A type's parts have lower IDs than it does. */
function findContents(): void {
  for (let type: Type = Type.FirstInTable; type < typeLimit(); type++) {
    let found = kindOf(type) === Kind.Atomic ? ATOMIC : 0;
    if (kindOf(type) === Kind.Array) {
      const length = lengthNodeOf(type) !== NONE ? OVERRIDE_ARRAY : countOf(type) === 0 ? RUNTIME_ARRAY : 0;
      found = ARRAY | length | contentsOfPart(elementOf(type), false);
    } else if (kindOf(type) === Kind.Struct) {
      for (let i = 0; i < countOf(type); i++) found |= contentsOfPart(elementOf(type, i), i === countOf(type) - 1);
    }
    contentsByType[type] = found;
  }
}

/** Of the arrays without a fixed length, the only one that may lie inside something is a struct's last member. */
function contentsOfPart(part: Type, isLastMember: bool): i32 {
  const open = OVERRIDE_ARRAY | (isLastMember && kindOf(part) === Kind.Array ? 0 : RUNTIME_ARRAY);
  return contentsOf(part) | (contentsOf(part) & open ? NESTED_OPEN_ARRAY : 0);
}
