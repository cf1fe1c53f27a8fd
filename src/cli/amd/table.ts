// The table of `sinter stats`. Names come last, so that rows line up although each is printed as it arrives.
import type { Analysis, Occupancy } from '../../amd/analysis';
import { nameOf } from '../../report/format';
import { printable } from '../../text/printable';

const COLUMNS: [title: string, cell: (analysis: Analysis) => number | string | undefined][] = [
  ['VGPRs', ({ statistics }) => statistics.pre_sched_vgprs],
  ['SGPRs', ({ statistics }) => statistics.pre_sched_sgprs],
  ['Alloc', ({ statistics }) => statistics.vgprs],
  [
    'Spills',
    ({ statistics: { spilled_vgprs: vgprs, spilled_sgprs: sgprs = 0 } }) =>
      vgprs === undefined ? vgprs : vgprs + sgprs,
  ],
  ['LDS', ({ statistics }) => statistics.lds_size],
  ['Scratch', ({ statistics }) => statistics.scratch_size],
  ['Instrs', ({ statistics }) => statistics.instructions],
  ['Code', ({ statistics }) => statistics.code_size],
  ['Waves', ({ occupancy }) => `${occupancy.waves}/${occupancy.maxWaves}`],
];

const row = (cells: unknown[], limit: string, name: string): string =>
  `${cells.map((cell) => `${cell}`.padStart(7)).join(' ')}  ${limit.padEnd(22)}  ${name}\n`;

const columnsOf = (analysis: Analysis) => COLUMNS.filter(([, cell]) => cell(analysis) !== undefined);

export const tableHeading = (analysis: Analysis): string =>
  row(
    columnsOf(analysis).map(([title]) => title),
    'Limit',
    `Shader (${analysis.gpu}, wave${analysis.waveSize})`,
  );

export const tableRow = (file: string, analysis: Analysis): string =>
  row(
    columnsOf(analysis).map(([, cell]) => cell(analysis)),
    describeLimit(analysis.occupancy) ?? '-',
    printable(nameOf({ file, ...analysis })),
  );

const RESOURCES = { vgprs: 'VGPRs', sgprs: 'SGPRs', lds: 'LDS', scheduler: 'scheduler' };

export function describeLimit({ limit, toSave }: Occupancy): string | undefined {
  if (!limit) return undefined;
  return RESOURCES[limit] + (toSave === undefined ? '' : ` (save ${toSave}${limit === 'lds' ? ' B' : ''})`);
}
