// Dual issue. In a wave of 32, two simple vector instructions run as one if their registers are in different banks.
// Blocks are read backwards, through a window, and each instruction looks for a partner for the one that follows it.
import { make, Vec } from '../machine/arena';
import { Instruction } from '../machine/instructions';
import { Block, program } from '../machine/program';
import { dualNumberOf, roleOf } from '../machine/traits';
import { constant, Value } from '../machine/values';
import { Format, Modifier, Opcode } from '../shared/opcodes';
import { Role } from '../shared/traits';
import { reads, resized } from './effects';
import { Habit, hasHabit } from './generations';
import { isLong, mirrored, reversed, swapFirstTwo } from './short-forms';
import { SLOTS, Window } from './window';

/** Those with higher numbers can only be the second half. */
const FIRST_HALF_NUMBERS: i32 = 16;
export const SECOND_OPCODE_SHIFT: i32 = 16;

/** An instruction as half of a `v_dual`. */
@unmanaged
class Half {
  instruction!: Instruction;
  /** For each of the three ports that read VGPRs, four bits: one for each bank. */
  banks!: i32;
  literal!: Value | null;
  /** The same with its sources on each other's ports. */
  turned!: Half | null;

  get isOdd(): bool {
    return (this.instruction.definition(0).register & 1) !== 0;
  }
}

/** Each half may read one SGPR or literal. */
function plainHalf(instruction: Instruction): Half | null {
  const half = make<Half>();
  let scalars = 0;
  half.instruction = instruction;
  for (let i = 0; i < instruction.operandCount; i++) {
    const value = instruction.operand(i);
    if (value.isLiteral || roleOf(instruction.opcode, i) === Role.Literal) half.literal = value;
    else if (value.register >= 0 && !value.isVector) scalars++;
    else if (!value.isConstant) half.banks |= 1 << (4 * i + (value.register & (i < 2 ? 3 : 1)));
  }
  return scalars + i32(half.literal !== null) > 1 ? null : half;
}

function halfOf(instruction: Instruction): Half | null {
  if (instruction.format !== Format.Vop1 && instruction.format !== Format.Vop2) return null;
  if (instruction.has(Modifier.Dpp) || isLong(instruction)) return null;
  if (instruction.opcode === Opcode.v_bfrev_b32 && instruction.operand(0).isConstant) {
    instruction = resized(instruction, 1, 1);
    instruction.opcode = Opcode.v_mov_b32;
    instruction.setOperand(0, constant(reversed(instruction.operand(0).bits)));
  }
  const opcode = instruction.opcode;
  const half = dualNumberOf(opcode) >= 0 ? plainHalf(instruction) : null;
  if (!half || instruction.operand(0).register < 0 || !instruction.operand(0).isVector) return half;
  const isMove = opcode === Opcode.v_mov_b32;
  const turned = resized(instruction, 1, instruction.operandCount + i32(isMove));
  // A move has only the first port, but a sum with zero has the second.
  if (isMove) turned.setOperand(1, constant(0));
  const isProduct = opcode === Opcode.v_fmac_f32 || opcode === Opcode.v_fmaak_f32;
  turned.opcode = isMove ? Opcode.v_add_nc_u32 : isProduct ? opcode : mirrored(opcode);
  swapFirstTwo(turned);
  if (turned.opcode >= 0) half.turned = plainHalf(turned);
  return half;
}

function mayLead(first: Half, second: Half): bool {
  if (dualNumberOf(first.instruction.opcode) >= FIRST_HALF_NUMBERS) return false;
  return !hasHabit(Habit.OrderedHalves) || !reads(second.instruction, first.instruction.definition(0));
}

function joinAsTheyAre(earlier: Half | null, later: Half | null): Instruction | null {
  if (!earlier || !later || (earlier.banks & later.banks) !== 0) return null;
  const laterLeads = mayLead(later, earlier);
  if (!laterLeads && !mayLead(earlier, later)) return null;
  const first = (laterLeads ? later : earlier).instruction;
  const second = (laterLeads ? earlier : later).instruction;
  const dual = resized(first, 2, first.operandCount + second.operandCount);
  dual.opcode = Opcode.v_dual;
  dual.immediate = first.opcode | (second.opcode << SECOND_OPCODE_SHIFT);
  dual.setDefinition(1, second.definition(0));
  for (let i = 0; i < second.operandCount; i++) dual.setOperand(first.operandCount + i, second.operand(i));
  return dual;
}

function join(earlier: Half | null, later: Half | null): Instruction | null {
  if (!earlier || !later || earlier.isOdd === later.isOdd) return null;
  if (reads(later.instruction, earlier.instruction.definition(0))) return null;
  const a = earlier.literal;
  const b = later.literal;
  if (a && b && a.bits !== b.bits) return null;
  let dual = joinAsTheyAre(earlier, later);
  if (dual || (earlier.banks & later.banks) === 0) return dual;
  dual = joinAsTheyAre(earlier, later.turned);
  return dual ? dual : joinAsTheyAre(earlier.turned, later);
}

export function pairInstructions(): void {
  const pairing = make<Pairing>();
  pairing.window = Window.create(false);
  pairing.halves = Vec.zeros<Half | null>(SLOTS);
  pairing.places = Vec.zeros<i32>(SLOTS);
  for (let b = 0; b < program.blocks.length; b++) pairing.pair(program.blocks[b]);
}

@unmanaged
class Pairing {
  window!: Window;
  // By slot.
  halves!: Vec<Half | null>;
  places!: Vec<i32>;

  pair(block: Block): void {
    const code = block.instructions;
    let unread = code.length;
    let first = code.length;
    for (let slot = 0; slot < SLOTS && unread > 0; slot++) this.enter(slot, code, --unread);
    for (let single: Half | null = null; this.window.filled !== 0; ) {
      const slot = this.choose(single);
      const dual = join(this.halves[slot], single);
      if (dual) code[first] = dual;
      else code[--first] = this.window.instructions[slot];
      single = dual ? null : this.halves[slot];
      this.window.leave(slot);
      if (unread > 0) this.enter(slot, code, --unread);
    }
    const paired = make<Vec<Instruction>>();
    for (let at = first; at < code.length; at++) paired.push(code[at]);
    block.instructions = paired;
  }

  private enter(slot: i32, code: Vec<Instruction>, at: i32): void {
    this.window.enter(slot, code[at]);
    this.halves[slot] = halfOf(code[at]);
    this.places[slot] = at;
  }

  /**
   * Best is a partner for `single`. Then comes what could never be one, since the others may yet find theirs, and then
   * one of whichever parity there are more of. Otherwise the order stays.
   */
  private choose(single: Half | null): i32 {
    const window = this.window;
    const open = window.queue.length > 0 ? window.prerequisites[window.queue[0]] : window.filled;
    if (open === 0) return window.queue[0];
    let oddSurplus = 0;
    for (let rest = open; rest !== 0; rest &= rest - 1) {
      const half = this.halves[ctz(rest)];
      if (half) oddSurplus += half.isOdd ? 1 : -1;
    }
    let best = -1;
    let bestMerit = -1;
    for (let rest = open; rest !== 0; rest &= rest - 1) {
      const slot = ctz(rest);
      if (window.prerequisites[slot] !== 0) continue;
      const half = this.halves[slot];
      const merit = !half ? 2 : join(half, single) ? 3 : i32(half.isOdd ? oddSurplus > 0 : oddSurplus < 0);
      if (merit < bestMerit || (merit === bestMerit && this.places[slot] < this.places[best])) continue;
      best = slot;
      bestMerit = merit;
    }
    return best;
  }
}
