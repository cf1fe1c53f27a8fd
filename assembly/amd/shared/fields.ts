// The fields of instructions, where encodings.table places them, and the codes that they hold.
import { Field, HEADS, Layout, PLACES } from '../../../build/generated/amd-encodings';
import { Int } from '../../shared/types';
import { Encoding, Register } from './machine';
import { Format, Part } from './opcodes';

export { Field, Layout };

/** What a source field holds, other than a register. */
export const enum SourceCode {
  Zero = 128,
  /** The integers up to 64 come before it, and those from -1 down to -16 after. */
  LastPositive = 192,
  FirstFloat = 240,
  Sdwa = 249,
  Dpp = 250,
  Literal = 255,
}

/** The long encoding of the vector ALU numbers comparisons from 0, and the other short forms from these. */
export const enum LongNumber {
  Vop2 = 0x100,
  Vop1 = 0x180,
}

export const enum Code {
  /** As `Field.Scope`. */
  DeviceScope = 2,
  /** As the `Field.Base` of a scratch access that has no `Field.HasOffset`: there is no address in either bank. */
  NoAddress = 0x7f,
  // As `Field.Select0`. The bytes come first.
  SelectLow = 4,
  SelectWhole = 6,
}

/** As the source of `v_interp_mov_f32`. */
export const FIRST_VERTEX: Int = 2;

/** The words in each part of a ray's address: the node, the reach, the origin, the direction and its inverse. */
export const RAY_VECTORS: Int[] = [2, 1, 3, 3, 3];

/** The facts of a layout other than its fields. */
export const enum Head {
  Words,
  /** Which bits of the first word tell it from the others. */
  Mask,
  /** The bits that never change, in each of the first two words. */
  Bits,
  Count = 4,
}

/** By `Format`. */
const LAYOUTS: Layout[] = [
  Layout.Count,
  Layout.Sop1,
  Layout.Sop2,
  Layout.Sopk,
  Layout.Sopc,
  Layout.Sopp,
  Layout.Smem,
  Layout.Vop1,
  Layout.Vop2,
  Layout.Vopc,
  Layout.Vop3,
  Layout.Vop3p,
  Layout.Dual,
  Layout.Vinterp,
  Layout.Vintrp,
  Layout.Parameter,
  Layout.Ds,
  Layout.Mubuf,
  Layout.Scratch,
  Layout.Global,
  Layout.Mimg,
  Layout.Export,
];

export function layoutOf(format: Format): Layout {
  return LAYOUTS[format / Format.Sop1];
}

/** Names a layout of one generation, for the functions that follow. */
export function entryOf(encoding: Encoding, layout: Layout): Int {
  return (encoding - Encoding.Gfx10) * Layout.Count + layout;
}

export function headOf(entry: Int, head: Head): Int {
  return HEADS[entry * Head.Count + head];
}

function placeOf(entry: Int, field: Field): Int {
  return PLACES[entry * Field.Count + field];
}

/** In bits. It is 0 if the layout lacks the field. */
export function widthOf(entry: Int, field: Field): Int {
  return (placeOf(entry, field) >> 8) & 31;
}

/** Which word of the instruction has the field. */
export function wordOf(entry: Int, field: Field): Int {
  return (placeOf(entry, field) & 255) >> 5;
}

/** The bits of that word that give the field a value. */
export function packField(entry: Int, field: Field, value: Int): Int {
  const place = placeOf(entry, field);
  return ((value >> (place >> 13)) & ((1 << widthOf(entry, field)) - 1)) << (place & 31);
}

export function unpackField(entry: Int, field: Field, word: Int): Int {
  const place = placeOf(entry, field);
  return ((word >> (place & 31)) & ((1 << widthOf(entry, field)) - 1)) << (place >> 13);
}

/** From gfx11 on, `m0` and `null` have each other's numbers. This goes both ways. */
export function renumbered(encoding: Encoding, register: Register): Register {
  return encoding !== Encoding.Gfx10 && (register | 1) === Register.Null ? register ^ 1 : register;
}

/** What a `v_cmpx` adds to the number of its `v_cmp`. */
export function execComparisonBit(encoding: Encoding): Int {
  return encoding === Encoding.Gfx10 ? 0x10 : 0x80;
}

/** The value of `Field.Select0` that reads a part. */
export function selectorOf(part: Part): Code {
  const unsigned = part & ~Part.Signed;
  if (unsigned === Part.Whole) return Code.SelectWhole;
  return unsigned < Part.Byte0 ? Code.SelectLow + unsigned - Part.Low : unsigned - Part.Byte0;
}
