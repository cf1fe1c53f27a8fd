// For a target whose discard ends the invocation, turns `Discard` into that.
//
// A pixel's derivatives are undefined once its neighbour has ended (GLSL ES 3.00, 8.9). A WebGL shader writes nothing but
// its outputs, so where a derivative may follow, the discard only sets a flag and the invocation ends last of all.

import { findCodeAfter, mayFollowDiscard } from '../analysis/after-discard';
import { beginIf } from '../ir/build-constructs';
import { before, emit, loaded, storeTo } from '../ir/builder';
import { boolConstant } from '../ir/constants';
import { remove } from '../ir/edit';
import { addGlobal } from '../ir/entry-points';
import { is, NONE, next, opOf, previous, setOp } from '../ir/nodes';
import { pointerTo } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Space, Type } from '../shared/types';
import { nameFrom } from '../support/names';
import { atEndOf } from './entry-code';

export function postponeDiscards(): bool {
  const entry = previous(NONE);
  const flag = mayPrecedeDerivative()
    ? addGlobal(entry, pointerTo(Type.Bool, Space.Private), nameFrom('discarded'))
    : NONE;
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.Discard) continue;
    progress = true;
    if (flag === NONE) setOp(node, Op.Terminate);
    else {
      before(node);
      storeTo(flag, boolConstant(true));
      remove(node);
    }
  }
  if (flag !== NONE) {
    atEndOf(entry);
    beginIf(loaded(flag));
    emit(Op.Terminate, Type.Void);
  }
  return progress;
}

function mayPrecedeDerivative(): bool {
  findCodeAfter(Op.Discard);
  for (let node = next(NONE); node !== NONE; node = next(node))
    if (is(node, Trait.Derivative) && mayFollowDiscard(node)) return true;
  return false;
}
