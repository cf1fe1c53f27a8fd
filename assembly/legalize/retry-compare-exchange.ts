// WGSL's compare-exchange may fail though the values are equal, so it is tried again until it stores or they differ.

import { beginIf, beginLoop, enterArm, jump, pass } from '../ir/build-constructs';
import { apply, before, emit, minus, uint } from '../ir/builder';
import { addPhi, endOf, nextMarker } from '../ir/control-flow';
import { replace } from '../ir/edit';
import { appendOperand, NONE, Node, next, operand, opOf, typeOf } from '../ir/nodes';
import { Op } from '../shared/ops';
import { Type } from '../shared/types';

/** A helper invocation never stores, and must not try for ever. */
const MAX_TRIES = 1024;

export function retryCompareExchange(): bool {
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (opOf(node) !== Op.AtomicCompareExchange) continue;
    before(node);
    replace(node, buildRetries(operand(node, 0), operand(node, 1), operand(node, 2)));
    progress = true;
  }
  return progress;
}

/** Gives the old value. */
function buildRetries(pointer: Node, comparand: Node, value: Node): Node {
  const loop = beginLoop();
  appendOperand(loop, uint(MAX_TRIES));
  const triesLeft = minus(addPhi(loop, Type.U32, NONE), uint(1));
  const old = emit(Op.AtomicCompareExchangeWeak, typeOf(value), pointer, comparand, value);
  const isSettled = apply(Op.Or, emit(Op.AtomicExchanged, Type.Bool, old), apply(Op.NotEqual, old, comparand));
  beginIf(apply(Op.Or, isSettled, apply(Op.Equal, triesLeft, uint(0))));
  jump(Op.Break, endOf(loop));
  pass(old);
  enterArm(nextMarker(loop));
  pass(triesLeft);
  return addPhi(endOf(loop), typeOf(value), old);
}
