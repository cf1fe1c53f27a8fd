// Lowers the tests of `p_select_if` and `p_branch_if`. A test is left out where SCC has its answer already.
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, formatOf, Opcode } from '../shared/opcodes';
import { emit, output } from './emit';

/** How many instructions back an answer is looked for. */
const REACH: i32 = 16;

export function overlaps(a: Value, b: Value): bool {
  return a.register >= 0 && b.register >= 0 && a.register < b.register + b.size && b.register < a.register + a.size;
}

export function savesExec(opcode: Opcode): bool {
  const isWide = opcode === Opcode.s_and_saveexec_b64 || opcode === Opcode.s_or_saveexec_b64;
  return isWide || opcode === Opcode.s_and_saveexec_b32 || opcode === Opcode.s_or_saveexec_b32;
}

function writes(instruction: Instruction, value: Value): bool {
  for (let i = 0; i < instruction.definitionCount; i++) if (overlaps(instruction.definition(i), value)) return true;
  return value.register === Register.Exec && savesExec(instruction.opcode);
}

export function isSelect(opcode: Opcode): bool {
  return opcode === Opcode.s_cselect_b32 || opcode === Opcode.s_cselect_b64;
}

/** Errs towards yes. */
export function maySetScc(opcode: Opcode): bool {
  if (opcode === Opcode.s_mov_b32 || opcode === Opcode.s_mov_b64 || opcode === Opcode.s_movk_i32) return false;
  return formatOf(opcode) >= Format.Sop1 && formatOf(opcode) <= Format.Sopc && !isSelect(opcode);
}

function isZero(value: Value): bool {
  return value.isConstant && value.bits === 0;
}

function isSame(a: Value, b: Value): bool {
  return a.isConstant ? b.isConstant && a.bits === b.bits : a.register === b.register && a.size === b.size;
}

/** Whether SCC says, after the instruction, that the value is not zero. */
function leavesNonzeroTest(instruction: Instruction, value: Value): bool {
  const opcode = instruction.opcode;
  if (instruction.definitionCount === 0 || !isSame(instruction.definition(0), value)) return false;
  if (isSelect(opcode)) {
    return instruction.operand(0).isConstant && !isZero(instruction.operand(0)) && isZero(instruction.operand(1));
  }
  const isField = opcode === Opcode.s_bfe_u32 || opcode === Opcode.s_bfe_i32;
  return isField || (opcode >= Opcode.s_and_b32 && opcode <= Opcode.s_ashr_i32);
}

/** Whether VCC is the result of a comparison under the present `exec`, and so has no bits outside it. */
function isVccWithinExec(vcc: Value, exec: Value): bool {
  for (let at = output.length - 1; at >= max(0, output.length - REACH) && !writes(output[at], exec); at--) {
    if (writes(output[at], vcc)) return output[at].format === Format.Vopc && isSame(output[at].definition(0), vcc);
  }
  return false;
}

/** The other branch on the same condition. */
export function inverse(branch: Opcode): Opcode {
  return branch ^ 1;
}

/** Gives the branch that is taken if the test passes. It is one on SCC unless `mayTestMasks`. */
export function lowerTest(test: Opcode, a: Value, b: Value, mayTestMasks: bool): Opcode {
  const isEquality = test === Opcode.s_cmp_eq_u32 || test === Opcode.s_cmp_eq_i32 || test === Opcode.s_cmp_eq_u64;
  const isInequality = test === Opcode.s_cmp_lg_u32 || test === Opcode.s_cmp_lg_i32 || test === Opcode.s_cmp_lg_u64;
  const isWithZero = (isEquality || isInequality) && isZero(b);
  if (mayTestMasks && a.size === program.maskSize) {
    if (isWithZero && a.register === Register.Exec)
      return isEquality ? Opcode.s_cbranch_execz : Opcode.s_cbranch_execnz;
    const isActiveVcc = a.register === Register.Exec && b.register === Register.Vcc;
    if (test === program.forMasks(Opcode.s_and_b32) && isActiveVcc && isVccWithinExec(b, a))
      return Opcode.s_cbranch_vccnz;
  }
  for (let at = output.length - 1; at >= max(0, output.length - REACH); at--) {
    const earlier = output[at];
    if (isWithZero && leavesNonzeroTest(earlier, a)) return isEquality ? Opcode.s_cbranch_scc0 : Opcode.s_cbranch_scc1;
    if (writes(earlier, a) || writes(earlier, b)) break;
    if (earlier.opcode === test && isSame(earlier.operand(0), a) && isSame(earlier.operand(1), b))
      return Opcode.s_cbranch_scc1;
    if (maySetScc(earlier.opcode)) break;
  }
  emit(test, formatOf(test) === Format.Sopc ? null : fixed(Register.Null, a.size), a, b);
  return Opcode.s_cbranch_scc1;
}
