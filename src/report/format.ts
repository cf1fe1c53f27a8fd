// The stats file: one line of JSON for each entry point, in the RADV driver's terms.
import type { Analysis, Statistics } from '../amd/analysis';

/** Goes up when a field changes its meaning. A new field needs no new version. */
export const FORMAT_VERSION = 1;

/** The driver whose steps the model takes. */
const MODELLED_DRIVER = 'Mesa 25.0';

export const modelOf = (sinterVersion: string): string => `Sinter ${sinterVersion}, following ${MODELLED_DRIVER}`;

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

/** These fall whenever there is less code to pair or to hide a load behind, so alone they do not make a shader worse. */
export const ADVISORY: readonly Statistic[] = ['vopd', 'vmem_score', 'smem_score'];

/** Which variant of its file a line is about. */
export interface Label {
  /** Its name in the project's config. */
  variant?: string;
  defines?: Record<string, string | number | boolean | null>;
  overrides?: Record<string, number | boolean>;
}

/** What all the lines of one variant of a file say. */
export interface Subject extends Label {
  file: string;
  /** In Sinter's lines, but for those of its first release. */
  model?: string;
  /** `false` where a browser's guards were left out. */
  robust?: boolean;
}

export interface StatsLine extends Subject, Partial<Statistics> {
  /** The driver's own lines have `driver` in its place. */
  version?: number;
  driver?: string;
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

export const statsLineOf = (subject: Subject, analysis: Analysis): StatsLine => ({
  ...subject,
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

/** In order of name, and with 4 the same as '4'. */
const settingsIn = (table: Label['defines'] = {}): string[] =>
  Object.keys(table)
    .sort()
    .map((name) => (table[name] === null ? `!${name}` : `${name}=${table[name]}`));

export const labelKeyOf = ({ variant, defines, overrides }: Label): string =>
  JSON.stringify([variant, settingsIn(defines), settingsIn(overrides)]);

/** The same for the lines of one entry point of one variant. SPIR-V may use one name in several stages. */
export const keyOf = (line: StatsLine): string =>
  JSON.stringify([targetOf(line), line.file, line.entry, line.stage]) + labelKeyOf(line);

/** Such as `[high: LIGHTS=8 radius=4]`, or nothing. */
export function labelTextOf({ variant, defines, overrides }: Label): string {
  const text = [variant, [...settingsIn(defines), ...settingsIn(overrides)].join(' ')].filter(Boolean).join(': ');
  return text && `[${text}]`;
}

export const nameOf = ({ file, entry, stage, ...label }: Subject & Pick<StatsLine, 'entry' | 'stage'>): string =>
  [entry === undefined ? file : `${file}:${entry}`, stage && `(${stage})`, labelTextOf(label)]
    .filter(Boolean)
    .join(' ');
