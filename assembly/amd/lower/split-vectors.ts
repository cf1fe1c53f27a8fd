// Each lane of a wave works on scalars, so vector operations and composite phis are taken apart.

import { assemble, gathered, part } from '../../ir/builder';
import { addPhi, bodyOf, inputOf, markerOfPhi, nextMarker, removePhi } from '../../ir/control-flow';
import { insert, replace, replaceUses } from '../../ir/edit';
import {
  appendOperand,
  firstUse,
  is,
  NONE,
  Node,
  nameOf,
  next,
  nextUse,
  operand,
  operandCount,
  opOf,
  previous,
  setName,
  setOperand,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf } from '../../ir/type-table';
import { has, Op, Trait } from '../../shared/ops';
import { isScalar, lanesOf, scalarOf, Type } from '../../shared/types';
import { List } from '../../support/list';
import { at } from './build';
import { mayTakeApart } from './request';

const jumps = new List();

export function splitVectors(fn: Node): bool {
  let progress = false;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node)) {
    const type = typeOf(node);
    const op = opOf(node);
    if (op === Op.Construct && nameOf(node) !== 0) spreadName(node, nameOf(node));
    if (isScalar(type) || type === Type.Void || (op !== Op.Phi && !splitsByLane(op))) continue;
    if (!mayTakeApart(type, node)) break;
    const before = previous(node);
    if (op === Op.Phi) splitPhi(node);
    else splitOperation(node);
    node = before;
    progress = true;
  }
  return progress;
}

function splitsByLane(op: Op): bool {
  return op === Op.Bitcast || (has(op, Trait.ByComponent | Trait.Derivative | Trait.Subgroup) && !isWhole(op));
}

function isWhole(op: Op): bool {
  return op === Op.SubgroupBallot || has(op, Trait.Texture);
}

/** So that register pressure can be told in the source's names. */
function spreadName(value: Node, name: i32): void {
  for (let i = 0; i < operandCount(value); i++) {
    const element = operand(value, i);
    if (nameOf(element) !== 0 || is(element, Trait.Constant)) continue;
    setName(element, name);
    if (opOf(element) === Op.Construct) spreadName(element, name);
  }
}

function splitOperation(node: Node): void {
  const type = typeOf(node);
  const count = operandCount(node);
  at(node);
  for (let lane = 0; lane < lanesOf(type); lane++) {
    for (let i = 0; i < count; i++) gathered.push(part(operand(node, i), lane));
    const scalar = insert(node, opOf(node), scalarOf(type), count);
    for (let i = count - 1; i >= 0; i--) setOperand(scalar, i, gathered.pop());
    gathered.push(scalar);
  }
  replace(node, assemble(type));
}

/** The new phis go last, and are split in their turn. */
function splitPhi(phi: Node): void {
  const type = typeOf(phi);
  const marker = markerOfPhi(phi);
  jumps.clear();
  for (let use = firstUse(marker); use !== NONE; use = nextUse(use)) jumps.push(userOf(use));
  for (let i = 0; i < countOf(type); i++) {
    const element = addPhi(marker, elementOf(type, i), phi);
    setName(element, nameOf(phi));
    setSpan(element, spanOf(phi));
    for (let j = 0; j < jumps.length; j++) {
      at(jumps[j]);
      appendOperand(jumps[j], part(inputOf(phi, jumps[j]), i));
    }
    gathered.push(element);
  }
  at(bodyOf(marker));
  replaceUses(phi, assemble(type));
  removePhi(phi);
}
