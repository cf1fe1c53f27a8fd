// A limit on the work of the checks that contrived input can make quadratic. No real shader comes near it.
import { refuse } from '../ir/findings';
import { NONE } from '../ir/nodes';
import { LegalityProblem } from '../shared/problems/legality';

const MAX_STEPS: i32 = 1 << 27;

let steps = 0;

export function resetBudget(): void {
  steps = 0;
}

export function spend(count: i32): void {
  steps += count;
  if (steps > MAX_STEPS) refuse(LegalityProblem.TooComplex, NONE);
}
