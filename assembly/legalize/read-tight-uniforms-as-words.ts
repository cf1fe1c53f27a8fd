// In a uniform buffer Vulkan puts arrays, structs and the columns of matrices on lines of 16 bytes ("Standard Buffer
// Layout"), unless the device has a feature. A buffer that is packed more tightly becomes an array of `vec4u` with the
// same bytes. A block is left alone, since its source asked for its layout.

import { pointeeOf } from '../analysis/memory';
import { Attributes, attributeOr, NO_ATTRIBUTES } from '../ir/attributes';
import { nextAtModuleLevel } from '../ir/control-flow';
import { isGlobalIn } from '../ir/entry-points';
import { alignOf, roundUpTo, sizeOf } from '../ir/layout';
import { NONE, next, setType, typeOf } from '../ir/nodes';
import {
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  memberAttributes,
  memberOffset,
  pointerLike,
  strideOf,
} from '../ir/type-table';
import { Attribute } from '../shared/attributes';
import { isMatrix, Kind, Space, Type } from '../shared/types';
import { SideTable } from '../support/side-table';
import { isBlock, isOffAlignment } from './resources';
import { readAsWords, rowsFor } from './word-buffers';

const LINE: i32 = 16;

/** The structs that have been found to obey. */
const isObedient = new SideTable();

export function readTightUniformsAsWords(): bool {
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!isGlobalIn(node, Space.Uniform) || isBlock(node) || keepsToLines(pointeeOf(node))) continue;
    const type = pointeeOf(node);
    setType(node, pointerLike(typeOf(node), rowsFor(type)));
    readAsWords(node, type, node);
    progress = true;
  }
  return progress;
}

export function keepsToLines(type: Type): bool {
  isObedient.clear();
  return obeys(type, NO_ATTRIBUTES);
}

/** `attributes` are those of the member that holds the type. */
function obeys(type: Type, attributes: Attributes): bool {
  if (kindOf(type) === Kind.Array) return strideOf(type) % LINE === 0 && obeys(elementOf(type), attributes);
  if (kindOf(type) !== Kind.Struct)
    return !isMatrix(type) || attributeOr(attributes, Attribute.MatrixStride, alignOf(type)) % LINE === 0;
  for (let i = 0; i < countOf(type) && !isObedient[type]; i++) {
    const member = elementOf(type, i);
    if (isOffAlignment(type, i) || !obeys(member, memberAttributes(type, i))) return false;
    if (!isAggregate(member)) continue;
    const end = roundUpTo(LINE, memberOffset(type, i) + sizeOf(member));
    if (memberOffset(type, i) % LINE !== 0 || (i + 1 < countOf(type) && memberOffset(type, i + 1) < end)) return false;
  }
  isObedient[type] = 1;
  return true;
}
