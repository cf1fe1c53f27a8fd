// A sum of products that is added to something starts from that, so that each product can be fused with its addition.

import { apply, fma } from '../../ir/builder';
import { isConstant } from '../../ir/constants';
import { hasOneUse, NONE, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { isLoose } from '../../passes/algebra/terms';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { isFloat } from '../../shared/types';
import { program } from '../machine/program';
import { at, lowerEach } from './build';

/** Before the product that a sum ends in. */
const MAX_FMAS: i32 = 3;

/** `(ab + cd) + e` becomes `(ab + e) + cd`, with any signs. Gives `NONE` for another node. */
export function regroupSum(node: Node): Node {
  if (!isLooseSum(node)) return NONE;
  for (let i = 0; i < (opOf(node) === Op.Add ? 2 : 1); i++) {
    const inner = operand(node, i);
    const addend = operand(node, 1 - i);
    if (!isLooseSum(inner) || !hasOneUse(inner) || isProduct(addend)) continue;
    if (!isProduct(operand(inner, 0)) || !isProduct(operand(inner, 1))) continue;
    at(node);
    return apply(opOf(inner), apply(opOf(node), operand(inner, 0), addend), operand(inner, 1));
  }
  return NONE;
}

function isLooseSum(node: Node): bool {
  return (opOf(node) === Op.Add || opOf(node) === Op.Sub) && isFloat(typeOf(node)) && isLoose(node);
}

function isProduct(node: Node): bool {
  return opOf(node) === Op.Negate ? isProduct(operand(node, 0)) : opOf(node) === Op.Mul;
}

/** The driver leaves vertex shaders alone, since two that share a position must agree on it. */
export function foldIntoSums(fn: Node): bool {
  if (program.stage === Stage.Vertex) return false;
  return lowerEach(fn, (node: Node): Node => {
    if (opOf(node) !== Op.Add || !isLooseSum(node)) return NONE;
    for (let i = 0; i < 2; i++) {
      const sum = operand(node, i);
      const addend = operand(node, 1 - i);
      if (opOf(sum) === Op.Fma && !isConstant(addend) && endsInProduct(sum, MAX_FMAS)) return startingFrom(addend, sum);
    }
    return NONE;
  });
}

function endsInProduct(sum: Node, fmas: i32): bool {
  if (!hasOneUse(sum) || !isLoose(sum)) return false;
  if (opOf(sum) === Op.Fma) return fmas > 0 && endsInProduct(operand(sum, 2), fmas - 1);
  return opOf(sum) === Op.Mul && !isConstant(operand(sum, 0)) && !isConstant(operand(sum, 1));
}

function startingFrom(addend: Node, sum: Node): Node {
  return fma(operand(sum, 0), operand(sum, 1), opOf(sum) === Op.Fma ? startingFrom(addend, operand(sum, 2)) : addend);
}
