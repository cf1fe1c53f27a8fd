// Builds the blocks, and the two graphs over them, for `if`s, loops and jumps. docs/amd.md draws their shapes.

import { endOf, nextMarker } from '../../ir/control-flow';
import { flagsOf, hasOneUse, Node, next, operand, opOf, targetOf } from '../../ir/nodes';
import { Stage } from '../../shared/attributes';
import { Op } from '../../shared/ops';
import { Flag } from '../../shared/stream';
import { Intrinsic, intrinsicOf, isDiscard } from '../lower/intrinsics';
import { make, Vec } from '../machine/arena';
import { Block, exec, program } from '../machine/program';
import { Value } from '../machine/values';
import { BlockKind } from '../shared/machine';
import { Modifier, Opcode } from '../shared/opcodes';
import { emitTest, withTest } from './conditions';
import {
  copyOfExec,
  enterDivergentArm,
  execMayBeEmpty,
  innermostLoop,
  isAtTopLevel,
  leaveMasks,
  masksInUse,
  noteContinuingPart,
  openConstruct,
  settleFlags,
} from './constructs';
import { Construct, Flow, NO_VARIABLE, selection, Variable } from './context';
import { isDivergent } from './divergence';
import { allLanes, append, freshMask, input, maskOp, selectInto, setExec } from './emit';
import { addHeaderPhis, closePhis, gathersLanes, nameHeaderPhis, openPhis, passInputs, variableOfPhi } from './phis';
import {
  addLinearPhi,
  carryInto,
  popVariables,
  pushVariable,
  readVariable,
  variableCount,
  writeVariable,
} from './variables';

function enter(block: Block, variables: i32): void {
  selectInto(program.insertBlock(block));
  if (isAtTopLevel()) reachTopLevel(block);
  for (let i = 0; i < selection.open.length; i++) {
    if (!selection.open[i].isLoop && !selection.open[i].isDivergentIf) block.uniformDepth++;
    // The blocks that only the wave comes to stand between the arms.
    else if (!selection.open[i].isLoop && (block.isLogical || i < selection.open.length - 1)) block.divergentDepth++;
  }
  carryInto(block, variables);
  selection.flow = block.isLogical ? Flow.Lanes : Flow.Wave;
}

function reachTopLevel(block: Block): void {
  block.kind |= BlockKind.TopLevel;
  for (let id = selection.topLevelBlock + 1; id < block.id; id++)
    program.blocks[id].workingVgprs = selection.workingVgprs;
  selection.topLevelBlock = block.id;
  selection.workingVgprs = 0;
}

export function enterFirstBlock(): void {
  enter(Block.create(BlockKind.None), 0);
}

/** Ends the block in hand, if anything reaches its end. */
function goTo(target: Block): void {
  if (selection.flow === Flow.Nothing) return;
  if (selection.flow === Flow.Lanes) selection.block.addLogicalEdge(target);
  waveGoesTo(target);
}

function waveGoesTo(target: Block): void {
  if (selection.flow === Flow.Nothing) return;
  selection.block.addLinearEdge(target);
  append(Opcode.p_branch, 0, 0);
  selection.flow = Flow.Nothing;
}

/** Starts the next linear successor of a block that has branched. */
function enterSuccessor(from: Block, kind: BlockKind, logicalFrom: Block | null, variables: i32): void {
  const block = Block.create(kind);
  from.addLinearEdge(block);
  if (logicalFrom) logicalFrom.addLogicalEdge(block);
  enter(block, variables);
}

/** A successor that only leads on, so that the edge is not critical. */
function detour(from: Block, target: Block, variables: i32): void {
  enterSuccessor(from, BlockKind.Helper, null, variables);
  waveGoesTo(target);
}

/** The first successor is taken if the comparison of the mask with zero passes. */
function branchOnMask(comparison: Opcode, mask: Value): Block {
  withTest(append(Opcode.p_branch_if, 0, 2, program.forMasks(comparison)), mask, allLanes(false));
  return selection.block;
}

