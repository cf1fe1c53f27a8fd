// Checks a program in SSA form:
// - each edge is known at both ends, none is critical, and only one to a loop's header goes back;
// - a block's loop depth is the number of loops around it, and its float mode is the program's;
// - a divergent `if` narrows, inverts and restores `exec`, in blocks of those kinds that nest;
// - a loop in which lanes are discarded has an exit for an empty `exec`;
// - phis come first, with an operand for each predecessor in their graph, and a terminator last;
// - a temporary is defined once, before its uses on every path of its graph;
// - vector code is only where lanes are, and each instruction's operands are in banks that it can read.

import { ProgramFault } from '../shared/faults';
import { BlockKind } from '../shared/machine';
import { Format, Modifier, Opcode } from '../shared/opcodes';
import { make, Vec } from './arena';
import { Instruction } from './instructions';
import { analyseLiveness, liveIn } from './liveness';
import { Block, program } from './program';
import { Value } from './values';

let fault = ProgramFault.None;
let faultyBlock = 0;
let current = changetype<Block>(0);

function demand(holds: bool, rule: ProgramFault): void {
  if (holds || fault !== ProgramFault.None) return;
  fault = rule;
  faultyBlock = current.id;
}

/** Returns the fault, with the block a byte above it. */
export function verifyProgram(): i32 {
  fault = ProgramFault.None;
  faultyBlock = 0;
  const isDefined = Vec.zeros<i32>(program.temporaries.length);
  const open = make<Vec<Block>>();
  for (let i = 0; i < program.blocks.length; i++) {
    current = program.blocks[i];
    checkEdges(current.linearPredecessors, current.linearSuccessors, false);
    checkEdges(current.logicalPredecessors, current.logicalSuccessors, true);
    checkNesting(open);
    checkInstructions(isDefined);
  }
  demand(open.length === 0, ProgramFault.WrongShape);
  if (fault === ProgramFault.None) checkDominance();
  return fault | (faultyBlock << 8);
}

function checkEdges(predecessors: Vec<Block>, successors: Vec<Block>, isLogical: bool): void {
  for (let i = 0; i < predecessors.length; i++) {
    const from = predecessors[i];
    const siblings = isLogical ? from.logicalSuccessors : from.linearSuccessors;
    demand(siblings.indexOf(current) >= 0, ProgramFault.EdgesDisagree);
    demand(predecessors.length === 1 || siblings.length === 1, ProgramFault.CriticalEdge);
    demand(from.id < current.id || (current.is(BlockKind.LoopHeader) && i === 1), ProgramFault.BackwardEdge);
  }
  for (let i = 0; i < successors.length; i++) {
    const to = successors[i];
    demand(program.blocks[to.id] === to, ProgramFault.EdgesDisagree);
    demand((isLogical ? to.logicalPredecessors : to.linearPredecessors).length > 0, ProgramFault.EdgesDisagree);
  }
  demand(isLogical || (current.id === 0) === (predecessors.length === 0), ProgramFault.EdgesDisagree);
}

/** `open` holds the header, branch or invert block of each construct around this block. */
function checkNesting(open: Vec<Block>): void {
  const block = current;
  if (block.is(BlockKind.LoopExit | BlockKind.Invert | BlockKind.Merge)) {
    const opener = block.is(BlockKind.LoopExit)
      ? BlockKind.LoopHeader
      : block.is(BlockKind.Invert)
        ? BlockKind.Branch
        : BlockKind.Invert;
    demand(open.length > 0 && open.top().is(opener), ProgramFault.WrongShape);
    if (open.length > 0 && block.is(BlockKind.LoopExit)) checkEmptyExit(open.top());
    if (open.length > 0) open.pop();
  }
  if (block.is(BlockKind.LoopHeader)) {
    demand(block.linearPredecessors[0].is(BlockKind.LoopPreheader), ProgramFault.WrongShape);
    // A stand-in, since the header may also start an `if`.
    open.push(Block.create(BlockKind.LoopHeader));
    open.top().id = block.id;
  }
  let depth = 0;
  for (let i = 0; i < open.length; i++) depth += i32(open[i].instructions.length === 0);
  demand(block.loopDepth === depth, ProgramFault.WrongLoopDepth);
  demand(block.floatMode === program.floatMode, ProgramFault.WrongFloatMode);
  demand(block.is(BlockKind.TopLevel) === (open.length === 0 && !block.is(BlockKind.Invert)), ProgramFault.WrongShape);
  demand(!block.is(BlockKind.Helper | BlockKind.Invert) || !block.isLogical, ProgramFault.WrongShape);
  if (block.is(BlockKind.Merge)) demand(block.logicalStart > block.phiCount, ProgramFault.WrongShape);
  if (!block.is(BlockKind.Branch | BlockKind.Invert)) return;
  let setsExec: bool = false;
  for (let i = 0; i < block.instructions.length; i++) setsExec = setsExec || block.instructions[i].writesExec;
  demand(setsExec && block.linearSuccessors.length === 2, ProgramFault.WrongShape);
  open.push(block);
}

