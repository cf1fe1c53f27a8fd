// Gives each member of a local struct or array a variable of its own, where members are stored one by one and
// every index is a constant. The parts can then become SSA values.

import { pointeeOf, stepIndex } from '../analysis/memory';
import { isNeverWritten } from '../analysis/variables';
import { nextMarker } from '../ir/control-flow';
import { insert, insertBinary, insertUnary, remove, replace, withPrecision } from '../ir/edit';
import {
  firstUse,
  is,
  isUsed,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  opOf,
  previous,
  setName,
  setOperand,
  userOf,
} from '../ir/nodes';
import {
  countOf,
  elementOf,
  holdsArray,
  isAggregate,
  kindOf,
  localPointerTo,
  memberName,
  memberPrecision,
} from '../ir/type-table';
import { extract } from '../ir/vectors';
import { Op, Trait } from '../shared/ops';
import { Feature } from '../shared/settings';
import { Kind, Type } from '../shared/types';
import { List } from '../support/list';
import { targetLacks } from '../support/settings';

/** The most loads and stores that one variable's initial value and whole copies may turn into. */
const MAX_ACCESSES: i32 = 256;

const parts = new List();

export function splitVariables(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    if (opOf(node) !== Op.Local || !isWorthSplitting(node)) continue;
    // The parts come next, and may split in turn.
    const before = previous(node);
    split(node);
    node = before;
    progress = true;
  }
  return progress;
}

function isWorthSplitting(variable: Node): bool {
  if (!isAggregate(pointeeOf(variable))) return false;
  let wholeAccesses = 1;
  let storesPart = false;
  for (let use = firstUse(variable); use !== NONE; use = nextUse(use)) {
    const user = userOf(use);
    if (opOf(user) === Op.Load || opOf(user) === Op.Store) wholeAccesses++;
    else if (!is(user, Trait.Access) || stepIndex(user) < 0) return false;
    else if (!storesPart) storesPart = !isNeverWritten(user);
  }
  if (wholeAccesses > 1 && targetLacks(Feature.ArrayValues) && holdsArray(pointeeOf(variable))) return false;
  return storesPart && countOf(pointeeOf(variable)) <= MAX_ACCESSES / wholeAccesses;
}

function split(variable: Node): void {
  const type = pointeeOf(variable);
  parts.clear();
  for (let i = 0; i < countOf(type); i++) {
    const initial = extract(variable, operand(variable, 0), i);
    parts.push(insertUnary(variable, Op.Local, localPointerTo(elementOf(type, i)), initial));
    setName(parts.top(), kindOf(type) === Kind.Struct ? memberName(type, i) : nameOf(variable));
    if (kindOf(type) === Kind.Struct) withPrecision(parts.top(), memberPrecision(type, i));
  }
  while (isUsed(variable)) {
    const user = userOf(firstUse(variable));
    if (opOf(user) === Op.Load) replace(user, loadParts(user, type));
    else if (opOf(user) === Op.Store) storeParts(user);
    else replace(user, parts[stepIndex(user)]);
  }
  remove(variable);
}

function loadParts(load: Node, type: Type): Node {
  const whole = insert(load, Op.Construct, type, parts.length);
  for (let i = 0; i < parts.length; i++)
    setOperand(whole, i, insertUnary(whole, Op.Load, elementOf(type, i), parts[i]));
  return whole;
}

function storeParts(store: Node): void {
  for (let i = 0; i < parts.length; i++)
    insertBinary(store, Op.Store, Type.Void, parts[i], extract(store, operand(store, 1), i));
  remove(store);
}
