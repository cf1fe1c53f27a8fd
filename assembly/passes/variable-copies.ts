// Gives a load the value that was last stored to, or loaded from, the same place, and removes a store of what is
// there already. It looks back over a bounded window of places, so it runs in linear time.
import { Effect, effectsOf, mayWrite, requireSummaries } from '../analysis/effects';
import { contains, hasConstantPath, isReadOnly, isShared, rootOf, rootsMayAlias, stepIndex } from '../analysis/memory';
import { isConstant } from '../ir/constants';
import { depthChange, endOf, nextMarker } from '../ir/control-flow';
import { remove, replace } from '../ir/edit';
import { is, NONE, Node, next, operand, opOf } from '../ir/nodes';
import { extract } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { List } from '../support/list';
import { forSize } from '../support/settings';

const WINDOW: i32 = 32;

// What is known: each pointer, into that root, holds that value, as learnt that many constructs deep.
const pointers = new List();
const roots = new List();
const values = new List();
const depths = new List();

export function propagateVariableCopies(fn: Node): bool {
  requireSummaries();
  let progress = false;
  let depth = 0;
  keepOnly(0);
  for (let node = next(fn), end = nextMarker(fn); node !== end; node = next(node)) {
    const op = opOf(node);
    if (is(node, Trait.Marker)) {
      if (!is(node, Trait.Opens)) leaveArm(depth);
      depth += depthChange(node);
      if (op === Op.Loop)
        for (let inner = node, stop = endOf(node); inner !== stop && pointers.length > 0; inner = next(inner))
          forgetWritten(inner);
    } else if (op === Op.Local) learn(node, operand(node, 0), depth);
    else if (op !== Op.Load && op !== Op.Store) forgetWritten(node);
    else if (op === Op.Load ? visitLoad(node, depth) : visitStore(node, depth)) progress = true;
  }
  return progress;
}

function visitLoad(load: Node, depth: i32): bool {
  const pointer = operand(load, 0);
  if (isReadOnly(pointer)) return false;
  const root = rootOf(pointer);
  for (let i = pointers.length - 1; i >= 0; i--) {
    if (roots[i] !== root) continue;
    // A part is worth taking only from a whole that comes apart for free.
    const comesApart = isConstant(values[i]) || opOf(values[i]) === Op.Construct;
    if (
      pointers[i] === pointer ||
      (comesApart && contains(pointers[i], pointer) && hasConstantPath(pointer, pointers[i]))
    ) {
      replace(load, partOf(values[i], pointers[i], pointer, load));
      return true;
    }
  }
  learn(pointer, load, depth);
  return false;
}

function partOf(whole: Node, outer: Node, inner: Node, place: Node): Node {
  return inner === outer ? whole : extract(place, partOf(whole, outer, operand(inner, 0), place), stepIndex(inner));
}

function visitStore(store: Node, depth: i32): bool {
  const pointer = operand(store, 0);
  const value = operand(store, 1);
  for (let i = isShared(pointer) ? -1 : pointers.length - 1; i >= 0; i--) {
    if (pointers[i] !== pointer || values[i] !== value) continue;
    remove(store);
    return true;
  }
  forgetWritten(store);
  // A global stays in any case, and reading it again is shorter than naming the value.
  if (!forSize() || isConstant(value) || opOf(rootOf(pointer)) === Op.Local) learn(pointer, value, depth);
  return false;
}

function learn(pointer: Node, value: Node, depth: i32): void {
  if (pointers.length === WINDOW) forget(0);
  pointers.push(pointer);
  roots.push(rootOf(pointer));
  values.push(value);
  depths.push(depth);
}

function forgetWritten(node: Node): void {
  if (!(effectsOf(node) & Effect.Observable)) return;
  const written = opOf(node) === Op.Store ? rootOf(operand(node, 0)) : NONE;
  for (let i = pointers.length - 1; i >= 0; i--) {
    if ((written === NONE || rootsMayAlias(written, roots[i])) && mayWrite(node, pointers[i])) forget(i);
  }
}

function forget(entry: i32): void {
  pointers.removeAt(entry);
  roots.removeAt(entry);
  values.removeAt(entry);
  depths.removeAt(entry);
}

function leaveArm(depth: i32): void {
  while (depths.length > 0 && depths.top() >= depth) keepOnly(depths.length - 1);
}

function keepOnly(count: i32): void {
  pointers.length = count;
  roots.length = count;
  values.length = count;
  depths.length = count;
}
