// The machine's instructions, which instructions.table declares, and what their modifiers and immediates mean.
import { Format, Opcode } from '../../../build/generated/amd-opcodes';
import { Int } from '../../shared/types';

export { Format, Opcode };

export const CLUSTER_SHIFT: Int = 16;

export function formatOf(opcode: Opcode): Format {
  return opcode & Format.Mask;
}

export function isBranch(opcode: Opcode): boolean {
  return opcode >= Opcode.s_branch && opcode <= Opcode.s_cbranch_execnz;
}

/** The buffer or scratch access of that many words, given the one of one word. They go by 1, 2, 4 and 3. */
export function forWords(ofOneWord: Opcode, words: Int): Opcode {
  return ofOneWord + (words === 3 ? 3 : words >> 1);
}

export const enum Modifier {
  None = 0,
  /** Shifted left by the index of the operand, as is `Absolute`. */
  Negate = 1 << 0,
  Absolute = 1 << 3,
  Clamp = 1 << 6,
  Times2 = 1 << 7,
  Times4 = 2 << 7,
  Half = 3 << 7,
  Scale = Half,
  Dpp = 1 << 9,
  /** What the address of a buffer access is. */
  OffsetInVgpr = 1 << 10,
  IndexInVgpr = 1 << 11,
  /** `glc`: a load that skips the nearest cache, or an atomic that returns the old value. */
  Coherent = 1 << 12,
  Unnormalized = 1 << 13,
  Done = 1 << 14,
  ValidMask = 1 << 15,
  /** Reads memory that nothing writes, so it may cross stores and barriers. */
  ReadOnly = 1 << 16,
  /**
   * Leaves out the helper lanes of whole-quad mode. It has one more operand, the mask of real lanes, and one more
   * definition, in which `exec` is kept meanwhile.
   */
  Exact = 1 << 17,
  /** An export of two operands, each a pair of 16-bit values. Later generations need not be told. */
  Compressed = 1 << 18,
  // On a `p_branch_if` that skips an arm if no lane takes it: that is rare, or it never happens.
  RarelySkips = 1 << 19,
  NeverSkips = 1 << 20,
  /** `tfe`: a lookup gives one more word, for residency. Its data is what the registers of its result start as. */
  Sparse = 1 << 21,
}

/**
 * What an instruction reads of an operand. A value of 8 or 16 bits is in the low bits of its register, and the rest
 * is undefined. `High` on the data of a store of 8 or 16 bits takes them from the upper half.
 */
export const enum Part {
  /** For `v_fma_mix` an f32, and for `v_pk` the pair, where a `HalfConstant` is in both halves. */
  Whole,
  // For `v_fma_mix` an f16, and for `v_pk` that half in both.
  Low,
  High,
  Byte0,
  Byte1,
  Byte2,
  Byte3,
  /** For `v_pk`, the pair turned round. */
  Swapped,
  /** Added to a half or a byte, extends its sign. */
  Signed = 8,
}

/** The immediate of an instruction with `Modifier.Dpp`. Below 0x100, two bits for each lane of a quad name its source. */
export const enum Dpp {
  FirstOfQuad = 0,
  Identity = 0xe4,
  SwapNeighbours = 0xb1,
  SwapPairs = 0x4e,
  // Plus the distance. A lane with no source in its row of 16 is left as it is.
  RowShiftLeft = 0x100,
  RowShiftRight = 0x110,
  RowRotateRight = 0x120,
  RowMirror = 0x140,
  RowHalfMirror = 0x141,
  /** Plus the lane of its row that every lane reads. */
  RowShare = 0x150,
  /** Plus the bits in which a lane differs from its source. */
  RowXor = 0x160,
  Pattern = 0x1ff,
  /** From here up, a bit for each row that is left as it is. */
  SkippedRowsShift = 12,
}

export const enum Fence {
  Lds = 1 << 0,
  /** Buffers and images. */
  Memory = 1 << 1,
  /** Waits for the other waves of the workgroup. */
  Execution = 1 << 2,
  /** Orders memory for other workgroups too. */
  Device = 1 << 3,
}

/** The immediate of `s_sendmsg`. */
export const enum Message {
  ReleaseVgprs = 3,
  AllocateOutputs = 9,
}

/** In the immediate of `lds_param_load`, above the attribute. */
export const enum ParameterWait {
  /** From here up, four bits: how many vector instructions may still be running as it writes. */
  VectorResultsShift = 8,
  /** It waits until memory instructions have read their VGPRs. */
  MemorySources = 1 << 12,
}

export const enum ImageShape {
  D1,
  D2,
  D3,
  Cube,
  D1Array,
  D2Array,
  D2Multisampled,
  D2MultisampledArray,
}

export const enum ExportTarget {
  Colour0 = 0,
  Depth = 8,
  Null = 9,
  Position0 = 12,
  Primitive = 20,
  Parameter0 = 32,
}
