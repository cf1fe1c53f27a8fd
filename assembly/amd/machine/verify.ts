// Checks a program in SSA form:
// - each edge is known at both ends, none is critical, and only one to a loop's header goes back;
// - a block's loop depth is the number of loops around it, and its float mode is the program's;
// - a divergent `if` narrows, inverts and restores `exec`, in blocks of those kinds that nest;
// - a loop in which lanes are discarded has an exit for an empty `exec`;
// - phis come first, with an operand for each predecessor in their graph, and a terminator last;
// - a temporary is defined once, before its uses on every path of its graph;
// - every opcode is one of the table's;
// - vector code is only where lanes are, and each instruction's operands are in banks that it can read.

import { ProgramFault } from '../shared/faults';
import { BlockKind } from '../shared/machine';
import { Format, Modifier, Opcode } from '../shared/opcodes';
import { make, Vec } from './arena';
import { Instruction } from './instructions';
import { analyseLiveness, liveIn } from './liveness';
import { Block, program } from './program';
import { isOpcode } from './traits';
import { Value } from './values';
import { Verdict } from './verdict';

function successorsOf(terminator: Instruction): i32 {
  return terminator.opcode === Opcode.p_branch_if ? 2 : i32(terminator.opcode === Opcode.p_branch);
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

/** Returns the fault, with the block a byte above it. */
export function verifyProgram(): i32 {
  return make<ProgramCheck>().run();
}

@unmanaged
class ProgramCheck extends Verdict {
  run(): i32 {
    const isDefined = Vec.zeros<i32>(program.temporaries.length);
    const open = make<Vec<Block>>();
    for (let i = 0; i < program.blocks.length; i++) {
      this.block = program.blocks[i];
      this.checkEdges(this.block.linearPredecessors, this.block.linearSuccessors, false);
      this.checkEdges(this.block.logicalPredecessors, this.block.logicalSuccessors, true);
      this.checkNesting(open);
      this.checkInstructions(isDefined);
    }
    this.demand(open.length === 0, ProgramFault.WrongShape);
    if (this.fault === ProgramFault.None) this.checkDominance();
    return this.fault;
  }

  private checkEdges(predecessors: Vec<Block>, successors: Vec<Block>, isLogical: bool): void {
    for (let i = 0; i < predecessors.length; i++) {
      const from = predecessors[i];
      const siblings = isLogical ? from.logicalSuccessors : from.linearSuccessors;
      this.demand(siblings.indexOf(this.block) >= 0, ProgramFault.EdgesDisagree);
      this.demand(predecessors.length === 1 || siblings.length === 1, ProgramFault.CriticalEdge);
      this.demand(
        from.id < this.block.id || (this.block.is(BlockKind.LoopHeader) && i === 1),
        ProgramFault.BackwardEdge,
      );
    }
    for (let i = 0; i < successors.length; i++) {
      const to = successors[i];
      this.demand(program.blocks[to.id] === to, ProgramFault.EdgesDisagree);
      this.demand((isLogical ? to.logicalPredecessors : to.linearPredecessors).length > 0, ProgramFault.EdgesDisagree);
    }
    this.demand(isLogical || (this.block.id === 0) === (predecessors.length === 0), ProgramFault.EdgesDisagree);
  }

  /** `open` holds the header, branch or invert block of each construct around this block. */
  private checkNesting(open: Vec<Block>): void {
    const block = this.block;
    if (block.is(BlockKind.LoopExit | BlockKind.Invert | BlockKind.Merge)) {
      const opener = block.is(BlockKind.LoopExit)
        ? BlockKind.LoopHeader
        : block.is(BlockKind.Invert)
          ? BlockKind.Branch
          : BlockKind.Invert;
      this.demand(open.length > 0 && open.top().is(opener), ProgramFault.WrongShape);
      if (open.length > 0 && block.is(BlockKind.LoopExit)) this.checkEmptyExit(open.top());
      if (open.length > 0) open.pop();
    }
    if (block.is(BlockKind.LoopHeader)) {
      this.demand(block.linearPredecessors[0].is(BlockKind.LoopPreheader), ProgramFault.WrongShape);
      // A stand-in, since the header may also start an `if`.
      open.push(Block.create(BlockKind.LoopHeader));
      open.top().id = block.id;
    }
    let depth = 0;
    for (let i = 0; i < open.length; i++) depth += i32(open[i].instructions.length === 0);
    this.demand(block.loopDepth === depth, ProgramFault.WrongLoopDepth);
    this.demand(block.floatMode === program.floatMode, ProgramFault.WrongFloatMode);
    this.demand(
      block.is(BlockKind.TopLevel) === (open.length === 0 && !block.is(BlockKind.Invert)),
      ProgramFault.WrongShape,
    );
    this.demand(!block.is(BlockKind.Helper | BlockKind.Invert) || !block.isLogical, ProgramFault.WrongShape);
    if (block.is(BlockKind.Merge)) this.demand(block.logicalStart > block.phiCount, ProgramFault.WrongShape);
    if (!block.is(BlockKind.Branch | BlockKind.Invert)) return;
    let setsExec: bool = false;
    for (let i = 0; i < block.instructions.length; i++) setsExec = setsExec || block.instructions[i].writesExec;
    this.demand(setsExec && block.linearSuccessors.length === 2, ProgramFault.WrongShape);
    open.push(block);
  }

  private checkEmptyExit(header: Block): void {
    let discards: bool = false;
    let hasExit: bool = false;
    for (let id = header.id; id < this.block.id; id++) {
      const block = program.blocks[id];
      discards = discards || block.is(BlockKind.Discard);
      hasExit = hasExit || (block.is(BlockKind.ContinueOrBreak) && block.loopDepth === this.block.loopDepth + 1);
    }
    this.demand(
      hasExit || !discards || program.blocks[header.id].linearPredecessors.length === 1,
      ProgramFault.NoEmptyExit,
    );
  }

  private checkInstructions(isDefined: Vec<i32>): void {
    const instructions = this.block.instructions;
    this.demand(instructions.length > 0, ProgramFault.Misplaced);
    for (let at = 0; at < instructions.length; at++) {
      const instruction = instructions[at];
      const hasTest = instruction.opcode === Opcode.p_select_if || instruction.opcode === Opcode.p_branch_if;
      this.demand(isOpcode(hasTest ? instruction.immediate : instruction.opcode), ProgramFault.NoSuchOpcode);
      this.demand(instruction.isTerminator === (at === instructions.length - 1), ProgramFault.Misplaced);
      if (instruction.isTerminator)
        this.demand(this.block.linearSuccessors.length === successorsOf(instruction), ProgramFault.WrongShape);
      if (instruction.isPhi) this.checkPhi(instruction, at === 0 || instructions[at - 1].isPhi);
      else this.checkOperands(instruction, isDefined);
      for (let i = 0; i < instruction.definitionCount; i++) {
        const value = instruction.definition(i);
        this.demand(!value.isTemporary || !isDefined[value.id], ProgramFault.DefinedTwice);
        this.demand(!value.isVector || this.block.isLogical, ProgramFault.Misplaced);
        isDefined[value.id] = 1;
      }
    }
  }

  private checkPhi(phi: Instruction, isAtTop: bool): void {
    const result = phi.definition(0);
    this.demand(isAtTop && result.isVector === (phi.opcode === Opcode.p_phi), ProgramFault.WrongPhi);
    this.demand(phi.operandCount === this.block.predecessorsFor(result).length, ProgramFault.WrongPhi);
    for (let i = 0; i < phi.operandCount; i++) {
      const value = phi.operand(i);
      this.demand(
        !value.isTemporary || (value.bank === result.bank && value.size === result.size),
        ProgramFault.WrongPhi,
      );
    }
  }

  private checkOperands(instruction: Instruction, isDefined: Vec<i32>): void {
    let sources = 0;
    let literals = 0;
    for (let i = 0; i < instruction.operandCount; i++) {
      const value = instruction.operand(i);
      this.demand(!value.isTemporary || isDefined[value.id] !== 0, ProgramFault.NotDominated);
      this.demand(value.isUndefined || mayRead(instruction, i, value), ProgramFault.WrongBank);
      if (value.isVector || (value.isConstant && !value.isLiteral) || isRepeated(instruction, i)) continue;
      sources++;
      literals += i32(value.isConstant);
    }
    if (instruction.isVectorAlu) this.demand(sources <= program.chip.busWidth, ProgramFault.BusOverflow);
    if (instruction.format !== Format.Pseudo) this.demand(literals <= 1, ProgramFault.BusOverflow);
  }

  /** A value that is live where its graph starts has a path to it that misses its definition. */
  private checkDominance(): void {
    analyseLiveness();
    for (let b = 0; b < program.blocks.length; b++) {
      this.block = program.blocks[b];
      const live = liveIn(this.block);
      for (let i = 0; i < live.length; i++)
        this.demand(this.block.predecessorsFor(live[i]).length > 0, ProgramFault.NotDominated);
    }
  }
}
