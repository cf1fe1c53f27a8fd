// What `analyze` tells of an entry point.

export const GPUS = ['raven', 'navi21', 'gfx1100', 'gfx1200'] as const;
export type Gpu = (typeof GPUS)[number];

/** Named as the RADV driver's statistics are. The optional ones need final code, which only `navi21` gets. */
export interface Statistics {
  /** The most registers that are live at once, before scheduling. */
  pre_sched_vgprs: number;
  pre_sched_sgprs: number;
  waves_per_simd: number;
  /** In bytes, as are the other sizes. */
  lds_size: number;
  /** For each lane. */
  scratch_size: number;
  /** Of the final code where there is any, or else as selected. */
  instructions: number;
  /** As allocated, rounded up to the granule. */
  vgprs?: number;
  sgprs?: number;
  spilled_vgprs?: number;
  spilled_sgprs?: number;
  code_size?: number;
  copies?: number;
  branches?: number;
  vmem_clause?: number;
  smem_clause?: number;
  /** Counts of instructions: of the two ALUs, of pairs that issue as one, and of vector and scalar memory. */
  valu?: number;
  salu?: number;
  vopd?: number;
  vmem?: number;
  smem?: number;
  /** Ten times a mean of the instructions between a load and its wait. More is better. */
  vmem_score?: number;
  smem_score?: number;
  /** Estimates in cycles, with guessed loop counts. */
  latency?: number;
  inverse_throughput?: number;
}

export interface Occupancy {
  /** Waves that fit one SIMD. It is 0 if a workgroup asks for more LDS than the GPU gives one. */
  waves: number;
  maxWaves: number;
  /** What keeps `waves` below `maxWaves`. `scheduler` means that it spent registers to hide latency. */
  limit?: 'vgprs' | 'sgprs' | 'lds' | 'scheduler';
  /** How many registers, or bytes of LDS, to save for one more wave. */
  toSave?: number;
  /** The fewer VGPRs that would do instead, if the scheduler did not spend them again. */
  toFit?: number;
  /** How many VGPRs to save so that none is spilled. */
  toEndSpills?: number;
}

export interface Demand {
  vgprs: number;
  sgprs: number;
}

export interface Placed {
  /** In the source, counted from 1, or 0 for none. Included code has that of its `#include`, and SPIR-V that of `OpLine`. */
  line: number;
  /** Where it was written, if that is an included file or one that SPIR-V names. */
  origin?: { file: string; line: number };
}

/** One of the source's values, with the registers of those of its parts that are live. */
export interface LiveValue extends Demand, Placed {
  /** Empty if the source gives it no name. */
  name: string;
  /** The function that defines it, unless that is the entry point. */
  function?: string;
}

/** A place in a function. */
export interface Frame {
  /** Empty if SPIR-V gives it no name. */
  function: string;
  /** Absent for the source itself. */
  file?: string;
  /** In that file. */
  line: number;
}

export interface FilePressure {
  /** Absent for the source itself. */
  file?: string;
  /** Present if SPIR-V holds it. */
  text?: string;
  /** The greatest demand at each line of this file, or in the functions that the line calls, in order of line. */
  lines: (Demand & { line: number })[];
}

export interface Pressure {
  /** The greatest demand at each line that has code, in order of line. */
  lines: (Demand & { line: number })[];
  /** Each file that has code. That of the entry point is first. */
  files: FilePressure[];
  /** Where the most VGPRs are live: the values that are live there, largest first, and the calls, innermost first. */
  peak: Demand & Placed & { values: LiveValue[]; stack: Frame[] };
}

/** A block of the program. Blocks are named by their indices. */
export interface Block extends Demand {
  /** Such as `branch`, `invert`, `merge` and `loop-header`. */
  kinds: string[];
  loopDepth: number;
  instructions: number;
  /** Where a lane goes next, as the source has it. */
  logicalSuccessors: number[];
  /** Where the wave goes next. */
  linearSuccessors: number[];
}

/** A label or an instruction, in LLVM's syntax. */
export interface AssemblyLine extends Placed {
  text: string;
  /** Its encoding, which for a label is empty. */
  words: number[];
}

export interface Analysis {
  entry: string;
  stage: 'vertex' | 'fragment' | 'compute';
  gpu: Gpu;
  waveSize: 32 | 64;
  /** Invocations in a workgroup, for a compute shader. */
  workgroupSize?: number;
  statistics: Statistics;
  occupancy: Occupancy;
  pressure: Pressure;
  /** Present with `graph: true`. */
  blocks?: Block[];
  /** Present with `assembly: true`, for `navi21`. */
  assembly?: AssemblyLine[];
}
