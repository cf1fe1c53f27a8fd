// The IR stores `v.xyz = x` a component at a time. As one store of a new vector, the writer can spell it that way.

import { pointeeOf, stepIndex } from '../analysis/memory';
import { before, emitGathered, gathered, loaded, part, storeTo } from '../ir/builder';
import { remove } from '../ir/edit';
import { immediateOf, is, NONE, Node, next, operand, opOf, typeOf } from '../ir/nodes';
import { swizzle } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { isVector, lanesOf } from '../shared/types';
import { List } from '../support/list';

/** Stores of one vector's components to neighbouring components of one variable, with nothing but arithmetic between. */
const run = new List();

export function joinSwizzleStores(): bool {
  let progress = false;
  run.clear();
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    if (is(node, Trait.Pure)) continue;
    const isLane = isLaneStore(node);
    if (run.length > 0 && !(isLane && continuesRun(node))) {
      if (run.length > 1) joinRun();
      progress = progress || run.length > 1;
      run.clear();
    }
    if (isLane) run.push(node);
  }
  return progress;
}

/** Whether it stores a component of a vector to a fixed component of another. */
function isLaneStore(node: Node): bool {
  if (opOf(node) !== Op.Store || opOf(operand(node, 0)) !== Op.Element || opOf(operand(node, 1)) !== Op.Extract)
    return false;
  return isVector(pointeeOf(destinationOf(node))) && isVector(typeOf(sourceOf(node))) && laneOf(node) >= 0;
}

function destinationOf(store: Node): Node {
  return operand(operand(store, 0), 0);
}

function sourceOf(store: Node): Node {
  return operand(operand(store, 1), 0);
}

function laneOf(store: Node): i32 {
  return stepIndex(operand(store, 0));
}

function continuesRun(store: Node): bool {
  const last = run.top();
  const hasSameEnds = destinationOf(store) === destinationOf(last) && sourceOf(store) === sourceOf(last);
  return hasSameEnds && laneOf(store) === laneOf(last) + 1;
}

function joinRun(): void {
  const last = run.top();
  const destination = destinationOf(last);
  const type = pointeeOf(destination);
  let components = 0;
  for (let i = 0; i < run.length; i++) components |= immediateOf(operand(run[i], 1)) << (2 * i);
  let value = swizzle(last, sourceOf(last), components, run.length);
  before(last);
  if (typeOf(value) !== type) {
    const firstLane = laneOf(run[0]);
    for (let lane = 0; lane < lanesOf(type); lane += lane === firstLane ? run.length : 1)
      gathered.push(lane === firstLane ? value : part(loaded(destination), lane));
    value = emitGathered(Op.Construct, type, lanesOf(type) - run.length + 1);
  }
  storeTo(destination, value);
  for (let i = 0; i < run.length; i++) remove(run[i]);
}
