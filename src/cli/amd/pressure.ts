import type { Analysis, Demand, Pressure } from '../../amd/analysis';
import { Lines } from '../../text/lines';
import { printable } from '../../text/printable';
import { type Colors, PLAIN } from '../colors';
import { describeLimit } from './table';

const BAR_WIDTH = 24;

/** The source with the live registers beside each line, and what is live at the peak. SPIR-V has no `source`. */
export function formatPressure(analysis: Analysis, source: string | undefined, colors: Colors = PLAIN): string {
  const { entry, stage, gpu, waveSize, statistics, occupancy, pressure } = analysis;
  const limit = describeLimit(occupancy);
  const title =
    `${printable(entry)} (${stage}) on ${gpu}, wave${waveSize}: ` +
    `${statistics.pre_sched_vgprs} VGPRs, ${statistics.pre_sched_sgprs} SGPRs, ` +
    `${occupancy.waves} of ${occupancy.maxWaves} waves${limit ? `, limited by ${limit}` : ''}`;
  const sections = [[colors.bold(title)], chart(pressure, source, colors), peakValues(pressure)];
  return sections.map((rows) => `${rows.map((row) => row.trimEnd()).join('\n')}\n`).join('\n');
}

const columns = (...cells: (string | number)[]): string => cells.map((cell) => `${cell}`.padStart(5)).join(' ');

function chart({ lines, peak }: Pressure, source: string | undefined, colors: Colors): string[] {
  const demands = new Map<number, Demand>(lines.filter(({ line }) => line > 0).map((demand) => [demand.line, demand]));
  if (demands.size === 0) return ['The shader has no line information.'];
  const row = (line: number, text: string): string => {
    const demand = demands.get(line);
    const share = (demand?.vgprs ?? 0) / Math.max(1, peak.vgprs);
    const heat = share > 0.9 ? colors.red : share > 0.6 ? colors.yellow : colors.green;
    const bar = heat('█'.repeat(Math.ceil(share * BAR_WIDTH)).padEnd(BAR_WIDTH));
    return `${columns(demand?.vgprs ?? '', demand?.sgprs ?? '')} ${bar} ${columns(line)} ${line === peak.line ? '>' : '|'} ${text}`;
  };
  const heading = `${columns('VGPRs', 'SGPRs')} ${' '.repeat(BAR_WIDTH)} ${columns('Line')}`;
  if (source === undefined) return [heading, ...[...demands.keys()].map((line) => row(line, ''))];
  const text = new Lines(source);
  const { line: length } = text.span(source.trimEnd().length, source.length);
  return [heading, ...Array.from({ length }, (_, index) => row(index + 1, printable(text.text(index + 1))))];
}

function peakValues({ peak }: Pressure): string[] {
  const place = peak.line > 0 ? `, on line ${peak.line}` : '';
  return [
    `Live at the peak${place}: ${peak.vgprs} VGPRs, ${peak.sgprs} SGPRs`,
    `${columns('VGPRs', 'SGPRs', 'Line')}  Value`,
    ...peak.values.map(
      ({ vgprs, sgprs, line, name }) => `${columns(vgprs, sgprs, line || '-')}  ${printable(name) || '(unnamed)'}`,
    ),
  ];
}
