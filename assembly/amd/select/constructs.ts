// The `if`s and loops around the code in hand, the lane masks that they have saved, and whether `exec` may be empty.

import { nextMarker } from '../../ir/control-flow';
import { Node, next, opOf } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { needsQuad } from '../lower/discards';
import { make, Vec } from '../machine/arena';
import { Block, exec, program } from '../machine/program';
import { Value } from '../machine/values';
import { BlockKind } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { currentBlock, emitEffect, maskOp, setExec } from './emit';
import { pushVariable, readVariable, Variable, variableCount, writeVariable } from './variables';

export const NO_VARIABLE: Variable = -1;
/** In a fragment shader, the lanes that are a pixel's and have not been discarded. */
const REAL_LANES: Variable = 0;
const NEVER: i32 = i32.MAX_VALUE;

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

export let open = changetype<Vec<Construct>>(0);
let isWholeQuad: bool = false;
let discards = false;
/** Set by a discard in a loop or a divergent `if`. Cleared outside all of those, where a wave with no lane has ended. */
let emptyByDiscard: bool = false;
/** The least loop depth at which a divergent `break` or `continue` may have taken every lane, or `NEVER`. */
let emptyByJumpAt = NEVER;

export function resetConstructs(): void {
  open = make<Vec<Construct>>();
  isWholeQuad = discards = emptyByDiscard = false;
  emptyByJumpAt = NEVER;
}

export function startLaneMasks(fn: Node): void {
  if (program.stage !== Stage.Fragment) return;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    isWholeQuad = isWholeQuad || needsQuad(node);
  writeVariable(pushVariable(), copyOfExec());
  if (isWholeQuad) setExec(Opcode.s_wqm_b32, exec());
}

export function copyOfExec(): Value {
  return maskOp(Opcode.s_mov_b32, exec());
}

export function openConstruct(opener: Node, end: BlockKind): Construct {
  const construct = make<Construct>();
  construct.opener = opener;
  construct.end = Block.create(end);
  construct.outerVariables = variableCount();
  construct.saved = construct.remaining = NO_VARIABLE;
  construct.emptyByJumpAt = NEVER;
  open.push(construct);
  return construct;
}

export function isAtTopLevel(): bool {
  return program.loopDepth === 0 && !isInDivergentIf();
}

/** Within the innermost loop. */
function isInDivergentIf(): bool {
  for (let i = open.length - 1; i >= 0 && !open[i].isLoop; i--) if (open[i].isDivergentIf) return true;
  return false;
}

export function innermostLoop(): Construct {
  let i = open.length - 1;
  while (!open[i].isLoop) i--;
  return open[i];
}

export function execMayBeEmpty(): bool {
  return emptyByDiscard || emptyByJumpAt !== NEVER;
}

/** A divergent arm is skipped unless some lane takes it. */
export function enterDivergentArm(construct: Construct): void {
  construct.emptyByDiscard = construct.emptyByDiscard || emptyByDiscard;
  construct.emptyByJumpAt = min(construct.emptyByJumpAt, emptyByJumpAt);
  emptyByDiscard = false;
  emptyByJumpAt = NEVER;
}

/** After the construct has been closed. */
export function settleFlags(closed: Construct): void {
  if (closed.isDivergentIf) {
    emptyByDiscard = emptyByDiscard || closed.emptyByDiscard;
    emptyByJumpAt = min(emptyByJumpAt, closed.emptyByJumpAt);
  }
  if (isAtTopLevel()) emptyByDiscard = false;
  // With lanes waiting at the continuing part, a `break` can take all the rest and not end the loop.
  if (emptyByJumpAt === program.loopDepth && !isInDivergentIf() && !innermostLoop().hasContinued) emptyByJumpAt = NEVER;
}

/** The lanes that went early have come back. */
export function noteContinuingPart(): void {
  if (emptyByJumpAt >= program.loopDepth) emptyByJumpAt = NEVER;
}

/** Takes the active lanes out of the masks inside the loop. Returns the mask that, if empty, lets the wave follow them. */
export function leaveMasks(isBreak: bool): Value {
  const loop = innermostLoop();
  let outermost = NO_VARIABLE;
  for (let i = open.length - 1; open[i] !== loop; i--) {
    if (!open[i].isDivergentIf) continue;
    outermost = open[i].saved;
    narrow(outermost, Opcode.s_andn2_b32, exec());
  }
  if (isBreak && loop.remaining !== NO_VARIABLE) {
    outermost = loop.remaining;
    narrow(outermost, Opcode.s_andn2_b32, exec());
  }
  if (!isBreak) loop.hasContinued = true;
  emptyByJumpAt = min(emptyByJumpAt, program.loopDepth);
  return readVariable(outermost);
}

function narrow(variable: Variable, opcode: Opcode, by: Value): void {
  if (variable !== NO_VARIABLE) writeVariable(variable, maskOp(opcode, readVariable(variable), by));
}

/** The variables that a discard changes. */
export function masksInUse(): Vec<Variable> {
  const masks = make<Vec<Variable>>();
  masks.push(REAL_LANES);
  for (let i = 0; i < open.length; i++) {
    if (open[i].saved !== NO_VARIABLE) masks.push(open[i].saved);
    if (open[i].remaining !== NO_VARIABLE) masks.push(open[i].remaining);
  }
  return masks;
}

export function hasHelperLanes(): bool {
  return isWholeQuad;
}

export function realLanes(): Value {
  return readVariable(REAL_LANES);
}

/** A discarded lane runs on, as a helper, only while its quad has a real one. */
export function selectDiscard(condition: Value): void {
  discards = true;
  currentBlock().kind |= BlockKind.Discard;
  if (!isWholeQuad && isAtTopLevel()) {
    setExec(Opcode.s_andn2_b32, exec(), condition);
    emitEffect(Opcode.p_exit_if_none, exec());
    writeVariable(REAL_LANES, copyOfExec());
    return;
  }
  narrow(
    REAL_LANES,
    Opcode.s_andn2_b32,
    condition.isConstant && condition.bits !== 0 ? exec() : maskOp(Opcode.s_and_b32, condition, exec()),
  );
  emitEffect(Opcode.p_exit_if_none, realLanes());
  const kept = isWholeQuad ? maskOp(Opcode.s_wqm_b32, realLanes()) : realLanes();
  const masks = masksInUse();
  for (let i = 1; i < masks.length; i++) narrow(masks[i], Opcode.s_and_b32, kept);
  setExec(Opcode.s_and_b32, exec(), kept);
  if (!isAtTopLevel()) emptyByDiscard = true;
}

/** An export says which pixels are kept by which lanes are active. Those that were helpers from the start never are. */
export function dropDiscardedLanes(): void {
  if (isWholeQuad && discards) setExec(Opcode.s_mov_b32, realLanes());
  discards = false;
}
