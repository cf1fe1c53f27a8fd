// Lowers the tests of `p_select_if` and `p_branch_if`. A test is left out where SCC has its answer already.
import { Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { program } from '../machine/program';
import { hasTrait } from '../machine/traits';
import { fixed, Value } from '../machine/values';
import { Register } from '../shared/machine';
import { Format, formatOf, Opcode } from '../shared/opcodes';
import { Trait } from '../shared/traits';
import { setsScc, writes } from './effects';
import { Rewriter } from './rewriter';

/** How many instructions back an answer is looked for. */
const REACH: i32 = 32;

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
  if (opcode !== Opcode.s_cselect_b32 && opcode !== Opcode.s_cselect_b64) return hasTrait(opcode, Trait.TestsResult);
  return instruction.operand(0).isConstant && !isZero(instruction.operand(0)) && isZero(instruction.operand(1));
}

/** Whether VCC is the result of a comparison under the present `exec`, and so has no bits outside it. */
function isVccWithinExec(code: Vec<Instruction>, vcc: Value, exec: Value): bool {
  for (let at = code.length - 1; at >= max(0, code.length - REACH) && !writes(code[at], exec); at--) {
    if (writes(code[at], vcc)) return code[at].format === Format.Vopc && isSame(code[at].definition(0), vcc);
  }
  return false;
}

/** The other branch on the same condition. */
export function inverse(branch: Opcode): Opcode {
  return branch ^ 1;
}

/** Gives the branch that is taken if the test passes. It is one on SCC unless `mayTestMasks`. */
export function lowerTest(out: Rewriter, test: Opcode, a: Value, b: Value, mayTestMasks: bool): Opcode {
  const code = out.output;
  const isEquality = test === Opcode.s_cmp_eq_u32 || test === Opcode.s_cmp_eq_i32 || test === Opcode.s_cmp_eq_u64;
  const isInequality = test === Opcode.s_cmp_lg_u32 || test === Opcode.s_cmp_lg_i32 || test === Opcode.s_cmp_lg_u64;
  const isWithZero = (isEquality || isInequality) && isZero(b);
  if (mayTestMasks && a.size === program.maskSize) {
    if (isWithZero && a.register === Register.Exec)
      return isEquality ? Opcode.s_cbranch_execz : Opcode.s_cbranch_execnz;
    const isActiveVcc = a.register === Register.Exec && b.register === Register.Vcc;
    if (test === program.forMasks(Opcode.s_and_b32) && isActiveVcc && isVccWithinExec(code, b, a))
      return Opcode.s_cbranch_vccnz;
  }
  for (let at = code.length - 1; at >= max(0, code.length - REACH); at--) {
    const earlier = code[at];
    if (isWithZero && leavesNonzeroTest(earlier, a)) return isEquality ? Opcode.s_cbranch_scc0 : Opcode.s_cbranch_scc1;
    if (writes(earlier, a) || writes(earlier, b)) break;
    if (earlier.opcode === test && isSame(earlier.operand(0), a) && isSame(earlier.operand(1), b))
      return Opcode.s_cbranch_scc1;
    if (setsScc(earlier.opcode)) break;
  }
  out.emit(test, formatOf(test) === Format.Sopc ? null : fixed(Register.Null, a.size), a, b);
  return Opcode.s_cbranch_scc1;
}
