// Which instruction reaches LDS.
import { Opcode } from '../shared/opcodes';

export function ldsOpcode(bytes: i32, isPair: bool, stores: bool): Opcode {
  if (isPair && bytes === 8) return stores ? Opcode.ds_write2_b32 : Opcode.ds_read2_b32;
  if (isPair) return stores ? Opcode.ds_write2_b64 : Opcode.ds_read2_b64;
  switch (bytes) {
    case 1:
      return stores ? Opcode.ds_write_b8 : Opcode.ds_read_u8;
    case 2:
      return stores ? Opcode.ds_write_b16 : Opcode.ds_read_u16;
    case 4:
      return stores ? Opcode.ds_write_b32 : Opcode.ds_read_b32;
    case 8:
      return stores ? Opcode.ds_write_b64 : Opcode.ds_read_b64;
    case 12:
      return stores ? Opcode.ds_write_b96 : Opcode.ds_read_b96;
  }
  return stores ? Opcode.ds_write_b128 : Opcode.ds_read_b128;
}

/** For the one that does the same to a buffer. An exchange always has a result. */
export function ldsAtomicOpcode(ofBuffer: Opcode, hasResult: bool): Opcode {
  if (ofBuffer === Opcode.buffer_atomic_swap) return Opcode.ds_wrxchg_rtn_b32;
  if (ofBuffer === Opcode.buffer_atomic_cmpswap) return Opcode.ds_cmpst_rtn_b32;
  if (ofBuffer === Opcode.buffer_atomic_add_f32) return hasResult ? Opcode.ds_add_rtn_f32 : Opcode.ds_add_f32;
  return withoutResult(ofBuffer) + (hasResult ? Opcode.ds_add_rtn_u32 - Opcode.ds_add_u32 : 0);
}

function withoutResult(ofBuffer: Opcode): Opcode {
  switch (ofBuffer) {
    case Opcode.buffer_atomic_add:
      return Opcode.ds_add_u32;
    case Opcode.buffer_atomic_sub:
      return Opcode.ds_sub_u32;
    case Opcode.buffer_atomic_smin:
      return Opcode.ds_min_i32;
    case Opcode.buffer_atomic_smax:
      return Opcode.ds_max_i32;
    case Opcode.buffer_atomic_umin:
      return Opcode.ds_min_u32;
    case Opcode.buffer_atomic_umax:
      return Opcode.ds_max_u32;
    case Opcode.buffer_atomic_and:
      return Opcode.ds_and_b32;
    case Opcode.buffer_atomic_or:
      return Opcode.ds_or_b32;
  }
  return Opcode.ds_xor_b32;
}