/** An `if` that the source would have flattened is not worth skipping. */
function branchIfAnyLane(opener: Node): void {
  branchOnMask(Opcode.s_cmp_lg_u32, exec());
  if (flagsOf(opener) & Flag.Expand) selection.block.instructions.top().modifiers = Modifier.RarelySkips;
}

export function beginIf(node: Node): void {
  const isDivided = isDivergent(operand(node, 0));
  const known = selection.activeLanes;
  const construct = openConstruct(node, isDivided ? BlockKind.Merge : BlockKind.None);
  openPhis(endOf(node));
  construct.branch = selection.block;
  if (isDivided) {
    construct.branch.kind |= BlockKind.Branch;
    construct.invert = Block.create(BlockKind.Invert);
    construct.saved = pushVariable();
    if (known) narrowExec(known, input(node, 0));
    writeVariable(construct.saved, known ? known : maskOp(Opcode.s_and_saveexec_b32, input(node, 0)));
    branchIfAnyLane(node);
    if (known && known.isConstant && intrinsicOf(operand(node, 0)) === Intrinsic.LaneMask)
      selection.block.instructions.top().modifiers = Modifier.NeverSkips;
    enterDivergentArm(construct);
  } else emitTest(Opcode.p_branch_if, 0, 2, operand(node, 0));
  construct.variables = variableCount();
  enterSuccessor(construct.branch, BlockKind.None, construct.branch, construct.variables);
}

function narrowExec(active: Value, condition: Value): void {
  if (active.isConstant) setExec(Opcode.s_mov_b32, condition);
  else setExec(Opcode.s_and_b32, condition, exec());
}

export function beginElse(): void {
  const construct = selection.open.top();
  if (!construct.isDivergentIf) {
    goTo(construct.end);
    selection.activeLanes = construct.activeLanes;
    enterSuccessor(construct.branch, BlockKind.None, construct.branch, construct.variables);
    return;
  }
  if (selection.flow === Flow.Lanes) selection.block.addLogicalEdge(construct.end);
  waveGoesTo(construct.invert);
  detour(construct.branch, construct.invert, construct.variables);
  enter(construct.invert, construct.variables);
  setExec(Opcode.s_andn2_b32, readVariable(construct.saved), exec());
  branchIfAnyLane(construct.opener);
  enterDivergentArm(construct);
  enterSuccessor(construct.invert, BlockKind.None, construct.branch, construct.variables);
}

export function endConstruct(end: Node): void {
  const construct = selection.open.top();
  if (construct.isLoop) endLoop(construct);
  else goTo(construct.end);
  if (construct.isDivergentIf) detour(construct.invert, construct.end, construct.variables);
  selection.open.pop();
  if (construct.end.linearPredecessors.length === 0) return;
  enter(construct.end, construct.variables);
  selection.activeLanes = construct.departures === selection.departures ? construct.activeLanes : null;
  if (construct.saved !== NO_VARIABLE) {
    selection.activeLanes = readVariable(construct.saved);
    setExec(Opcode.s_mov_b32, readVariable(construct.saved));
  }
  closePhis(end);
  popVariables(construct.outerVariables);
  settleFlags(construct);
}

export function beginLoop(node: Node): void {
  const continuing = nextMarker(node);
  const end = nextMarker(continuing);
  const loop = openConstruct(node, BlockKind.LoopExit);
  openPhis(end);
  if (isDivergent(end)) {
    loop.saved = pushVariable();
    writeVariable(loop.saved, copyOfExec());
  }
  loop.variables = variableCount();
  openPhis(node);
  passInputs(node);
  selection.block.kind |= BlockKind.LoopPreheader;
  loop.header = Block.create(BlockKind.LoopHeader);
  loop.continuing = Block.create(BlockKind.LoopContinuing);
  goTo(loop.header);
  program.loopDepth++;
  enter(loop.header, variableCount());
  nameHeaderPhis(node);
  carryRoundLoop(loop, end);
  openPhis(continuing);
  if (isDivergent(continuing)) {
    loop.remaining = pushVariable();
    writeVariable(loop.remaining, copyOfExec());
  }
  loop.bodyVariables = variableCount();
}

