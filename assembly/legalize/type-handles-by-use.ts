// In WGSL the type of a texture or sampler says whether it is compared, and a storage texture's whether it is read or
// written. Elsewhere it need not, so this finds those types from the uses. A function that is handed several kinds gets
// a copy for each. A storage texture also gets the format that the host gives for it.

import { findHandleUses, HandleUse, handleUses } from '../analysis/handle-uses';
import { attributesOf, setAttributes } from '../ir/attributes';
import { cloneRange, copies } from '../ir/clone';
import { nextMarker } from '../ir/control-flow';
import { refuse } from '../ir/findings';
import {
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setOperand,
  setType,
  typeOf,
} from '../ir/nodes';
import {
  accessOf,
  dimensionOf,
  elementOf,
  formatOf,
  kindOf,
  samplerOf,
  textureFlagsOf,
  textureOf,
} from '../ir/type-table';
import { Op } from '../shared/ops';
import { ResourceProblem } from '../shared/problems/resources';
import { Given, Setting } from '../shared/settings';
import { FORMAT_SHIFT } from '../shared/stream';
import { Access, Kind, TexelFormat, TextureFlag, Type } from '../shared/types';
import { givenFor, setting } from '../support/settings';
import { SideTable } from '../support/side-table';
import { TupleTable } from '../support/tuple-table';
import { arrayNameIn, demandRoom, isHandle, isHandleDeclaration, isTextureWith } from './resources';

/** By function and the types of its arguments. */
const copiesFor = new TupleTable();
/** The functions whose parameters a call has decided. */
const isDecided = new SideTable();

export function typeHandlesByUse(): bool {
  findHandleUses();
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (!isHandleDeclaration(node) || typeByUse(node) === typeOf(node)) continue;
    setType(node, typeByUse(node));
    progress = true;
  }
  if (!progress) return false;

  copiesFor.clear();
  isDecided.clear();
  // Backwards, so that every copy of a function exists before the calls in it are followed.
  for (let fn = previous(NONE); fn !== NONE; fn = previous(fn)) {
    if (opOf(fn) !== Op.Function) continue;
    for (let node = fn; node !== nextMarker(fn); node = next(node))
      if (opOf(node) === Op.Call) setOperand(node, 0, calleeFor(node));
  }
  return true;
}

function typeByUse(handle: Node): Type {
  const type = typeOf(handle);
  const isCompared = (handleUses[handle] & HandleUse.Compared) !== 0;
  if (kindOf(type) !== Kind.Texture) return kindOf(type) === Kind.Sampler ? samplerOf(isCompared) : type;
  // WebGPU allows `read_write` for few formats, so a texture gets no more access than it needs.
  const needed = max(handleUses[handle] & Access.ReadWrite, Access.Read);
  const access = accessOf(type) === Access.ReadWrite ? needed : accessOf(type);
  const flags = textureFlagsOf(type) | (isCompared ? TextureFlag.Depth : 0);
  return textureOf(elementOf(type), dimensionOf(type), flags, formatFor(handle), access);
}

/** A format that is given by name overrules the source's, which DXC only guesses from the type of a texel. */
function formatFor(texture: Node): TexelFormat {
  const type = typeOf(texture);
  if (opOf(texture) !== Op.Global || !isTextureWith(type, TextureFlag.Storage)) return formatOf(type);
  let given = givenFor(Given.ImageFormat, arrayNameIn(nameOf(texture)));
  if (given < 0 && formatOf(type) === TexelFormat.None) given = setting(Setting.ImageFormat);
  if (given <= 0) return formatOf(type);
  const format = given & ((1 << FORMAT_SHIFT) - 1);
  if (given >> FORMAT_SHIFT !== elementOf(type))
    refuse(ResourceProblem.UnfitFormat, texture, nameOf(texture), format, elementOf(type));
  return format;
}

/** The copy whose parameters have the types of the call's arguments. The first call gets the function itself. */
function calleeFor(call: Node): Node {
  const original = operand(call, 0);
  let row = copiesFor.rowOf(0, original);
  for (let i = 1; i < operandCount(call); i++)
    if (isHandle(operand(call, i))) row = copiesFor.rowOf(row, typeOf(operand(call, i)));
  if (copiesFor[row] !== NONE) return copiesFor[row];

  let callee = original;
  if (isDecided[original]) {
    demandRoom(original, ResourceProblem.TooManyCopies);
    copies.clear();
    cloneRange(original, next(nextMarker(original)), original);
    callee = copies[original];
    // The immediate of a function is its attributes, which `cloneRange` takes for a node.
    setAttributes(callee, attributesOf(original));
  }
  isDecided[original] = 1;
  copiesFor[row] = callee;
  for (let i = 1, param = next(callee); i < operandCount(call); i++, param = next(param))
    setType(param, typeOf(operand(call, i)));
  return callee;
}
