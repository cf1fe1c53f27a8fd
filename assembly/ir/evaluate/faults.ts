// The evaluator has two callers. The optimiser folds only what every GPU agrees on. A reader has to have the value of
// a constant expression, as the language defines it, or else the reason why there is none.
import { ConstantFault } from '../../shared/constant-faults';
import { Type } from '../../shared/types';

let demanded: bool = false;
let first = ConstantFault.None;
let scalar = Type.Void;
let value = 0.0;

export function beginEvaluation(isConstantExpression: bool): void {
  demanded = isConstantExpression;
  first = ConstantFault.None;
}

/** Ends an evaluation, so that whoever next rounds a number does so as the optimiser does. */
export function endEvaluation(): void {
  demanded = false;
}

/** Whether a reader is asking. */
export function isDemanded(): bool {
  return demanded;
}

/** Notes why there is no result, unless an earlier step has. Gives the NaN that stands for none. */
export function fault(kind: ConstantFault, type: Type = Type.Void, number: f64 = 0): f64 {
  if (first === ConstantFault.None) {
    first = kind;
    scalar = type;
    value = number;
  }
  return NaN;
}

export function outOfRange(type: Type, number: f64): f64 {
  return fault(isNaN(number) ? ConstantFault.NotANumber : ConstantFault.OutOfRange, type, number);
}

/** This and the next two are about the last evaluation. */
export function lastFault(): ConstantFault {
  return first;
}

export function faultType(): Type {
  return scalar;
}

export function faultValue(): f64 {
  return value;
}
