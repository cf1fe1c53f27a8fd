// Entry points, and the globals that they list.

import { Attribute, Stage } from '../shared/attributes';
import { Op } from '../shared/ops';
import { EntryOperand, Flag } from '../shared/stream';
import { Kind, Space, Type } from '../shared/types';
import { Name } from '../support/names';
import { Attributes, declared, NO_ATTRIBUTES, setAttributes } from './attributes';
import { nextAtModuleLevel } from './control-flow';
import { insert } from './edit';
import { sourceCount } from './load';
import {
  appendOperand,
  firstUse,
  indexOfUse,
  NONE,
  Node,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  setFlags,
  setName,
  setOperand,
  truncateOperands,
  typeOf,
  userOf,
} from './nodes';
import { kindOf, spaceOf } from './type-table';

/** The entry point after `node` at module level; from `NONE`, the first. */
export function nextEntryPoint(node: Node): Node {
  do node = nextAtModuleLevel(node);
  while (node !== NONE && opOf(node) !== Op.EntryPoint);
  return node;
}

export function stageOf(entry: Node): Stage {
  return declared(entry, Attribute.Stage);
}

export function functionOf(entry: Node): Node {
  return operand(entry, EntryOperand.Function);
}

/** The first node of the entry point's own source: of the module, unless it is the second of two linked stages. */
export function startOfStage(entry: Node): Node {
  return next(sourceCount() > 1 && next(entry) === NONE ? nextEntryPoint(NONE) : NONE);
}

export function isGlobalIn(node: Node, space: Space): bool {
  return opOf(node) === Op.Global && kindOf(typeOf(node)) === Kind.Pointer && spaceOf(typeOf(node)) === space;
}

/** The globals in a space that stand between the start of the entry point's stage and the entry point. */
export function globalsBefore(entry: Node, space: Space): Node[] {
  const globals: Node[] = [];
  for (let node = startOfStage(entry); node !== entry; node = nextAtModuleLevel(node))
    if (isGlobalIn(node, space)) globals.push(node);
  return globals;
}

/** The globals in a space that the entry point lists. */
export function listedIn(entry: Node, space: Space): Node[] {
  const globals: Node[] = [];
  for (let i: i32 = EntryOperand.FirstGlobal; i < operandCount(entry); i++)
    if (isGlobalIn(operand(entry, i), space)) globals.push(operand(entry, i));
  return globals;
}

/** The entry point's inputs or outputs. Where it has a stage to itself, those that it does not list are its own too. */
export function stageVariablesOf(entry: Node, space: Space): Node[] {
  const isAlone = sourceCount() > 1 || (next(entry) === NONE && nextEntryPoint(NONE) === entry);
  return isAlone ? globalsBefore(entry, space) : listedIn(entry, space);
}

/** With `NONE`, whether any entry point lists it. */
export function isListedBy(entry: Node, global: Node): bool {
  for (let use = firstUse(global); use !== NONE; use = nextUse(use))
    if (entry === NONE ? opOf(userOf(use)) === Op.EntryPoint : userOf(use) === entry) return true;
  return false;
}

/** Being listed does not count. */
export function isUsedByCode(global: Node): bool {
  for (let use = firstUse(global); use !== NONE; use = nextUse(use))
    if (opOf(userOf(use)) !== Op.EntryPoint) return true;
  return false;
}

/** Takes a global off the list of every entry point. The others keep their order. */
export function unlist(global: Node): void {
  for (let use = firstUse(global); use !== NONE; ) {
    const entry = userOf(use);
    let index = indexOfUse(use);
    use = nextUse(use);
    if (opOf(entry) !== Op.EntryPoint) continue;
    for (; index + 1 < operandCount(entry); index++) setOperand(entry, index, operand(entry, index + 1));
    truncateOperands(entry, index);
  }
}

/** A new global before `place`, with that node's span. The builder's cursor stays where it is. */
export function insertGlobal(place: Node, type: Type, name: Name, attributes: Attributes = NO_ATTRIBUTES): Node {
  const global = insert(place, Op.Global, type, 0);
  setFlags(global, Flag.None);
  setName(global, name);
  setAttributes(global, attributes);
  return global;
}

/** A new global that the entry point lists, and that every function of its stage can see. A library has none to list it. */
export function addGlobal(entry: Node, type: Type, name: Name, attributes: Attributes = NO_ATTRIBUTES): Node {
  let place = startOfStage(entry);
  while (opOf(place) !== Op.Function) place = next(place);
  const global = insertGlobal(place, type, name, attributes);
  if (opOf(entry) === Op.EntryPoint) appendOperand(entry, global);
  return global;
}
