// Refuses the numbers that a target neither has nor can stand in for: those of 64 bits and, but for WGSL, the integers of
// 8 and 16 bits.

import { refuse } from '../ir/findings';
import { NONE, next, operand, operandCount, typeOf } from '../ir/nodes';
import { LONG_NUMBERS, NARROW_INTEGERS, scalarsIn } from '../ir/scalar-sets';
import { StageProblem } from '../shared/problems/stages';
import { OperationSet, Setting } from '../shared/settings';
import { setting } from '../support/settings';

export function checkWidths(): bool {
  const target = setting(Setting.Operations);
  const lacked = target === OperationSet.Wgsl ? LONG_NUMBERS : LONG_NUMBERS | NARROW_INTEGERS;
  for (let node = next(NONE); node !== NONE; node = next(node)) {
    let scalars = scalarsIn(typeOf(node));
    // A constant has no place of its own.
    for (let i = 0; i < operandCount(node); i++) scalars |= scalarsIn(typeOf(operand(node, i)));
    if (scalars & lacked) refuse(StageProblem.MissingWidth, node, ctz(scalars & lacked), target);
  }
  return false;
}
