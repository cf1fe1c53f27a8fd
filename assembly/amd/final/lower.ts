// Replaces the pseudo-instructions, but for barriers, which wait counts still need to see.
import { Instruction } from '../machine/instructions';
import { Block, exec, program } from '../machine/program';
import { constant, fixed, undefinedValue, Value } from '../machine/values';
import { Argument, BlockKind, Register } from '../shared/machine';
import { ExportTarget, Modifier, Opcode } from '../shared/opcodes';
import { removeIdleTests, simplifyBranches } from './branches';
import { lowerCollective } from './collectives';
import { lowerCopy, startCopies } from './copies';
import { appendTo, blame, emit, emitBlank, output, rewrite } from './emit';
import { removeDeadExecWrites } from './exec-writes';
import { shorten } from './short-forms';
import { inverse, lowerTest } from './tests';

/** `s_setreg`'s name for all 32 bits of the low half. The high half follows. */
const FLAT_SCRATCH: i32 = (31 << 11) | 20;

/** The moves and swaps that copies have become. */
export let copyCount = 0;
let blockCount = 0;
let exitsEarly = false;

export function lower(): void {
  removeIdleTests();
  removeDeadExecWrites();
  startCopies();
  copyCount = 0;
  blockCount = program.blocks.length;
  exitsEarly = false;
  for (let b = 0; b < blockCount; b++) {
    const block = program.blocks[b];
    const old = rewrite(block);
    for (let at = 0; at < old.length; at++) lowerInstruction(old[at], block);
    for (let at = 0; at < output.length; at++) shorten(output[at]);
  }
  if (exitsEarly) addEarlyExit();
  simplifyBranches();
}

function lowerInstruction(instruction: Instruction, block: Block): void {
  blame(instruction);
  switch (instruction.opcode) {
    case Opcode.p_start:
      if (program.scratchBytes > 0) setUpScratch(instruction);
      break;
    case Opcode.p_copy:
    case Opcode.p_create_vector:
    case Opcode.p_split_vector:
      copyCount -= output.length;
      lowerCopy(instruction);
      copyCount += output.length;
      break;
    case Opcode.p_select_if:
      lowerSelect(instruction);
      break;
    case Opcode.p_branch_if: {
      const ifPassed = lowerTest(instruction.immediate, instruction.operand(0), instruction.operand(1), true);
      emit(ifPassed).immediate = block.linearSuccessors[0].id;
      emit(Opcode.s_branch).immediate = block.linearSuccessors[1].id;
      break;
    }
    case Opcode.p_branch:
      emit(Opcode.s_branch).immediate = block.linearSuccessors[0].id;
      break;
    case Opcode.p_exit_if_none: {
      const none = constant(0, program.maskSize);
      emit(inverse(lowerTest(program.forMasks(Opcode.s_cmp_lg_u32), instruction.operand(0), none, true))).immediate =
        blockCount;
      exitsEarly = true;
      break;
    }
    case Opcode.p_spill:
    case Opcode.p_reload:
      lowerSpill(instruction);
      break;
    default:
      if (instruction.isCollective) lowerCollective(instruction);
      else if (instruction.has(Modifier.Exact)) lowerExact(instruction);
      else output.push(instruction);
  }
}

function argument(start: Instruction, kind: Argument): Value {
  let index = 0;
  while (program.arguments[index].kind !== kind) index++;
  return start.definition(index);
}

function setUpScratch(start: Instruction): void {
  const low = fixed(argument(start, Argument.ScratchBase).register);
  const high = fixed(low.register + 1);
  emit(Opcode.s_add_u32, low, low, argument(start, Argument.ScratchOffset));
  emit(Opcode.s_addc_u32, high, high, constant(0));
  emit(Opcode.s_setreg_b32, null, low, constant(FLAT_SCRATCH));
  emit(Opcode.s_setreg_b32, null, high, constant(FLAT_SCRATCH + 1));
}

function lowerSelect(select: Instruction): void {
  const isInverted = lowerTest(select.immediate, select.operand(0), select.operand(1), false) === Opcode.s_cbranch_scc0;
  const result = select.definition(0);
  const opcode = result.size === 1 ? Opcode.s_cselect_b32 : Opcode.s_cselect_b64;
  emit(opcode, result, select.operand(2 + i32(isInverted)), select.operand(3 - i32(isInverted)));
}

function lowerSpill(instruction: Instruction): void {
  const isReload = instruction.opcode === Opcode.p_reload;
  const value = isReload ? instruction.definition(0) : instruction.operand(0);
  for (let word = 0; word < value.size; word++) {
    const slot = instruction.immediate + word;
    const lanes = fixed(Register.Vgpr0 + program.vgprs - program.wholeWaveVgprs + slot / program.waveSize);
    const lane = constant(slot % program.waveSize);
    if (isReload) emit(Opcode.v_readlane_b32, fixed(value.register + word), lanes, lane);
    else emit(Opcode.v_writelane_b32, lanes, fixed(value.register + word), lane);
  }
}

function lowerExact(instruction: Instruction): void {
  const saved = instruction.definition(instruction.definitionCount - 1);
  emit(program.forMasks(Opcode.s_and_saveexec_b32), saved, instruction.operand(instruction.operandCount - 1));
  const plain = emitBlank(instruction.opcode, instruction.definitionCount - 1, instruction.operandCount - 1);
  plain.immediate = instruction.immediate;
  plain.modifiers = instruction.modifiers & ~Modifier.Exact;
  for (let i = 0; i < plain.definitionCount; i++) plain.setDefinition(i, instruction.definition(i));
  for (let i = 0; i < plain.operandCount; i++) plain.setOperand(i, instruction.operand(i));
  emit(program.forMasks(Opcode.s_mov_b32), exec(), saved);
}

/** A fragment shader has to export something, even with no lanes. */
function addEarlyExit(): void {
  appendTo(program.insertBlock(Block.create(BlockKind.Helper)));
  emit(program.forMasks(Opcode.s_mov_b32), exec(), constant(0, program.maskSize));
  const nothing = emitBlank(Opcode.exp, 0, 4);
  nothing.immediate = ExportTarget.Null;
  nothing.modifiers = Modifier.Done | Modifier.ValidMask;
  for (let i = 0; i < 4; i++) nothing.setOperand(i, undefinedValue());
  emit(Opcode.s_endpgm);
}
