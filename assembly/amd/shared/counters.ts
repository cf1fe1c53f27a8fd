// The counters of the accesses that a wave has in flight, and the instructions that wait for them.
import { Int } from '../../shared/types';
import { entryOf, Field, Layout, unpackField } from './fields';
import { Encoding } from './machine';
import { Opcode } from './opcodes';

export const enum Counter {
  /** Exports, and loads of parameters. */
  Exports,
  /** Counts scalar loads too, before gfx12. */
  Lds,
  /** Counts samples and rays too, before gfx12. */
  Loads,
  Stores,
  Samples,
  Rays,
  ScalarLoads,
  Count,
}

export const NO_WAIT: Int = 63;

/** By counter, the instruction of gfx12 that waits for it alone. */
export const SINGLE_WAITS: Opcode[] = [
  Opcode.s_wait_expcnt,
  Opcode.s_wait_dscnt,
  Opcode.s_wait_loadcnt,
  Opcode.s_wait_storecnt,
  Opcode.s_wait_samplecnt,
  Opcode.s_wait_bvhcnt,
  Opcode.s_wait_kmcnt,
];

/** A wait for this many is none. */
export function topOf(counter: Counter): Int {
  if (counter === Counter.Exports || counter === Counter.Rays) return 7;
  return counter === Counter.ScalarLoads ? 31 : NO_WAIT;
}

/** Whether an instruction does nothing but wait for counters. */
export function isWait(opcode: Opcode): boolean {
  if (opcode === Opcode.s_waitcnt || opcode === Opcode.s_waitcnt_vscnt) return true;
  return opcode >= Opcode.s_wait_loadcnt && opcode <= Opcode.s_wait_storecnt_dscnt;
}

/** How many accesses an instruction lets stay in flight, or `NO_WAIT`. */
export function countAwaited(encoding: Encoding, opcode: Opcode, immediate: Int, counter: Counter): Int {
  const waits = entryOf(encoding, Layout.Waits);
  let count = NO_WAIT;
  if (opcode === SINGLE_WAITS[counter]) count = immediate;
  else if (opcode === Opcode.s_waitcnt_vscnt) count = counter === Counter.Stores ? immediate : NO_WAIT;
  else if (opcode === Opcode.v_interp_p10_f32 || opcode === Opcode.v_interp_p2_f32_inreg) {
    if (counter === Counter.Exports) count = immediate;
  } else if (opcode === Opcode.s_waitcnt || (opcode | 1) === Opcode.s_wait_storecnt_dscnt) {
    if (counter === Counter.Lds) count = unpackField(waits, Field.Lds, immediate);
    else if (counter === (opcode === Opcode.s_wait_storecnt_dscnt ? Counter.Stores : Counter.Loads))
      count = unpackField(waits, Field.Loads, immediate) | unpackField(waits, Field.MoreLoads, immediate);
    else if (counter === Counter.Exports && opcode === Opcode.s_waitcnt)
      count = unpackField(waits, Field.Exports, immediate);
  }
  return count < topOf(counter) ? count : NO_WAIT;
}
