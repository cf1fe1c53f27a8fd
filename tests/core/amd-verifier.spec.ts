// Breaks each rule of a machine program in turn.
import { Instruction } from '../../assembly/amd/machine/instructions';
import { Block, program, startProgram, temporary } from '../../assembly/amd/machine/program';
import { constant, Value } from '../../assembly/amd/machine/values';
import { verifyProgram } from '../../assembly/amd/machine/verify';
import { ProgramFault } from '../../assembly/amd/shared/faults';
import { Bank, BlockKind, FloatMode, Gpu } from '../../assembly/amd/shared/machine';
import { Opcode } from '../../assembly/amd/shared/opcodes';

function append(block: Block, opcode: Opcode, result: Value | null = null, a: Value | null = null): Instruction {
  const instruction = Instruction.create(opcode, result ? 1 : 0, a ? 1 : 0);
  if (result) instruction.setDefinition(0, result);
  if (a) instruction.setOperand(0, a);
  block.instructions.insert(max(block.instructions.length - 1, 0), instruction);
  return instruction;
}

function link(from: i32, to: i32): void {
  program.blocks[from].addLinearEdge(program.blocks[to]);
  program.blocks[from].addLogicalEdge(program.blocks[to]);
}

/** A uniform `if` in blocks 0 to 3. */
function diamond(): void {
  startProgram(Gpu.Raven, 64);
  for (let i = 0; i < 4; i++) {
    const block = program.insertBlock(Block.create(BlockKind.TopLevel));
    append(block, i === 0 ? Opcode.p_branch_if : i === 3 ? Opcode.s_endpgm : Opcode.p_branch);
  }
  link(0, 1);
  link(0, 2);
  link(1, 3);
  link(2, 3);
}

function defined(block: i32, bank: Bank): Value {
  return append(program.blocks[block], Opcode.p_copy, temporary(bank), constant(0)).definition(0);
}

function expectFault(fault: ProgramFault): void {
  expect<i32>(verifyProgram() & 0xff).toBe(fault);
}

describe('the verifier of machine programs', () => {
  beforeEach(diamond);

  it('passes a sound one', () => {
    append(program.blocks[3], Opcode.v_mov_b32, temporary(Bank.Vector), defined(0, Bank.Scalar));
    expectFault(ProgramFault.None);
  });

  it('finds an edge that one end lacks', () => {
    program.blocks[1].logicalSuccessors.pop();
    expectFault(ProgramFault.EdgesDisagree);
  });

  it('finds a critical edge', () => {
    program.blocks[0].addLogicalEdge(program.blocks[3]);
    expectFault(ProgramFault.CriticalEdge);
  });

  it('finds an edge back to what is no header', () => {
    program.blocks[3].addLogicalEdge(program.blocks[0]);
    expectFault(ProgramFault.BackwardEdge);
  });

  it('finds a wrong loop depth', () => {
    program.blocks[2].loopDepth = 1;
    expectFault(ProgramFault.WrongLoopDepth);
  });

  it('finds a wrong float mode', () => {
    program.blocks[2].floatMode = FloatMode.FlushDenormals;
    expectFault(ProgramFault.WrongFloatMode);
  });

  it('finds a divergent branch that leaves exec alone', () => {
    program.blocks[0].kind |= BlockKind.Branch;
    expectFault(ProgramFault.WrongShape);
  });

  it('finds a terminator in the middle', () => {
    append(program.blocks[1], Opcode.p_branch);
    expectFault(ProgramFault.Misplaced);
  });

  it('finds a phi that lacks an operand', () => {
    append(program.blocks[3], Opcode.p_phi, temporary(Bank.Vector), constant(0));
    expectFault(ProgramFault.WrongPhi);
  });

  it('finds a second definition', () => {
    append(program.blocks[2], Opcode.p_copy, defined(1, Bank.Scalar), constant(1));
    expectFault(ProgramFault.DefinedTwice);
  });

  it('finds a use that its definition does not dominate', () => {
    append(program.blocks[3], Opcode.v_mov_b32, temporary(Bank.Vector), defined(1, Bank.Vector));
    expectFault(ProgramFault.NotDominated);
  });

  it('finds a scalar instruction that reads a VGPR', () => {
    append(program.blocks[3], Opcode.s_mov_b32, temporary(Bank.Scalar), defined(0, Bank.Vector));
    expectFault(ProgramFault.WrongBank);
  });

  it('finds more SGPRs than the bus carries', () => {
    const sum = Instruction.create(Opcode.v_add_f32, 1, 2);
    sum.setDefinition(0, temporary(Bank.Vector));
    for (let i = 0; i < 2; i++) sum.setOperand(i, defined(0, Bank.Scalar));
    program.blocks[3].instructions.insert(0, sum);
    expectFault(ProgramFault.BusOverflow);
  });
});
