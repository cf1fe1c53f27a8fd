// Has each function work out, once at its top, what it needs of the expressions of overrides. SPIR-V can derive few of
// them ahead of time, and WebGPU makes no pipeline if one fails, even in a branch that is never taken.
//
// A private variable that starts at such a value gets it from a store at the start of each entry point.

import { followsOthers } from '../analysis/overrides';
import { before, emitBlank, imitate, storeTo } from '../ir/builder';
import { bodyOf, nextAtModuleLevel, nextMarker } from '../ir/control-flow';
import { listedIn, nextEntryPoint } from '../ir/entry-points';
import {
  immediateOf,
  is,
  NONE,
  Node,
  nameOf,
  next,
  operand,
  operandCount,
  opOf,
  setImmediate,
  setName,
  setOperand,
  truncateOperands,
  typeOf,
} from '../ir/nodes';
import { Op, Trait } from '../shared/ops';
import { Space } from '../shared/types';
import { List } from '../support/list';
import { SideTable } from '../support/side-table';
import { atStartOf } from './entry-code';

const isDerived = new SideTable();
/** By derived node, its copy in the function in hand. */
const own = new SideTable();
const pending = new List();

export function deriveInFunctions(): bool {
  let progress = storeInitialValues();
  isDerived.clear();
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (opOf(node) === Op.Override ? followsOthers(node) : is(node, Trait.Pure)) isDerived[node] = 1;
    if (opOf(node) === Op.Function && deriveIn(node)) progress = true;
  }
  return progress;
}

function startsAtOverride(global: Node): bool {
  return opOf(global) === Op.Global && operandCount(global) > 0 && !is(operand(global, 0), Trait.Constant);
}

function storeInitialValues(): bool {
  for (let entry = nextEntryPoint(NONE); entry !== NONE; entry = nextEntryPoint(entry)) {
    const variables = listedIn(entry, Space.Private);
    for (let i = 0; i < variables.length; i++) {
      if (!startsAtOverride(variables[i])) continue;
      atStartOf(entry);
      storeTo(variables[i], operand(variables[i], 0));
    }
  }
  let progress = false;
  for (let node = next(NONE); node !== NONE; node = nextAtModuleLevel(node)) {
    if (!startsAtOverride(node)) continue;
    truncateOperands(node, 0);
    progress = true;
  }
  return progress;
}

function deriveIn(fn: Node): bool {
  const top = bodyOf(fn);
  let progress = false;
  own.clear();
  for (let node = top, end = nextMarker(fn); node !== end; node = next(node)) {
    for (let i = 0; i < operandCount(node); i++) {
      if (!isDerived[operand(node, i)]) continue;
      setOperand(node, i, ownCopy(operand(node, i), top));
      progress = true;
    }
  }
  return progress;
}

/** Operands first, with an explicit stack, since a chain of overrides may be any length. */
function ownCopy(wanted: Node, top: Node): Node {
  pending.clear();
  pending.push(wanted);
  while (pending.length > 0) {
    const node = pending.top();
    const waiting = pending.length;
    for (let i = operandCount(node) - 1; i >= 0 && own[node] === NONE; i--)
      if (isDerived[operand(node, i)] && own[operand(node, i)] === NONE) pending.push(operand(node, i));
    if (pending.length > waiting) continue;
    pending.pop();
    if (own[node] === NONE) own[node] = opOf(node) === Op.Override ? ownOperand(node, 0) : copyBefore(node, top);
  }
  return own[wanted];
}

function ownOperand(node: Node, index: i32): Node {
  const value = operand(node, index);
  return isDerived[value] ? own[value] : value;
}

function copyBefore(node: Node, top: Node): Node {
  before(top);
  imitate(node);
  const copy = emitBlank(opOf(node), typeOf(node), operandCount(node));
  setImmediate(copy, immediateOf(node));
  setName(copy, nameOf(node));
  for (let i = 0; i < operandCount(node); i++) setOperand(copy, i, ownOperand(node, i));
  return copy;
}
