// Turns a run of stores that copies an array or struct element by element, in order, into one store.

import { Effect, effectsOf, mayRead, requireSummaries } from '../analysis/effects';
import { isPointer, mayAlias, pointeeOf, stepIndex } from '../analysis/memory';
import { nextMarker } from '../ir/control-flow';
import { insertBinary, insertUnary, remove } from '../ir/edit';
import { immediateOf, is, NONE, Node, next, operand, opOf, typeOf } from '../ir/nodes';
import { countOf, isAggregate } from '../ir/type-table';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { Type } from '../shared/types';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';
import { SideTable } from '../support/side-table';

/** The stores of the run so far, from element 0. */
const run = new List();
/** Marks the loads since the last write that was not part of the run. */
const isFresh = new SideTable();

export function findArrayCopies(fn: Node): bool {
  if (targetLacks(Feature.ArrayValues)) return false;
  requireSummaries();
  let progress = false;
  run.clear();
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) === Op.Store) {
      if (extendRun(node)) progress = true;
    } else if (is(node, Trait.Marker) || effectsOf(node) & Effect.Observable) {
      run.clear();
      isFresh.clear();
    } else {
      if (run.length > 0 && mayRead(node, destinationOf(run[0]))) run.clear();
      if (opOf(node) === Op.Load) isFresh[node] = 1;
    }
  }
  return progress;
}

function destinationOf(store: Node): Node {
  return operand(operand(store, 0), 0);
}

/** The whole value, or a pointer to it, of which the store copies element `index` to the same element; or `NONE`. */
function sourceOf(store: Node, index: i32): Node {
  const pointer = operand(store, 0);
  if (!is(pointer, Trait.Access) || stepIndex(pointer) !== index) return NONE;
  const type = pointeeOf(destinationOf(store));
  const value = operand(store, 1);
  if (!isAggregate(type)) return NONE;
  if (opOf(value) === Op.Extract)
    return immediateOf(value) === index && typeOf(operand(value, 0)) === type ? operand(value, 0) : NONE;
  if (!isFresh[value] || !is(operand(value, 0), Trait.Access) || stepIndex(operand(value, 0)) !== index) return NONE;
  const whole = operand(operand(value, 0), 0);
  return pointeeOf(whole) === type && !mayAlias(whole, destinationOf(store)) ? whole : NONE;
}

/** Returns whether the store completed a copy. */
function extendRun(store: Node): bool {
  const goesOn =
    run.length > 0 &&
    sourceOf(store, run.length) === sourceOf(run[0], 0) &&
    destinationOf(store) === destinationOf(run[0]);
  if (!goesOn) {
    const starts = sourceOf(store, 0) !== NONE;
    run.clear();
    isFresh.clear();
    if (!starts) return false;
    isFresh[operand(store, 1)] = 1;
  }
  run.push(store);
  const destination = destinationOf(store);
  if (run.length < countOf(pointeeOf(destination))) return false;
  const source = sourceOf(run[0], 0);
  const whole = isPointer(source) ? insertUnary(store, Op.Load, pointeeOf(source), source) : source;
  insertBinary(store, Op.Store, Type.Void, destination, whole);
  while (run.length > 0) remove(run.pop());
  isFresh.clear();
  return true;
}
