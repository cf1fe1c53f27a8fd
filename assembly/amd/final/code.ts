// What the phases from lowering on find out about a program, for save.ts to tell.
import { Vec } from '../machine/arena';

@unmanaged
export class FinalCode {
  /** The moves and swaps. */
  copies!: i32;
  // For each load that is waited for, how many instructions lie between it and the wait.
  vectorDistances!: Vec<i32>;
  scalarDistances!: Vec<i32>;
  words!: Vec<i32>;
  /** For each instruction in the words. */
  spans!: Vec<i32>;
}

export const finalCode: FinalCode = changetype<FinalCode>(memory.data(offsetof<FinalCode>()));
