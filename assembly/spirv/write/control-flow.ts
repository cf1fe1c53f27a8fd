// Turns the constructs of a function into blocks (SPIR-V, 2.11, "Structured Control Flow"). Each marker starts a block,
// except where a branch can go straight to the target of an arm that only jumps.
//
// The functions that give a node give the last one that they have dealt with.

import { carriedOpcodeOf } from '../../ir/carried';
import { boolConstant } from '../../ir/constants';
import { bodyOf, endOf, inputOf, nextMarker, openerOf, terminatorAfter } from '../../ir/control-flow';
import { refuse } from '../../ir/findings';
import {
  flagsOf,
  immediateOf,
  is,
  NONE,
  Node,
  next,
  operand,
  operandCount,
  opOf,
  previous,
  targetOf,
  typeOf,
} from '../../ir/nodes';
import { Ending, Op, Trait } from '../../shared/ops';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Spv } from '../../shared/spirv-grammar';
import { endsStage } from '../../shared/spirv-tables';
import { Flag } from '../../shared/stream';
import { Type } from '../../shared/types';
import { SideTable } from '../../support/side-table';
import { forgetLine, nameAfter, noteLine } from './debug';
import { hasVersion, requireExtension } from './header';
import { forgetHandles } from './images';
import { writeInstruction } from './instructions';
import { writeLocal } from './memory';
import { body, finishFunction, Id, Instruction, NO_CONTROL, NO_ID, newId, OMITTED, perform, start } from './sections';
import { typeId } from './types';
import { compute, idOf, operandId, setId, withOperands } from './values';

/** By marker, the label of its block, once something has asked for it. */
const labels = new SideTable();
// The jumps that have been written. The IR has more, since SPIR-V ends a block where the invocation ends.
/** By marker, the last jump to it. */
const lastJump = new SideTable();
/** By jump, the one before it to the same marker. */
const earlierJump = new SideTable();
/** By jump, the label of the block that it leaves. */
const origins = new SideTable();
/** By phi of a loop's header, where in `body` it waits for the value and the block of the back edge. */
const backEdgeSlots = new SideTable();
/** By `Ending`, the function that does nothing but end the invocation. */
const enders = new SideTable();

let block: Id = NO_ID;
/** The loop whose header is the block in hand. */
let headedLoop: Node = NONE;
let openLoops = 0;
let openContinuingParts = 0;

export function resetControlFlow(): void {
  labels.clear();
  lastJump.clear();
  enders.clear();
  headedLoop = NONE;
  openLoops = openContinuingParts = 0;
}

/** The prologue has the label of the first block already. */
export function writeBody(fn: Node, firstLabel: Id): void {
  enterBlock(firstLabel);
  for (let node = bodyOf(fn); node !== nextMarker(fn); node = next(node)) node = writeNode(node);
}

function writeNode(node: Node): Node {
  switch (opOf(node)) {
    case Op.If:
      return beginIf(node);
    case Op.Switch:
      beginSwitch(node);
      return node;
    case Op.Loop:
      beginLoop(node);
      return node;
    case Op.Terminate:
      return writeEnding(node);
    case Op.CarriedEffect:
      if (endsStage(carriedOpcodeOf(node))) return writeStageEnding(node);
      break;
    case Op.Return:
      leaveHeader();
      withOperands(start(operandCount(node) > 0 ? Spv.ReturnValue : Spv.Return), node).appendTo(body);
      return node;
    case Op.Local:
      writeLocal(node, openLoops > 0);
      return node;
    case Op.Phi:
      return node;
  }
  if (is(node, Trait.Marker)) return beginArm(node);
  if (is(node, Trait.Jump)) branch(Spv.Branch, follow(node));
  else writeInstruction(node);
  return node;
}

function labelOf(marker: Node): Id {
  if (labels[marker] === NO_ID) labels[marker] = newId();
  return labels[marker];
}

function enterBlock(label: Id): void {
  block = label;
  forgetLine();
  forgetHandles();
}

function startBlock(label: Id): void {
  perform(Spv.Label, label);
  enterBlock(label);
}

