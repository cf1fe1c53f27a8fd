// The first rule that a program breaks. A verifier's context extends it.
import { ProgramFault } from '../shared/faults';
import { Block } from './program';

@unmanaged
export class Verdict {
  /** The one in hand. */
  block!: Block;
  /** A `ProgramFault`, with its block a byte above it. */
  fault!: i32;

  demand(holds: bool, rule: ProgramFault): void {
    if (!holds && this.fault === 0) this.fault = rule | (this.block.id << 8);
  }
}
