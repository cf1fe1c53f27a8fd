// How many waves fit one SIMD, and how many registers each may then have.
import { Stage } from '../../shared/attributes';
import { program } from './program';

const SIMDS_SHARING_LDS: i32 = 4;
export const MAX_WORKGROUP_LDS: i32 = 64 << 10;
/** A fragment shader's attribute waits in LDS as three vertices of four words. */
const LDS_BYTES_PER_ATTRIBUTE: i32 = 48;
// Where SGPRs can run out, a wave takes them in steps, and with those of VCC and XNACK on top.
const SGPR_GRANULE: i32 = 16;
const EXTRA_SGPRS: i32 = 4;

export function maxWaves(): i32 {
  return program.chip.maxWaves;
}

/** A wave of 32 has VGPRs of half the width, so twice as many. */
export function physicalVgprs(): i32 {
  return program.chip.vgprs * (64 / program.waveSize);
}

export function vgprGranule(): i32 {
  return physicalVgprs() >> 6;
}

export function roundUp(count: i32, granule: i32): i32 {
  return divideUp(count, granule) * granule;
}

function divideUp(count: i32, divisor: i32): i32 {
  return (count + divisor - 1) / divisor;
}

export function wavesForVgprs(vgprs: i32): i32 {
  return clampWaves(physicalVgprs() / roundUp(max(vgprs, 1), vgprGranule()));
}

function wavesForSgprs(sgprs: i32): i32 {
  if (program.chip.sgprs === 0) return maxWaves();
  return clampWaves(program.chip.sgprs / roundUp(sgprs + EXTRA_SGPRS, SGPR_GRANULE));
}

function clampWaves(waves: i32): i32 {
  return max(1, min(waves, maxWaves()));
}

function wavesPerWorkgroup(): i32 {
  return divideUp(program.workgroupSize, program.waveSize);
}

export function ldsGranule(): i32 {
  return program.chip.ldsGranule;
}

/** As the driver reports it, which overlooks that a workgroup has to fit whole. */
export function wavesForLds(bytes: i32): i32 {
  if (program.stage !== Stage.Compute || bytes === 0) return maxWaves();
  if (bytes > MAX_WORKGROUP_LDS) return 0;
  const perWave = max(roundUp(bytes, ldsGranule()) / wavesPerWorkgroup(), 1);
  return clampWaves(divideUp(program.chip.ldsBytes / SIMDS_SHARING_LDS, perWave));
}

export function wavesFor(vgprs: i32, sgprs: i32): i32 {
  return min(min(wavesForVgprs(vgprs), wavesForSgprs(sgprs)), wavesForLds(program.ldsBytes));
}

/** The fewest that let a workgroup run at all. */
export function minWaves(): i32 {
  return divideUp(wavesPerWorkgroup(), SIMDS_SHARING_LDS);
}

/** At most `waves`, in whole workgroups whose LDS fits. This is what register budgets are planned for. */
export function inWholeWorkgroups(waves: i32): i32 {
  let workgroups = (waves * SIMDS_SHARING_LDS) / wavesPerWorkgroup();
  const bytes = roundUp(program.ldsBytes + program.attributeCount * LDS_BYTES_PER_ATTRIBUTE, ldsGranule());
  if (bytes > 0) workgroups = min(workgroups, program.chip.ldsBytes / bytes);
  if (wavesPerWorkgroup() > 1) workgroups = min(workgroups, program.chip.maxWorkgroups);
  return max(divideUp(workgroups * wavesPerWorkgroup(), SIMDS_SHARING_LDS), minWaves());
}

/** The waves that a demand allows. */
export function plannedWaves(vgprs: i32, sgprs: i32): i32 {
  return inWholeWorkgroups(min(wavesForVgprs(vgprs), wavesForSgprs(sgprs)));
}

/** As they are reported once allocation has spread a demand over all the VGPRs of its plan. */
export function wavesForPlan(vgprs: i32, sgprs: i32): i32 {
  return wavesFor(vgprBudget(plannedWaves(vgprs, sgprs)), sgprs);
}

export function vgprBudget(waves: i32): i32 {
  return min((physicalVgprs() / waves / vgprGranule()) * vgprGranule(), program.vgprLimit);
}

/** VCC comes on top, which leaves the allocator room for alignment. */
export function sgprBudget(waves: i32): i32 {
  if (program.chip.sgprs === 0) return program.sgprLimit;
  return min((program.chip.sgprs / waves / SGPR_GRANULE) * SGPR_GRANULE - EXTRA_SGPRS, program.sgprLimit);
}
