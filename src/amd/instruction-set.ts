// The instructions of each generation, as assembly/amd/shared/instructions.table has them.
import { Encoding } from '../../assembly/amd/shared/machine';
import { Format, formatOf, type Opcode } from '../../assembly/amd/shared/opcodes';
import { DUAL_NUMBERS, NAMES, NUMBERS, OPCODES, SIGNATURES } from '../../build/generated/amd-spellings';

export interface InstructionKind {
  opcode: Opcode;
  /** In LLVM, for this generation. */
  name: string;
  /** The letters of its signature. For memory, each is a count of words. */
  results: string[];
  operands: string[];
}

const SETS: Map<number, InstructionKind>[] = [];

/** By format plus number. What can be half of a `v_dual` is under that format too. */
export function instructionSet(encoding: Encoding): Map<number, InstructionKind> {
  const generation = encoding - Encoding.Gfx10;
  SETS[generation] ??= new Map(
    OPCODES.flatMap((opcode, row) => {
      const number = NUMBERS[generation][row];
      if (number < 0 || formatOf(opcode) === Format.Dual) return [];
      const name = NAMES.slice(0, generation + 1).reduce((older, names) => names[row] || older, '');
      const [results, operands] = SIGNATURES[row].split('=').map((letters) => letters.match(/16|./g) ?? []);
      const keys = [formatOf(opcode) + number, ...(DUAL_NUMBERS[row] < 0 ? [] : [Format.Dual + DUAL_NUMBERS[row]])];
      return keys.map((key) => [key, { opcode, name, results, operands }] as const);
    }),
  );
  return SETS[generation];
}

/** How many registers a letter of a signature stands for. */
export function sizeOf(letter: string, encoding: Encoding, waveSize: number): number {
  const maskSize = waveSize / 32;
  // A matrix has 256 elements. Before gfx12, every 16 lanes hold the whole of a factor, and a sum has a word each.
  const isSpread = encoding === Encoding.Gfx12;
  const sums = 8 / maskSize;
  const factor = isSpread ? sums / 2 : 8;
  const sizes = { q: 2, d: 2, m: maskSize, A: factor, B: factor / 2, C: sums, D: isSpread ? sums / 2 : sums };
  return sizes[letter as keyof typeof sizes] ?? (Number(letter) || 1);
}
