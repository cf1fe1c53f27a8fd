// Merges the early jumps of an arm into the one that ends it, by moving what follows an `if` into the arm that
// goes on: `if c { return a } rest; return b` becomes `if c { a } else { rest; b } -> x; return x`.

import { Op, Trait } from '../shared/ops';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { MAX_NESTING } from '../support/settings';
import { addPhi, changeJump, endOf, jumpsTo, nextMarker, resolvePhis, terminatorOf } from './control-flow';
import { insert, moveRange, remove } from './edit';
import {
  appendOperand,
  is,
  isUsed,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  setTarget,
  targetOf,
  typeOf,
} from './nodes';

const openArms = new List();
let mergedOp: Op = Op.Return;
let mergedTarget: Node = NONE;

/** `target` is `NONE` for returns. Jumps inside inner loops stay, and so do those whose `if` also runs on. */
export function mergeJumps(arm: Node, op: Op, target: Node): bool {
  mergedOp = op;
  mergedTarget = target;
  const hoisted = hoistJumps(arm);
  return (sinkTails(arm) && hoistJumps(arm)) || hoisted;
}

function isMerged(terminator: Node): bool {
  return opOf(terminator) === mergedOp && (mergedTarget === NONE || targetOf(terminator) === mergedTarget);
}

/** Where every arm of a construct ends in the jump, one jump after the construct does for all. */
function hoistJumps(arm: Node): bool {
  let progress = false;
  for (let node = next(arm), stop = nextMarker(arm); node !== stop; node = next(node)) {
    if (opOf(node) === Op.Loop) node = endOf(node);
    else if (opOf(node) === Op.End && !isUsed(node) && allArmsJump(nextMarker(node))) {
      hoistJump(nextMarker(node), node, arm);
      progress = true;
    }
  }
  return progress;
}

function firstArmOf(opener: Node): Node {
  return opOf(opener) === Op.Switch ? nextMarker(opener) : opener;
}

function allArmsJump(opener: Node): bool {
  for (let arm = firstArmOf(opener); opOf(arm) !== Op.End; arm = nextMarker(arm)) {
    if (!isMerged(terminatorOf(arm))) return false;
  }
  return true;
}

/** For returns, `outer` is the function. */
function hoistJump(opener: Node, end: Node, outer: Node): void {
  const model = previous(end);
  const unreachable = next(end);
  const jump = insert(unreachable, mergedOp, Type.Void, 0);
  remove(unreachable);
  if (mergedTarget !== NONE) setTarget(jump, mergedTarget);
  for (let i = 0, receiver = mergedTarget; i < operandCount(model); i++) {
    receiver = mergedTarget === NONE ? outer : next(receiver);
    appendOperand(jump, addPhi(end, typeOf(operand(model, i)), receiver));
  }
  for (let arm = firstArmOf(opener); arm !== end; arm = nextMarker(arm)) {
    changeJump(terminatorOf(arm), opOf(opener) === Op.If ? Op.Exit : Op.Break, end);
  }
}

/** Where one arm of an `if` jumps and the code after it ends in the same jump, that code joins the other arm. */
function sinkTails(arm: Node): bool {
  let progress = false;
  openArms.clear();
  openArms.push(arm);
  for (let node = next(arm), stop = nextMarker(arm); node !== stop; node = next(node)) {
    if (opOf(node) === Op.Loop) node = endOf(node);
    else if (is(node, Trait.Marker)) {
      if (opOf(node) === Op.If && openArms.length < MAX_NESTING >> 1 && sinkTail(node, openArms.top())) progress = true;
      if (!is(node, Trait.Opens)) openArms.pop();
      if (opOf(node) !== Op.End) openArms.push(node);
    }
  }
  return progress;
}

function sinkTail(branch: Node, arm: Node): bool {
  const end = endOf(branch);
  const onTrue = terminatorOf(branch);
  const onFalse = previous(end);
  const exit = isMerged(onTrue) ? onFalse : isMerged(onFalse) ? onTrue : NONE;
  if (!jumpsTo(exit, end) || !isMerged(terminatorOf(arm))) return false;
  resolvePhis(exit);
  moveRange(next(end), nextMarker(arm), exit);
  remove(exit);
  insert(next(end), Op.Unreachable, Type.Void, 0);
  return true;
}
