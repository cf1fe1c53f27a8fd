// The `if`s and loops around the code in hand, the lane masks that they have saved, and whether `exec` may be empty.

import { nextMarker } from '../../ir/control-flow';
import { Node, next } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { needsQuad } from '../lower/discards';
import { make, Vec } from '../machine/arena';
import { Block, exec, program } from '../machine/program';
import { Value } from '../machine/values';
import { BlockKind } from '../shared/machine';
import { Opcode } from '../shared/opcodes';
import { Construct, NEVER, NO_VARIABLE, selection, Variable } from './context';
import { emitEffect, maskOp, setExec } from './emit';
import { pushVariable, readVariable, variableCount, writeVariable } from './variables';

/** In a fragment shader, the lanes that are a pixel's and have not been discarded. */
const REAL_LANES: Variable = 0;

export function startLaneMasks(fn: Node): void {
  if (program.stage !== Stage.Fragment) return;
  for (let node = fn, end = nextMarker(fn); node !== end; node = next(node))
    selection.isWholeQuad = selection.isWholeQuad || needsQuad(node);
  writeVariable(pushVariable(), copyOfExec());
  if (selection.isWholeQuad) setExec(Opcode.s_wqm_b32, exec());
}

export function copyOfExec(): Value {
  const known = selection.activeLanes;
  return known ? known : maskOp(Opcode.s_mov_b32, exec());
}

export function openConstruct(opener: Node, end: BlockKind): Construct {
  const construct = make<Construct>();
  construct.opener = opener;
  construct.end = Block.create(end);
  construct.outerVariables = variableCount();
  construct.saved = construct.remaining = NO_VARIABLE;
  construct.emptyByJumpAt = NEVER;
  construct.activeLanes = selection.activeLanes;
  construct.departures = selection.departures;
  selection.open.push(construct);
  return construct;
}

export function isAtTopLevel(): bool {
  return program.loopDepth === 0 && !isInDivergentIf();
}

/** Within the innermost loop. */
function isInDivergentIf(): bool {
  for (let i = selection.open.length - 1; i >= 0 && !selection.open[i].isLoop; i--)
    if (selection.open[i].isDivergentIf) return true;
  return false;
}

export function innermostLoop(): Construct {
  let i = selection.open.length - 1;
  while (!selection.open[i].isLoop) i--;
  return selection.open[i];
}

export function execMayBeEmpty(): bool {
  return selection.emptyByDiscard || selection.emptyByJumpAt !== NEVER;
}

/** A divergent arm is skipped unless some lane takes it. */
export function enterDivergentArm(construct: Construct): void {
  construct.emptyByDiscard = construct.emptyByDiscard || selection.emptyByDiscard;
  construct.emptyByJumpAt = min(construct.emptyByJumpAt, selection.emptyByJumpAt);
  selection.emptyByDiscard = false;
  selection.emptyByJumpAt = NEVER;
  selection.activeLanes = null;
}

function noteDeparture(): void {
  selection.activeLanes = null;
  selection.departures++;
}

/** After the construct has been closed. */
export function settleFlags(closed: Construct): void {
  if (closed.isDivergentIf) {
    selection.emptyByDiscard = selection.emptyByDiscard || closed.emptyByDiscard;
    selection.emptyByJumpAt = min(selection.emptyByJumpAt, closed.emptyByJumpAt);
  }
  if (isAtTopLevel()) selection.emptyByDiscard = false;
  // With lanes waiting at the continuing part, a `break` can take all the rest and not end the loop.
  if (selection.emptyByJumpAt === program.loopDepth && !isInDivergentIf() && !innermostLoop().hasContinued)
    selection.emptyByJumpAt = NEVER;
}

/** The lanes that went early have come back. */
export function noteContinuingPart(): void {
  if (selection.emptyByJumpAt >= program.loopDepth) selection.emptyByJumpAt = NEVER;
}

/** Takes the active lanes out of the masks inside the loop. Returns the mask that, if empty, lets the wave follow them. */
export function leaveMasks(isBreak: bool): Value {
  const loop = innermostLoop();
  noteDeparture();
  let outermost = NO_VARIABLE;
  for (let i = selection.open.length - 1; selection.open[i] !== loop; i--) {
    if (!selection.open[i].isDivergentIf) continue;
    outermost = selection.open[i].saved;
    narrow(outermost, Opcode.s_andn2_b32, exec());
  }
  if (isBreak && loop.remaining !== NO_VARIABLE) {
    outermost = loop.remaining;
    narrow(outermost, Opcode.s_andn2_b32, exec());
  }
  if (!isBreak) loop.hasContinued = true;
  selection.emptyByJumpAt = min(selection.emptyByJumpAt, program.loopDepth);
  return readVariable(outermost);
}

function narrow(variable: Variable, opcode: Opcode, by: Value): void {
  if (variable !== NO_VARIABLE) writeVariable(variable, maskOp(opcode, readVariable(variable), by));
}

/** The variables that a discard changes. */
export function masksInUse(): Vec<Variable> {
  const masks = make<Vec<Variable>>();
  masks.push(REAL_LANES);
  for (let i = 0; i < selection.open.length; i++) {
    if (selection.open[i].saved !== NO_VARIABLE) masks.push(selection.open[i].saved);
    if (selection.open[i].remaining !== NO_VARIABLE) masks.push(selection.open[i].remaining);
  }
  return masks;
}

export function realLanes(): Value {
  return readVariable(REAL_LANES);
}

/** A discarded lane runs on, as a helper, only while its quad has a real one. */
export function selectDiscard(condition: Value): void {
  selection.hasDiscarded = true;
  noteDeparture();
  selection.block.kind |= BlockKind.Discard;
  if (!selection.isWholeQuad && isAtTopLevel()) {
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
  const kept = selection.isWholeQuad ? maskOp(Opcode.s_wqm_b32, realLanes()) : realLanes();
  const masks = masksInUse();
  for (let i = 1; i < masks.length; i++) narrow(masks[i], Opcode.s_and_b32, kept);
  setExec(Opcode.s_and_b32, exec(), kept);
  if (!isAtTopLevel()) selection.emptyByDiscard = true;
}

/** An export says which pixels are kept by which lanes are active. Those that were helpers from the start never are. */
export function dropDiscardedLanes(): void {
  if (selection.isWholeQuad && selection.hasDiscarded) setExec(Opcode.s_mov_b32, realLanes());
  selection.hasDiscarded = false;
}
