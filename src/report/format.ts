// The stats file: one line of JSON for each entry point, in the RADV driver's terms.
import type { Analysis, Statistics } from '../amd/analysis';

/** Goes up when a field changes its meaning. A new field needs no new version. */
export const FORMAT_VERSION = 1;

export type Statistic = keyof Statistics;

/** Which way each statistic is better, in the order that a report lists them. */
export const BETTER: Record<Statistic, 'higher' | 'lower'> = {
  waves_per_simd: 'higher',
  pre_sched_vgprs: 'lower',
  pre_sched_sgprs: 'lower',
  vgprs: 'lower',
  sgprs: 'lower',
  spilled_vgprs: 'lower',
  spilled_sgprs: 'lower',
  lds_size: 'lower',
  scratch_size: 'lower',
  instructions: 'lower',
  code_size: 'lower',
  copies: 'lower',
  branches: 'lower',
  valu: 'lower',
  salu: 'lower',
  vopd: 'higher',
  vmem: 'lower',
  smem: 'lower',
  vmem_score: 'higher',
  smem_score: 'higher',
  vmem_clause: 'lower',
  smem_clause: 'lower',
  latency: 'lower',
  inverse_throughput: 'lower',
};

export const STATISTICS = Object.keys(BETTER) as Statistic[];

export interface StatsLine extends Partial<Statistics> {
  file: string;
  /** Absent where the whole file failed. */
  entry?: string;
  stage?: string;
  gpu: string;
  wave_size: number;
  workgroup_size?: number;
  limit?: string;
  to_save?: number;
  error?: string;
}

export const statsLineOf = (file: string, analysis: Analysis): StatsLine => ({
  file,
  entry: analysis.entry,
  stage: analysis.stage,
  gpu: analysis.gpu,
  wave_size: analysis.waveSize,
  workgroup_size: analysis.workgroupSize,
  ...analysis.statistics,
  limit: analysis.occupancy.limit,
  to_save: analysis.occupancy.toSave,
});

export const jsonOf = (line: StatsLine): string => `${JSON.stringify({ version: FORMAT_VERSION, ...line })}\n`;

/** What a shader was compiled for. Results are compared only within one target. */
export const targetOf = ({ gpu, wave_size }: StatsLine): string =>
  wave_size === 64 ? gpu : `${gpu}, wave${wave_size}`;

/** The same for the lines of one entry point. SPIR-V may use one name in several stages. */
export const keyOf = (line: StatsLine): string => JSON.stringify([targetOf(line), line.file, line.entry, line.stage]);

export const nameOf = ({ file, entry, stage }: Pick<StatsLine, 'file' | 'entry' | 'stage'>): string =>
  `${file}${entry === undefined ? '' : `:${entry}`}${stage === undefined ? '' : ` (${stage})`}`;
