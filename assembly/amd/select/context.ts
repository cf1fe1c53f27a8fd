// Where instruction selection has got to.

import { Node, opOf } from '../../ir/nodes';
import { Op } from '../../shared/ops';
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block } from '../machine/program';
import { undefinedValue, Value } from '../machine/values';
import { Bank } from '../shared/machine';
import { Modifier } from '../shared/opcodes';

/** What can arrive at the end of the block in hand. */
export const enum Flow {
  Lanes,
  /** Every lane has jumped away, but the wave goes on. */
  Wave,
  Nothing,
}

export const NEVER: i32 = i32.MAX_VALUE;

@unmanaged
export class Selection {
  block!: Block;
  /** The node being selected, whose name and span new values and instructions take. */
  origin!: Node;
  /** The copies of constants that this block has made lately, and its vectors. */
  constantCopies!: Vec<Instruction>;
  vectors!: Vec<Instruction>;
  /** Of the operands that `source` has given since the last instruction. */
  modifiers!: Modifier;
  parts!: i32;

  flow!: Flow;
  /** The `if`s and loops around the code in hand. */
  open!: Vec<Construct>;
  /** What each `Variable` holds now and, by block, what they held at its end. */
  variables!: Vec<Value>;
  variablesAtEnds!: Vec<Vec<Value>>;
  undefinedVariable!: Value;

  /** A value that `exec` is known to equal, so that it need not be saved again. */
  activeLanes!: Value | null;
  /** How often lanes have left for good, which makes an earlier such value stale. */
  departures!: i32;
  isWholeQuad!: bool;
  hasDiscarded!: bool;
  /** Set by a discard in a loop or a divergent `if`. Cleared outside all of those, where a wave with no lane has ended. */
  emptyByDiscard!: bool;
  /** The least loop depth at which a divergent `break` or `continue` may have taken every lane, or `NEVER`. */
  emptyByJumpAt!: i32;

  /** The last block at the top level, and the whole-wave VGPRs that the blocks after it work in. */
  topLevelBlock!: i32;
  workingVgprs!: i32;
}

export const selection: Selection = changetype<Selection>(memory.data(offsetof<Selection>()));

export function startSelection(): void {
  memory.fill(changetype<usize>(selection), 0, offsetof<Selection>());
  selection.constantCopies = make<Vec<Instruction>>();
  selection.vectors = make<Vec<Instruction>>();
  selection.open = make<Vec<Construct>>();
  selection.variables = make<Vec<Value>>();
  selection.variablesAtEnds = make<Vec<Vec<Value>>>();
  selection.undefinedVariable = undefinedValue(Bank.Scalar);
  selection.emptyByJumpAt = NEVER;
}

export const NO_VARIABLE: Variable = -1;
export type Variable = i32;

@unmanaged
export class Construct {
  opener!: Node;
  /** Where lanes go on after it. */
  end!: Block;
  /** How many variables there are outside it, and directly inside. */
  outerVariables!: i32;
  variables!: i32;
  /** The lanes that `exec` gets back at its end. Only a construct that divides the wave has them. */
  saved!: Variable;
  /** As the selection had them before it. */
  activeLanes!: Value | null;
  departures!: i32;

  // Of an `if`.
  branch!: Block;
  invert!: Block;
  /** What the two flags were outside the arm in hand. */
  emptyByDiscard!: bool;
  emptyByJumpAt!: i32;

  // Of a loop.
  header!: Block;
  continuing!: Block;
  /** The lanes that have not left, if some may wait at the continuing part. */
  remaining!: Variable;
  hasContinued!: bool;
  bodyVariables!: i32;
  /** The variables from outside that it changes, and their values at the header. */
  carried!: Vec<Variable>;
  carriedValues!: Vec<Value>;

  get isLoop(): bool {
    return opOf(this.opener) === Op.Loop;
  }

  get isDivergentIf(): bool {
    return !this.isLoop && this.saved !== NO_VARIABLE;
  }
}