/** Records that a jump leaves the block in hand, and gives the label that it goes to. */
function follow(jump: Node): Id {
  const target = targetOf(jump);
  if (opOf(jump) === Op.Repeat) closeLoop(target, jump);
  else {
    origins[jump] = block;
    earlierJump[jump] = lastJump[target];
    lastJump[target] = jump;
  }
  return labelOf(target);
}

/** `Unroll` and `Flatten` have the same bit, and so have their opposites. */
function controlOf(opener: Node): i32 {
  return flagsOf(opener) & Flag.Expand ? 1 : flagsOf(opener) & Flag.DontExpand ? 2 : NO_CONTROL;
}

/** Ends the block in hand. A loop's header says first where the loop ends and continues. */
function branch(op: Spv, a: Id, b: Id = OMITTED, c: Id = OMITTED): void {
  if (headedLoop !== NONE)
    perform(Spv.LoopMerge, labelOf(endOf(headedLoop)), labelOf(nextMarker(headedLoop)), controlOf(headedLoop));
  headedLoop = NONE;
  perform(op, a, b, c);
}

/** A loop's header can only end in a branch, and heads nothing else. */
function leaveHeader(): void {
  if (headedLoop === NONE) return;
  const label = newId();
  branch(Spv.Branch, label);
  startBlock(label);
}

/** The opcode of the jump that is all of an arm, or `Op.None`. */
function loneJumpOf(arm: Node): Op {
  const first = next(arm);
  return is(first, Trait.Terminator) && is(first, Trait.Jump) ? opOf(first) : Op.None;
}

/**
 * Whether the jump is the arm of `a || b` that skips `b`. Mesa finds the "or" only as glslang writes it: the branch is on
 * `!a`, and the phi takes `a` and not `true`.
 */
function isShortCircuit(jump: Node): bool {
  const isLoneExit = opOf(jump) === Op.Exit && opOf(previous(jump)) === Op.If;
  return isLoneExit && operandCount(jump) === 1 && operand(jump, 0) === boolConstant(true);
}

function beginIf(opener: Node): Node {
  const otherwise = nextMarker(opener);
  const end = nextMarker(otherwise);
  const condition = operandId(opener, 0);
  const onTrue = loneJumpOf(opener);
  const onFalse = loneJumpOf(otherwise);
  if (onTrue !== Op.None && onFalse !== Op.None && (onTrue === Op.Exit) !== (onFalse === Op.Exit)) {
    // A conditional break or continue needs no selection around it.
    branch(Spv.BranchConditional, condition, follow(next(opener)), follow(next(otherwise)));
    return previous(end);
  }
  leaveHeader();
  // Only one arm may be skipped, since a phi tells its inputs apart by the blocks that they come from.
  const skipsElse = onFalse === Op.Exit;
  const skipsThen = onTrue === Op.Exit && !skipsElse;
  const thenLabel = skipsThen ? follow(next(opener)) : labelOf(opener);
  const elseLabel = skipsElse ? follow(next(otherwise)) : labelOf(otherwise);
  const negation = skipsThen && isShortCircuit(next(opener)) ? compute(Spv.LogicalNot, Type.Bool, condition) : NO_ID;
  perform(Spv.SelectionMerge, labelOf(end), controlOf(opener));
  if (negation === NO_ID) perform(Spv.BranchConditional, condition, thenLabel, elseLabel);
  else perform(Spv.BranchConditional, negation, elseLabel, thenLabel);
  if (skipsThen) return next(opener);
  startBlock(thenLabel);
  return opener;
}

function beginSwitch(opener: Node): void {
  leaveHeader();
  perform(Spv.SelectionMerge, labelOf(endOf(opener)), NO_CONTROL);
  let fallback = nextMarker(opener);
  while (opOf(fallback) !== Op.Default) fallback = nextMarker(fallback);
  const instruction = start(Spv.Switch, operandId(opener, 0), labelOf(fallback));
  for (let arm = nextMarker(opener); opOf(arm) !== Op.End; arm = nextMarker(arm)) {
    if (arm === fallback) continue;
    for (let i = 0; i < operandCount(arm); i++) instruction.add(immediateOf(operand(arm, i))).add(labelOf(arm));
  }
  instruction.appendTo(body);
}

