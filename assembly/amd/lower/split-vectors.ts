// Each lane of a wave works on scalars, so vector operations and composite phis are taken apart. The exception is
// arithmetic on a pair of f16s, which one instruction does.

import { assemble, emitGathered, gathered, part } from '../../ir/builder';
import { componentsRead } from '../../ir/components';
import { addPhi, bodyOf, inputOf, markerOfPhi, removePhi } from '../../ir/control-flow';
import { replace, replaceUses } from '../../ir/edit';
import {
  appendOperand,
  firstUse,
  is,
  NONE,
  Node,
  nameOf,
  nextUse,
  operand,
  operandCount,
  opOf,
  setName,
  setSpan,
  spanOf,
  typeOf,
  userOf,
} from '../../ir/nodes';
import { countOf, elementOf } from '../../ir/type-table';
import { isNotOne } from '../../passes/algebra/terms';
import { has, Op, Trait } from '../../shared/ops';
import { isScalar, lanesOf, scalarOf, Type, vectorOf } from '../../shared/types';
import { List } from '../../support/list';
import { at } from './build';
import { mayTakeApart } from './request';
import { HALVES, pairOf } from './words';

const jumps = new List();

/** Returns whether it has replaced the node. */
export function splitVector(node: Node): bool {
  const type = typeOf(node);
  const op = opOf(node);
  if (op === Op.Construct && nameOf(node) !== 0) spreadName(node, nameOf(node));
  if (isScalar(type) || type === Type.Void || (op !== Op.Phi && !splitsByLane(node))) return false;
  if (!mayTakeApart(type, node)) return false;
  if (op === Op.Phi) splitPhi(node);
  else splitOperation(node, worksOnPairs(node) ? 2 : 1);
  return true;
}

function splitsByLane(node: Node): bool {
  const op = opOf(node);
  if (op === Op.Bitcast) return lanesOf(typeOf(node)) === lanesOf(typeOf(operand(node, 0)));
  if (has(op, Trait.Intrinsic) || (typeOf(node) === HALVES && worksOnPairs(node))) return false;
  return has(op, Trait.ByComponent | Trait.Derivative | Trait.Subgroup) && !isWhole(op);
}

function worksOnPairs(node: Node): bool {
  if (scalarOf(typeOf(node)) !== Type.F16) return false;
  switch (opOf(node)) {
    case Op.Add:
    case Op.Sub:
    case Op.Mul:
    case Op.Fma:
    case Op.Min:
    case Op.Max:
    case Op.Negate:
    case Op.Abs:
    case Op.Saturate:
      return popcnt(componentsRead(node)) > 1;
    // A rule makes a product of it, with a reciprocal that is then split.
    case Op.Div:
      return isNotOne(operand(node, 0));
  }
  return opOf(node) === Op.Mix;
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

function splitOperation(node: Node, width: i32): void {
  const type = typeOf(node);
  const count = operandCount(node);
  at(node);
  for (let lane = 0; lane < lanesOf(type); lane += width) {
    const lanes = min(width, lanesOf(type) - lane);
    for (let i = 0; i < count; i++) {
      const first = part(operand(node, i), lane);
      gathered.push(lanes === 1 ? first : pairOf(first, part(operand(node, i), lane + 1)));
    }
    gathered.push(emitGathered(opOf(node), vectorOf(scalarOf(type), lanes), count));
  }
  replace(node, emitGathered(Op.Construct, type, (lanesOf(type) + width - 1) / width));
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
