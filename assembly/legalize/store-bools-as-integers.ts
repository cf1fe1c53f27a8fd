// A bool in a block takes four bytes, and is true unless they are zero (OpenGL 4.6, 7.6.2.1). SPIR-V's bool has no size,
// so the block holds a `u32` there.

import { pointeeOf } from '../analysis/memory';
import { nextAtModuleLevel } from '../ir/control-flow';
import { alignOf, sizeOf } from '../ir/layout';
import { NONE, next, typeOf } from '../ir/nodes';
import {
  arrayWithStride,
  countOf,
  elementOf,
  isAggregate,
  kindOf,
  membersOf,
  pointerLike,
  strideOf,
  structNameOf,
  structWithOffsets,
} from '../ir/type-table';
import { Kind, scalarOf, Type, withScalar } from '../shared/types';
import { SideTable } from '../support/side-table';
import { retypeGlobal } from './redirect-accesses';
import { isBlock } from './resources';

/** By array or struct, the same without bools. */
const twins = new SideTable();

export function storeBoolsAsIntegers(): bool {
  twins.clear();
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!isBlock(node) || withoutBools(pointeeOf(node)) === pointeeOf(node)) continue;
    retypeGlobal(node, pointerLike(typeOf(node), withoutBools(pointeeOf(node))));
    progress = true;
  }
  return progress;
}

function withoutBools(type: Type): Type {
  if (!isAggregate(type)) return scalarOf(type) === Type.Bool ? withScalar(type, Type.U32) : type;
  if (kindOf(type) === Kind.Array) return arrayWithStride(withoutBools(elementOf(type)), countOf(type), strideOf(type));
  if (twins[type] === Type.Void) {
    const members = membersOf(type);
    let isSame = true;
    for (let i = 0; i < members.length; i++) {
      members[i].type = withoutBools(elementOf(type, i));
      if (members[i].type !== elementOf(type, i)) isSame = false;
    }
    twins[type] = isSame ? type : structWithOffsets(structNameOf(type), members, sizeOf(type), alignOf(type));
  }
  return twins[type];
}