/** Of the variables from outside, a loop changes the masks that its exits gather, and those that it discards from. */
function carryRoundLoop(loop: Construct, end: Node): void {
  let discards: bool = false;
  for (let node = loop.opener; node !== end && program.stage === Stage.Fragment; node = next(node))
    discards = discards || isDiscard(node);
  if (discards || isDivergent(end) || isDivergent(nextMarker(loop.opener))) selection.activeLanes = null;
  loop.carried = discards ? masksInUse() : make<Vec<Variable>>();
  for (let phi = next(end); opOf(phi) === Op.Phi; phi = next(phi))
    if (gathersLanes(phi)) loop.carried.push(variableOfPhi(phi));
  loop.carriedValues = make<Vec<Value>>();
  for (let i = 0; i < loop.carried.length; i++) {
    loop.carriedValues.push(freshMask());
    writeVariable(loop.carried[i], loop.carriedValues.top());
  }
}

export function selectJump(jump: Node): void {
  passInputs(jump);
  const op = opOf(jump);
  if (op === Op.Exit || op === Op.Repeat) return;
  const loop = innermostLoop();
  const isBreak = op === Op.Break;
  const target = isBreak ? loop.end : loop.continuing;
  // The only way to the continuing part needs no block of its own.
  if (!isBreak && next(jump) === targetOf(jump) && hasOneUse(targetOf(jump))) return;
  const block = selection.block;
  block.kind |= isBreak ? BlockKind.Break : BlockKind.Continue;
  if (!isDivergent(jump)) {
    goTo(target);
    return;
  }
  const variables = variableCount();
  block.addLogicalEdge(target);
  branchOnMask(Opcode.s_cmp_eq_u32, leaveMasks(isBreak));
  detour(block, target, variables);
  enterSuccessor(block, BlockKind.Helper, null, variables);
  // The end of a divergent arm sets `exec` anyway.
  if (!selection.open.top().isDivergentIf) setExec(Opcode.s_mov_b32, allLanes(false));
}

export function beginContinuing(marker: Node): void {
  const loop = selection.open.top();
  if (selection.flow !== Flow.Lanes) {
    waveGoesTo(loop.continuing);
    if (loop.continuing.linearPredecessors.length === 0) return;
    enter(loop.continuing, loop.bodyVariables);
    selection.activeLanes = null;
    if (loop.remaining !== NO_VARIABLE) setExec(Opcode.s_mov_b32, readVariable(loop.remaining));
  }
  closePhis(marker);
  noteContinuingPart();
}

function endLoop(loop: Construct): void {
  // With no lane to take a `break`, only this exit ends the loop. One that has no other needs a way to its end too.
  if (selection.flow !== Flow.Nothing && (execMayBeEmpty() || loop.end.linearPredecessors.length === 0)) {
    const latch = selection.block;
    const variables = variableCount();
    latch.kind |= BlockKind.ContinueOrBreak;
    if (selection.flow === Flow.Lanes) latch.addLogicalEdge(loop.header);
    branchOnMask(Opcode.s_cmp_eq_u32, exec());
    detour(latch, loop.end, variables);
    detour(latch, loop.header, variables);
  } else goTo(loop.header);
  addHeaderPhis(loop.opener, loop.header);
  for (let i = 0; i < loop.carried.length; i++) addLinearPhi(loop.header, loop.carried[i], loop.carriedValues[i]);
  program.loopDepth--;
}

export function endProgram(): void {
  if (selection.flow !== Flow.Nothing) append(Opcode.s_endpgm, 0, 0);
}
