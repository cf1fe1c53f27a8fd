// An address as a constant plus a sum of values, each times a constant. Two accesses with the same sum are a known
// distance apart.
import { immediateOf, Node, operand, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { make, Vec } from '../machine/arena';

const MAX_TERMS: i32 = 32;
const MAX_DEPTH: i32 = 64;

@unmanaged
export class AddressSum {
  /** Pairs of a value and its factor, in order of value. */
  terms!: Vec<i32>;
  constant!: i32;

  static of(address: Node): AddressSum {
    const sum = make<AddressSum>();
    sum.terms = make<Vec<i32>>();
    sum.add(address, 1, MAX_DEPTH);
    return sum;
  }

  /** Gives what is left of `budget`, which keeps a shared operand from being walked without end. */
  private add(value: Node, factor: i32, budget: i32): i32 {
    const op = opOf(value);
    if (op === Op.Const) this.constant += factor * immediateOf(value);
    else if (budget <= 0 || this.terms.length >= 2 * MAX_TERMS) this.addTerm(value, factor);
    else if (op === Op.Add) return this.add(operand(value, 1), factor, this.add(operand(value, 0), factor, budget - 1));
    else if ((op === Op.Mul || op === Op.ShiftLeft) && opOf(operand(value, 1)) === Op.Const) {
      const by = immediateOf(operand(value, 1));
      return this.add(operand(value, 0), op === Op.Mul ? factor * by : factor << by, budget - 1);
    } else this.addTerm(value, factor);
    return budget;
  }

  private addTerm(value: Node, factor: i32): void {
    const terms = this.terms;
    let at = 0;
    while (at < terms.length && terms[at] < value) at += 2;
    if (at === terms.length || terms[at] !== value) {
      terms.insert(at, value);
      terms.insert(at + 1, 0);
    }
    terms[at + 1] += factor;
  }

  /** The greatest power of two that divides the sum without its constant. */
  get multiple(): i32 {
    let factors = 1 << 30;
    for (let i = 1; i < this.terms.length; i += 2) factors |= this.terms[i];
    return factors & -factors;
  }

  hasTermsOf(other: AddressSum): bool {
    if (this.terms.length !== other.terms.length) return false;
    for (let i = 0; i < this.terms.length; i++) if (this.terms[i] !== other.terms[i]) return false;
    return true;
  }
}
