// What instructions.table says of each opcode.
import {
  DUAL_NUMBERS,
  FORMAT_STARTS,
  NUMBERS,
  ROLES,
  ROW_COUNT,
  ROWS,
  TIMINGS,
  TRAITS,
} from '../../../build/generated/amd-columns';
import { Encoding } from '../shared/machine';
import { Format, Opcode } from '../shared/opcodes';
import { Role, Timing, Trait } from '../shared/traits';
import { program } from './program';

const RESULT: i32 = 3;

/** Where the format of an opcode starts among the rows. */
function startOf(opcode: Opcode): i32 {
  return load<i16>(FORMAT_STARTS + 2 * (<u32>opcode / Format.Sop1));
}

function rowOf(opcode: Opcode): i32 {
  return load<i16>(ROWS + 2 * (startOf(opcode) + (opcode & ~Format.Mask)));
}

/** Whether the table has a number that was reckoned from another opcode. */
export function isOpcode(opcode: Opcode): bool {
  const isInFormat =
    <u32>opcode <= <u32>Opcode.exp && startOf(opcode) + (opcode & ~Format.Mask) < startOf(opcode + Format.Sop1);
  return isInFormat && rowOf(opcode) >= 0;
}

/** Within its format, or -1 if the GPU lacks it. */
export function numberOf(opcode: Opcode): i32 {
  return load<i16>(NUMBERS + 2 * ((program.chip.encoding - Encoding.Gfx10) * ROW_COUNT + rowOf(opcode)));
}

/** For a GPU that gets final code. */
export function isEncodable(opcode: Opcode): bool {
  return numberOf(opcode) >= 0;
}

/** As half of a `v_dual`, or -1 if it cannot be one. */
export function dualNumberOf(opcode: Opcode): i32 {
  return load<i8>(DUAL_NUMBERS + rowOf(opcode));
}

export function timingOf(opcode: Opcode): Timing {
  return load<u8>(TIMINGS + rowOf(opcode));
}

/** Whether it has any of them. */
export function hasTrait(opcode: Opcode, traits: Trait): bool {
  return (load<u8>(TRAITS + rowOf(opcode)) & traits) !== 0;
}

function roleAt(opcode: Opcode, index: i32): Role {
  return (<i32>load<u16>(ROLES + 2 * rowOf(opcode)) >> (4 * index)) & 15;
}

/** Of an operand of either ALU. */
export function roleOf(opcode: Opcode, operand: i32): Role {
  return operand < RESULT ? roleAt(opcode, operand) : Role.None;
}

export function resultRoleOf(opcode: Opcode): Role {
  return roleAt(opcode, RESULT);
}

export function isSixteenBits(role: Role): bool {
  return role === Role.Half || role === Role.Short;
}
