// The table of `sinter stats`. Names come last, so that rows line up although each is printed as it arrives.
import type { Analysis, Occupancy } from '../../amd/analysis';
import { nameOf, type Subject } from '../../report/format';
import { printable } from '../../text/printable';

const COLUMNS: [title: string, cell: (analysis: Analysis) => number | string | undefined][] = [
  [
    'Spills',
    ({ statistics: { spilled_vgprs: vgprs, spilled_sgprs: sgprs = 0 } }) =>
      vgprs === undefined ? vgprs : vgprs + sgprs,
  ],
  ['Scratch', ({ statistics }) => statistics.scratch_size],
  ['VGPRs', ({ statistics }) => statistics.pre_sched_vgprs],
  ['SGPRs', ({ statistics }) => statistics.pre_sched_sgprs],
  ['Alloc', ({ statistics }) => statistics.vgprs],
  ['LDS', ({ statistics }) => statistics.lds_size],
  ['Instrs', ({ statistics }) => statistics.instructions],
  ['Code', ({ statistics }) => statistics.code_size],
  ['Lanes', ({ waveSize }) => waveSize],
  ['Waves', ({ occupancy }) => `${occupancy.waves}/${occupancy.maxWaves}`],
];

const row = (cells: unknown[], limit: string, name: string): string =>
  `${cells.map((cell) => `${cell}`.padStart(7)).join(' ')}  ${limit.padEnd(22)}  ${name}\n`;

const columnsOf = (analysis: Analysis) => COLUMNS.filter(([, cell]) => cell(analysis) !== undefined);

export const tableHeading = (analysis: Analysis): string =>
  row(
    columnsOf(analysis).map(([title]) => title),
    'Limit',
    `Shader (${analysis.gpu})`,
  );

export const tableRow = (subject: Subject, analysis: Analysis): string =>
  row(
    columnsOf(analysis).map(([, cell]) => cell(analysis)),
    describeLimit(analysis.occupancy) ?? '-',
    printable(nameOf({ ...subject, entry: analysis.entry, stage: analysis.stage })),
  );

const RESOURCES = { vgprs: 'VGPRs', sgprs: 'SGPRs', lds: 'LDS', scheduler: 'scheduler' };

export const SCHEDULER_FOOTNOTE =
  "where the limit is 'scheduler', the shader's own registers would allow more waves, but the driver spends more to hide latency";

function describeLimit({ limit, toSave }: Occupancy): string | undefined {
  if (!limit) return undefined;
  return RESOURCES[limit] + (toSave === undefined ? '' : ` (save ${toSave}${limit === 'lds' ? ' B' : ''})`);
}
