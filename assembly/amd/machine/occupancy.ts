// How many waves fit one SIMD, and how many registers each may then have.
// The figures are those of Mesa 22.3 (aco_ir.cpp, ac_gpu_info.c), and tests hold them to what its driver reports.
import { Stage } from '../../shared/attributes';
import { Gpu } from '../shared/machine';
import { program } from './program';

const SIMDS_SHARING_LDS: i32 = 4;
const MAX_WORKGROUP_LDS: i32 = 64 << 10;
/** A fragment shader's attribute waits in LDS as three vertices of four words. */
const LDS_BYTES_PER_ATTRIBUTE: i32 = 48;
// Only GFX9 can run out of SGPRs.
const RAVEN_SGPRS: i32 = 800;
const RAVEN_SGPR_GRANULE: i32 = 16;
const VCC_SGPRS: i32 = 2;

function byGpu(raven: i32, navi21: i32, gfx1100: i32): i32 {
  return program.gpu === Gpu.Raven ? raven : program.gpu === Gpu.Navi21 ? navi21 : gfx1100;
}

/** How many SGPRs and literals one vector instruction can read. */
export function busWidth(): i32 {
  return byGpu(1, 2, 2);
}

export function maxWaves(): i32 {
  return byGpu(10, 16, 16);
}

/** A wave of 32 has VGPRs of half the width, so twice as many. */
export function physicalVgprs(): i32 {
  return byGpu(256, 512, 768) * (64 / program.waveSize);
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
  if (program.gpu !== Gpu.Raven) return maxWaves();
  return clampWaves(RAVEN_SGPRS / roundUp(sgprs + VCC_SGPRS, RAVEN_SGPR_GRANULE));
}

function clampWaves(waves: i32): i32 {
  return max(1, min(waves, maxWaves()));
}

function wavesPerWorkgroup(): i32 {
  return divideUp(program.workgroupSize, program.waveSize);
}

export function ldsGranule(): i32 {
  return byGpu(512, 1024, 1024);
}

function ldsBytes(): i32 {
  return byGpu(64, 128, 128) << 10;
}

/** As the driver reports it, which overlooks that a workgroup has to fit whole. */
export function wavesForLds(bytes: i32): i32 {
  if (program.stage !== Stage.Compute || bytes === 0) return maxWaves();
  if (bytes > MAX_WORKGROUP_LDS) return 0;
  const perWave = max(roundUp(bytes, ldsGranule()) / wavesPerWorkgroup(), 1);
  return clampWaves(divideUp(ldsBytes() / SIMDS_SHARING_LDS, perWave));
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
  if (bytes > 0) workgroups = min(workgroups, ldsBytes() / bytes);
  if (wavesPerWorkgroup() > 1) workgroups = min(workgroups, byGpu(16, 32, 32));
  return max(divideUp(workgroups * wavesPerWorkgroup(), SIMDS_SHARING_LDS), minWaves());
}

/** The waves that the program's present demand allows. */
export function plannedWaves(): i32 {
  return inWholeWorkgroups(min(wavesForVgprs(program.vgprs), wavesForSgprs(program.sgprs)));
}

export function vgprBudget(waves: i32): i32 {
  return min((physicalVgprs() / waves / vgprGranule()) * vgprGranule(), program.vgprLimit);
}

/** VCC comes on top, which leaves the allocator room for alignment. */
export function sgprBudget(waves: i32): i32 {
  if (program.gpu !== Gpu.Raven) return program.sgprLimit;
  return min((RAVEN_SGPRS / waves / RAVEN_SGPR_GRANULE) * RAVEN_SGPR_GRANULE - VCC_SGPRS, program.sgprLimit);
}