function beginLoop(loop: Node): void {
  const preheader = block;
  branch(Spv.Branch, labelOf(loop));
  startBlock(labelOf(loop));
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) {
    definePhi(
      phi,
      start(Spv.Phi, idOf(inputOf(phi, loop)), preheader)
        .add(NO_ID)
        .add(NO_ID),
    );
    backEdgeSlots[phi] = body.length - 2;
  }
  headedLoop = loop;
  openLoops++;
}

/** Fills in the back edge of each phi of the header: from the block in hand, with what `jump` passes. */
function closeLoop(loop: Node, jump: Node): void {
  for (let phi = next(loop); opOf(phi) === Op.Phi; phi = next(phi)) {
    const value = idOf(inputOf(phi, jump));
    body[backEdgeSlots[phi]] = value;
    body[backEdgeSlots[phi] + 1] = block;
  }
}

function definePhi(phi: Node, instruction: Instruction): void {
  setId(phi, instruction.yielding(typeId(typeOf(phi))));
  nameAfter(idOf(phi), phi);
}

/** For any marker that opens no construct. */
function beginArm(marker: Node): Node {
  const op = opOf(marker);
  // `beginIf` has skipped an else arm that has no label.
  if (op === Op.Else && labels[marker] === NO_ID) return next(marker);
  if (op === Op.Continuing) openContinuingParts++;
  if (op === Op.End && opOf(openerOf(marker)) === Op.Loop) {
    openLoops--;
    openContinuingParts--;
  }
  startBlock(labelOf(marker));
  if (op !== Op.End && op !== Op.Continuing) return marker;
  if (lastJump[marker] !== NONE) {
    writePhis(marker);
    return marker;
  }
  if (op === Op.End) perform(Spv.Unreachable);
  else {
    // Even a loop that never repeats needs its back edge. Its phis may as well get their initial values again.
    const loop = openerOf(marker);
    closeLoop(loop, loop);
    perform(Spv.Branch, labelOf(loop));
  }
  return terminatorAfter(next(marker));
}

function writePhis(marker: Node): void {
  const last = lastJump[marker];
  for (let phi = next(marker); opOf(phi) === Op.Phi; phi = next(phi)) {
    // A block's only predecessor dominates it, so its values need no phis.
    if (earlierJump[last] === NONE) {
      setId(phi, idOf(inputOf(phi, last)));
      continue;
    }
    const instruction = start(Spv.Phi);
    for (let jump = last; jump !== NONE; jump = earlierJump[jump])
      instruction.add(idOf(isShortCircuit(jump) ? operand(previous(jump), 0) : inputOf(phi, jump))).add(origins[jump]);
    definePhi(phi, instruction);
  }
}

/** In SPIR-V, ending the invocation ends the block, so the rest of the arm is left out. */
function writeEnding(node: Node): Node {
  const ending = immediateOf(node);
  const op = ending === Ending.Loose ? Spv.Kill : Spv.TerminateInvocation;
  if (ending === Ending.Strict && !hasVersion(6)) requireExtension('SPV_KHR_terminate_invocation');
  noteLine(node);
  // A continuing part has to reach its back edge, so there the invocation ends in a function of its own.
  if (openContinuingParts > 0) {
    if (enders[ending] === NO_ID) enders[ending] = defineEnder(op);
    compute(Spv.FunctionCall, Type.Void, enders[ending]);
    return node;
  }
  leaveHeader();
  perform(op);
  return terminatorAfter(node);
}

function writeStageEnding(node: Node): Node {
  if (openContinuingParts > 0) refuse(SpirvProblem.EndsInContinuing, node);
  leaveHeader();
  writeInstruction(node);
  return terminatorAfter(node);
}

function defineEnder(op: Spv): Id {
  const offset = body.length;
  const id = compute(Spv.Function, Type.Void, NO_CONTROL, start(Spv.TypeFunction, typeId(Type.Void)).interned());
  perform(Spv.Label, newId());
  perform(op);
  finishFunction(offset);
  return id;
}
