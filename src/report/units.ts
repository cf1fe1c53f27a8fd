// Who made a line, and which of two lines' figures mean the same.
import type { Statistic, StatsLine } from './format';

const FIRST_MODEL = 'Sinter 0.1.0, following Mesa 22.3';

const isDrivers = ({ driver, model }: StatsLine): boolean => driver !== undefined && model === undefined;

export function makerOf(line: StatsLine): string {
  if (isDrivers(line)) return `the driver, ${line.driver}`;
  return line.model ?? (line.version === undefined ? 'an unnamed tool' : FIRST_MODEL);
}

/** The driver counts scratch for a whole wave. */
export const scratchPerLane = (line: StatsLine): number | undefined =>
  line.scratch_size !== undefined && isDrivers(line) ? line.scratch_size / line.wave_size : line.scratch_size;

const mesaOf = (line: StatsLine): number => Number(/Mesa (\d+)/.exec(makerOf(line))?.[1] ?? Number.NaN);

/** In bytes for a wave: `scratch_alloc_granule` in Mesa's aco_ir.cpp, which for Mesa 22 was 1,024 on every GPU. */
const scratchGranuleOf = (drivers: StatsLine): number =>
  /^gfx1[12]/.test(drivers.gpu) && mesaOf(drivers) > 22 ? 256 : 1024;

/** Mesa 22 took the live registers after spilling. */
const countsAfterSpilling = (line: StatsLine): boolean => mesaOf(line) <= 22;

export interface Pair {
  old: StatsLine;
  current: StatsLine;
  /** What a report has to say about how they were made. */
  notes: string[];
}

/** Two lines about one shader, in the same units, and without the figures that have no common unit. */
export function inCommonUnits(before: StatsLine, after: StatsLine): Pair {
  const pair: Pair = { old: { ...before }, current: { ...after }, notes: [] };
  const { old, current, notes } = pair;
  const both = [old, current];
  const differIn = (trait: (line: StatsLine) => unknown) => trait(before) !== trait(after);
  const leaveOut = (statistic: Statistic, reason: string): void => {
    if (!both.every((line) => statistic in line)) return;
    for (const line of both) delete line[statistic];
    notes.push(`${statistic} is not compared where ${reason}.`);
  };

  if (differIn(makerOf))
    notes.push(
      `Before is from ${makerOf(old)}, and after from ${makerOf(current)}. A change may be theirs, and not the shader's.`,
    );
  if (differIn(({ robust }) => robust === false))
    notes.push(`The guards that a browser adds are left out only ${old.robust === false ? 'before' : 'after'}.`);
  if (differIn(isDrivers) && both.some((line) => line.scratch_size) && both.every((line) => 'scratch_size' in line)) {
    const step = scratchGranuleOf(isDrivers(old) ? old : current) / old.wave_size;
    for (const line of both) line.scratch_size = Math.ceil((scratchPerLane(line) as number) / step) * step;
    notes.push(
      `The driver counts scratch_size for a wave. Here it is for a lane, and rounded up to ${step} bytes on both sides.`,
    );
  }
  if (differIn((line) => 'code_size' in line)) leaveOut('instructions', 'only one side has final code');
  for (const bank of ['vgprs', 'sgprs'] as const)
    if (differIn(countsAfterSpilling) && both.some((line) => line[`spilled_${bank}`]))
      leaveOut(`pre_sched_${bank}`, 'a shader spills, since one side counts before spilling and the other after');
  return pair;
}
