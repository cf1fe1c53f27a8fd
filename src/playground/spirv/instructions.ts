import { HEADER_WORDS } from '../../../assembly/shared/spirv-tables';

export interface Instruction {
  /** The offset of its first word. */
  at: number;
  opcode: number;
  /** With the first. */
  words: Uint32Array;
}

/** Up to the first whose length does not fit. */
export function instructionsIn(module: Uint32Array): Instruction[] {
  const instructions: Instruction[] = [];
  for (let at = HEADER_WORDS, end = 0; at < module.length; at = end) {
    end = at + (module[at] >>> 16);
    if (end === at || end > module.length) break;
    instructions.push({ at, opcode: module[at] & 0xffff, words: module.subarray(at, end) });
  }
  return instructions;
}