function checkEmptyExit(header: Block): void {
  let discards: bool = false;
  let hasExit: bool = false;
  for (let id = header.id; id < current.id; id++) {
    const block = program.blocks[id];
    discards = discards || block.is(BlockKind.Discard);
    hasExit = hasExit || (block.is(BlockKind.ContinueOrBreak) && block.loopDepth === current.loopDepth + 1);
  }
  demand(hasExit || !discards || program.blocks[header.id].linearPredecessors.length === 1, ProgramFault.NoEmptyExit);
}

function checkInstructions(isDefined: Vec<i32>): void {
  const instructions = current.instructions;
  demand(instructions.length > 0, ProgramFault.Misplaced);
  for (let at = 0; at < instructions.length; at++) {
    const instruction = instructions[at];
    demand(instruction.isTerminator === (at === instructions.length - 1), ProgramFault.Misplaced);
    if (instruction.isTerminator)
      demand(current.linearSuccessors.length === successorsOf(instruction), ProgramFault.WrongShape);
    if (instruction.isPhi) checkPhi(instruction, at === 0 || instructions[at - 1].isPhi);
    else checkOperands(instruction, isDefined);
    for (let i = 0; i < instruction.definitionCount; i++) {
      const value = instruction.definition(i);
      demand(!value.isTemporary || !isDefined[value.id], ProgramFault.DefinedTwice);
      demand(!value.isVector || current.isLogical, ProgramFault.Misplaced);
      isDefined[value.id] = 1;
    }
  }
}

function successorsOf(terminator: Instruction): i32 {
  return terminator.opcode === Opcode.p_branch_if ? 2 : i32(terminator.opcode === Opcode.p_branch);
}

function checkPhi(phi: Instruction, isAtTop: bool): void {
  const result = phi.definition(0);
  demand(isAtTop && result.isVector === (phi.opcode === Opcode.p_phi), ProgramFault.WrongPhi);
  demand(phi.operandCount === current.predecessorsFor(result).length, ProgramFault.WrongPhi);
  for (let i = 0; i < phi.operandCount; i++) {
    const value = phi.operand(i);
    demand(!value.isTemporary || (value.bank === result.bank && value.size === result.size), ProgramFault.WrongPhi);
  }
}

function checkOperands(instruction: Instruction, isDefined: Vec<i32>): void {
  let sources = 0;
  let literals = 0;
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    demand(!value.isTemporary || isDefined[value.id] !== 0, ProgramFault.NotDominated);
    demand(value.isUndefined || mayRead(instruction, i, value), ProgramFault.WrongBank);
    if (value.isVector || (value.isConstant && !value.isLiteral) || isRepeated(instruction, i)) continue;
    sources++;
    literals += i32(value.isConstant);
  }
  if (instruction.isVectorAlu) demand(sources <= program.chip.busWidth, ProgramFault.BusOverflow);
  if (instruction.format !== Format.Pseudo) demand(literals <= 1, ProgramFault.BusOverflow);
}

function isRepeated(instruction: Instruction, index: i32): bool {
  const value = instruction.operand(index);
  for (let i = 0; i < index; i++) {
    const other = instruction.operand(i);
    if (other === value || (other.isConstant && value.isConstant && other.bits === value.bits)) return true;
  }
  return false;
}

function mayRead(instruction: Instruction, index: i32, value: Value): bool {
  const format = instruction.format;
  if (instruction.has(Modifier.Exact) && index === instruction.operandCount - 1) return !value.isVector;
  if (format === Format.Pseudo) {
    if (instruction.isCollective || instruction.opcode === Opcode.p_interp) return value.isVector;
    return (
      !value.isVector ||
      instruction.definitionCount === 0 ||
      instruction.definition(instruction.opcode === Opcode.p_copy ? index : 0).isVector
    );
  }
  if (format <= Format.Smem) return !value.isVector;
  if (instruction.isVectorAlu) {
    if (instruction.opcode === Opcode.v_cndmask_b32 && index === 2)
      return !value.isVector && value.size === program.maskSize;
    return value.isVector || !instruction.has(Modifier.Dpp);
  }
  if (format === Format.Scratch && index === 0) return true;
  const isScalar =
    format === Format.Mubuf
      ? index === 0 || index === 2
      : format === Format.Global
        ? index === 1
        : format === Format.Mimg && index < 2;
  return value.isVector !== isScalar;
}

/** A value that is live where its graph starts has a path to it that misses its definition. */
function checkDominance(): void {
  analyseLiveness();
  for (let b = 0; b < program.blocks.length; b++) {
    current = program.blocks[b];
    const live = liveIn(current);
    for (let i = 0; i < live.length; i++)
      demand(current.predecessorsFor(live[i]).length > 0, ProgramFault.NotDominated);
  }
}
