// What the survey and the plan know about each node. No node may be made while these are in use.
import { is, Node, next, nodeLimit, opOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Bytes } from '../../support/bytes';

/** What evaluating a node does, apart from using variables that only its own function sees. */
export const enum Conduct {
  None = 0,
  Reads = 1 << 0,
  Writes = 1 << 1,
  Converges = 1 << 2,
  Ordered = Writes | Converges,
}

/** The memory that a variable, parameter or texture stands for. */
export const enum Memory {
  ReadOnly,
  /** A local whose address no call gets. */
  Own,
  /** Calls may change it, but other invocations cannot. */
  Private,
  /** Another name may stand for it, or another invocation change it. */
  Shared,
}

export const enum Place {
  /** Written where it is used, if it is. */
  Inline,
  /** Written where it stands: a statement, a marker, or a value that gets a name. */
  Statement,
  /** A store that also declares its variable. */
  FirstStore,
}

/** Later than every position. */
export const NEVER: i32 = i32.MAX_VALUE;

@unmanaged
export class Facts {
  // From the survey.

  /** Counts the nodes in program order, from 1. Constants and `NONE` have 0. */
  position!: i32;
  /** How many operands of live nodes name it. An entry point's list of globals does not count. */
  uses!: i32;
  firstUser!: Node;
  lastUser!: Node;
  /** For a pointer or handle, the variable or parameter that it comes from. */
  root!: Node;
  /** The innermost loop around it, or that it closes. */
  loop!: Node;
  /** The last position at which it can be evaluated with the same result and the same effect. */
  deadline!: i32;
  /** For a root, during the sweep backwards: the position of the nearest store to it. */
  nextStore!: i32;
  /** For a root, a `Memory`. */
  memory!: u8;
  /** A `Conduct`. A function's is that of calling it, and a phi's that of its arms. */
  conduct!: u8;

  // From the language, before the plan is made.

  /** The value must be bound to a name where it stands. */
  isNamed!: bool;
  /** The value cannot have a name, and is written again at each use. */
  isRepeated!: bool;

  // From the plan.

  /** The last statement, or the end of the last loop, in which it is evaluated. */
  evaluatedBy!: Node;
  /** How many times its text would be written if it had no name. */
  evaluations!: i32;
  /** The earliest deadline among the values that would move with it. */
  limit!: i32;
  /** A `Place`. */
  place!: u8;
  /** How deep its expression nests; 0 for a name or a constant. */
  depth!: u8;
  /** In operations, with the operands that are expected to be inline. */
  weight!: u8;
  /** For a mere path, such as `a.b[1].xy`, its compact length; otherwise 0. */
  pathLength!: u8;
  entersLoop!: bool;
  mayBeSkipped!: bool;
}

const ROW_BYTES: i32 = (<i32>offsetof<Facts>() + 3) & ~3;
const rows = new Bytes();

export function resetFacts(): void {
  rows.clear();
  const size = nodeLimit() * ROW_BYTES;
  memory.fill(rows.extend(size), 0, size);
}

export function factsOf(node: Node): Facts {
  if (!ASC_NO_ASSERT) assert(<u32>(node * ROW_BYTES) < <u32>rows.length);
  return changetype<Facts>(rows.data + <usize>node * ROW_BYTES);
}

export function positionOf(node: Node): i32 {
  return factsOf(node).position;
}

export function precedes(a: Node, b: Node): bool {
  return positionOf(a) < positionOf(b);
}

/** Whether anything is written for it. */
export function isLive(node: Node): bool {
  return factsOf(node).uses > 0 || is(node, Trait.Effect | Trait.Marker | Trait.Terminator | Trait.Declaration);
}

export function memoryAt(pointer: Node): Memory {
  return factsOf(factsOf(pointer).root).memory;
}

export function placeOf(node: Node): Place {
  return factsOf(node).place;
}

export function setPlace(node: Node, place: Place): void {
  factsOf(node).place = <u8>place;
}

export function isInline(node: Node): bool {
  return placeOf(node) === Place.Inline;
}

/** `Op.None` for a value that has a name. */
export function inlineOp(node: Node): Op {
  return isInline(node) ? opOf(node) : Op.None;
}

/** The first node after this one that is written where it stands. Every arm ends in one. */
export function statementAfter(node: Node): Node {
  do node = next(node);
  while (isInline(node));
  return node;
}
