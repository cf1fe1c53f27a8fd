// What `pressure` says of a shader before it shows the lines.
import type { Analysis, Occupancy } from '../../amd/analysis';
import { UNITS } from '../../amd/units';
import { counted } from '../../text/words';

/** These come first, since they usually cost more than a wave does. */
export function describeMemory({ statistics, occupancy: { toEndSpills } }: Analysis): string[] {
  const { spilled_vgprs: vgprs = 0, spilled_sgprs: sgprs = 0, scratch_size: scratch } = statistics;
  const spills = [
    vgprs > 0 && `${counted(vgprs, 'VGPR')} to scratch memory`,
    sgprs > 0 && `${counted(sgprs, 'SGPR')} to VGPRs`,
  ];
  const cause =
    vgprs > 0 ? '' : ', which holds what does not fit in registers, such as large arrays with variable indices';
  return [
    ...(vgprs + sgprs > 0 ? [`Spills ${spills.filter(Boolean).join(', and ')}.`] : []),
    ...(toEndSpills ? [`Save ${counted(toEndSpills, 'VGPR')} to spill none.`] : []),
    ...(scratch > 0 ? [`Each lane uses ${counted(scratch, 'byte')} of scratch memory${cause}.`] : []),
  ];
}

export function describeOccupancy({ statistics, occupancy }: Analysis): string[] {
  const { pre_sched_vgprs: vgprs, pre_sched_sgprs: sgprs, vgprs: allocated } = statistics;
  const { waves, maxWaves } = occupancy;
  return [
    `Needs ${counted(vgprs, 'VGPR')} and ${counted(sgprs, 'SGPR')} at once, and gets ${waves} of ${maxWaves} waves.`,
    ...describeLimit(occupancy, allocated),
  ];
}

function describeLimit({ limit, toSave, toFit }: Occupancy, allocated: number | undefined): string[] {
  if (!limit) return [];
  const advice =
    toSave === undefined
      ? `Saving ${UNITS[limit]}s gives no more waves.`
      : `Save ${counted(toSave, UNITS[limit])} for more waves.`;
  if (toFit)
    return [
      `The limit is VGPRs. ${advice}`,
      `With ${toFit} fewer the shader itself would allow more, but the driver's scheduler would spend them to hide latency.`,
    ];
  if (limit !== 'scheduler') return [`The limit is ${limit === 'lds' ? 'LDS' : `${UNITS[limit]}s`}. ${advice}`];
  const spent = allocated === undefined ? 'more VGPRs' : `up to ${allocated} VGPRs`;
  return [`The driver's scheduler, not the shader, sets that: it spends ${spent} to hide latency. ${advice}`];
}
