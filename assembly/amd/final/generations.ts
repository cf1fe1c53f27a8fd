// What final code has to know of a generation, beyond the instructions that it has and how it encodes them.
import { program } from '../machine/program';
import { Encoding } from '../shared/machine';

export const enum Habit {
  /** One shift of 64 bits is the quickest copy of two VGPRs. */
  WideCopies = 1 << 0,
  /** A load leaves alone the lanes that were not active, so those may use its registers meanwhile. */
  LanewiseLoads = 1 << 1,
  /** Loads of one kind write their registers in order. */
  OrderedLoads = 1 << 2,
  /** A coherent store has to say so. */
  MarkedStores = 1 << 3,
  /** A fragment shader can export to no target. */
  NullExports = 1 << 4,
  /** The short form of an instruction on 16 bits names half registers, and so only the first 128 VGPRs. */
  HalfRegisters = 1 << 5,
  /** There are two vector ALUs. */
  DualIssue = 1 << 6,
  /** The first half of a `v_dual` must not write what the second reads. */
  OrderedHalves = 1 << 7,
  /** A clause may be of stores, but has at most 32 instructions. */
  TypedClauses = 1 << 8,
  /** A wave can give back its VGPRs before its stores are done. */
  EarlyRelease = 1 << 9,
  /** Samples, rays and scalar loads have counters of their own. */
  SplitCounters = 1 << 10,
  // The hardware does not see every dependence. hazards.ts says which it misses.
  ForwardingHazards = 1 << 11,
  SgprHazards = 1 << 12,
  /** Both vector ALUs interpolate. */
  DualInterpolation = 1 << 13,
}

const GFX10: Habit =
  Habit.WideCopies | Habit.LanewiseLoads | Habit.OrderedLoads | Habit.MarkedStores | Habit.NullExports;
const SINCE_GFX11: Habit = Habit.HalfRegisters | Habit.DualIssue | Habit.TypedClauses | Habit.EarlyRelease;
const GFX11: Habit = SINCE_GFX11 | Habit.OrderedLoads | Habit.ForwardingHazards;
const GFX12: Habit =
  SINCE_GFX11 |
  Habit.MarkedStores |
  Habit.OrderedHalves |
  Habit.SplitCounters |
  Habit.SgprHazards |
  Habit.DualInterpolation;

/** Whether the GPU has any of them. */
export function hasHabit(habits: Habit): bool {
  const encoding = program.chip.encoding;
  return ((encoding === Encoding.Gfx10 ? GFX10 : encoding === Encoding.Gfx11 ? GFX11 : GFX12) & habits) !== 0;
}

export function pairsInstructions(): bool {
  return hasHabit(Habit.DualIssue) && program.waveSize === 32;
}
