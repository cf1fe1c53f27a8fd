// A sum of products that is added to something starts from that, and so needs no addition of its own.

import { fma } from '../../ir/builder';
import { isConstant } from '../../ir/constants';
import { hasOneUse, NONE, Node, operand, opOf, typeOf } from '../../ir/nodes';
import { isLoose } from '../../passes/algebra/terms';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { isFloat } from '../../shared/types';
import { program } from '../machine/program';
import { lowerEach } from './build';

/** Before the product that a sum ends in. */
const MAX_FMAS: i32 = 3;

/** The driver leaves vertex shaders alone, since two that share a position must agree on it. */
export function foldIntoSums(fn: Node): bool {
  if (program.stage === Stage.Vertex) return false;
  return lowerEach(fn, (node: Node): Node => {
    if (opOf(node) !== Op.Add || !isFloat(typeOf(node)) || !isLoose(node)) return NONE;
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
