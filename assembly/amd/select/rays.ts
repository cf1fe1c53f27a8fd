// The instruction that tests a ray against one node of an acceleration structure.

import { Opcode } from '../../../build/generated/amd-opcodes';
import { allComponents } from '../../ir/components';
import { Node, operandCount } from '../../ir/nodes';
import { BUFFER_WORDS } from '../lower/resources';
import { make, Vec } from '../machine/arena';
import { program } from '../machine/program';
import { undefinedValue, Value } from '../machine/values';
import { RAY_VECTORS } from '../shared/fields';
import { Bank } from '../shared/machine';
import { Modifier } from '../shared/opcodes';
import { emitWith } from './accesses';
import { fresh, input, inputsFrom, inSgpr, splitInto, vectorFrom } from './emit';

export function selectBuiltDescriptor(node: Node): Value {
  const words = inputsFrom(node, 0, operandCount(node));
  for (let i = 0; i < words.length; i++) words[i] = inSgpr(words[i]);
  return vectorFrom(words, Bank.Scalar);
}

/** Where an address has room for only a few separate registers, each vector is in a row. */
export function selectRayIntersection(node: Node): Vec<Value> {
  const operands = make<Vec<Value>>();
  operands.push(input(node, 0));
  operands.push(undefinedValue(Bank.Scalar, BUFFER_WORDS));
  operands.push(undefinedValue());
  for (let first = 1, group = 0; first < operandCount(node); group++) {
    const stop = first + (program.chip.gathersRest ? RAY_VECTORS[group] : 1);
    operands.push(vectorFrom(inputsFrom(node, first, stop)));
    first = stop;
  }
  const result = fresh(Bank.Vector, 4);
  const test = emitWith(Opcode.image_bvh64_intersect_ray, allComponents(4), result, operands, false);
  test.modifiers |= Modifier.Unnormalized | Modifier.ReadOnly;
  return splitInto(make<Vec<Value>>(), result);
}
