import type { Analysis, Demand, LiveValue, Pressure } from '../../amd/analysis';
import { Lines } from '../../text/lines';
import { printable } from '../../text/printable';
import { type Colors, PLAIN } from '../colors';
import { type FileLine, lineOf, type UserFiles } from './user-files';
import { describeMemory, describeOccupancy } from './verdict';

const BAR_WIDTH = 24;
/** Another file shows this many lines around each that has code, since a shader uses little of a library. */
const CONTEXT_LINES = 2;
const QUOTED_LENGTH = 80;

/** The live registers beside each line of each file, and then the calls that lead to the peak and what is live there. */
export function formatPressure(analysis: Analysis, files: UserFiles, colors: Colors = PLAIN): string {
  const { entry, stage, gpu, waveSize, pressure } = analysis;
  const verdict = [
    colors.bold(`${printable(entry)} (${stage}) on ${gpu}, wave${waveSize}`),
    ...describeMemory(analysis).map(colors.red),
    ...describeOccupancy(analysis),
  ];
  return [verdict, ...charts(pressure, files, colors), callStack(pressure, files), peakValues(pressure, files, colors)]
    .filter((rows) => rows.length > 0)
    .map((rows) => `${rows.map((row) => row.trimEnd()).join('\n')}\n`)
    .join('\n');
}

const columns = (...cells: (string | number)[]): string => cells.map((cell) => `${cell}`.padStart(5)).join(' ');

type Demands = Map<number, Demand>;

function demandsByFile({ files: analysed }: Pressure, files: UserFiles): Map<string | undefined, Demands> {
  const byFile = new Map<string | undefined, Demands>([[undefined, new Map()]]);
  for (const { file: own, lines } of analysed) {
    for (const { line: analysedLine, vgprs, sgprs } of lines) {
      const { file, line } = files.locate({ file: own, line: analysedLine });
      const demands: Demands = byFile.get(file) ?? new Map();
      const known = demands.get(line) ?? { vgprs, sgprs };
      demands.set(line, { vgprs: Math.max(vgprs, known.vgprs), sgprs: Math.max(sgprs, known.sgprs) });
      byFile.set(file, demands);
    }
  }
  return new Map([...byFile].filter(([, demands]) => demands.size > 0));
}

function charts(pressure: Pressure, files: UserFiles, colors: Colors): string[][] {
  const { peak } = pressure;
  const byFile = demandsByFile(pressure, files);
  if (byFile.size === 0) return [['The shader has no line information.']];
  const marked = peak.stack.map((frame) => files.locate(frame));
  return Array.from(byFile, ([file, demands], index) => {
    const row = (line: number): string => {
      const demand = demands.get(line);
      const share = Math.min(1, (demand?.vgprs ?? 0) / Math.max(1, peak.vgprs));
      const heat = share > 0.9 ? colors.red : share > 0.6 ? colors.yellow : colors.green;
      const bar = heat('█'.repeat(Math.ceil(share * BAR_WIDTH)).padEnd(BAR_WIDTH));
      const mark = marked.some((place) => place.file === file && place.line === line) ? '>' : '|';
      const text = printable(files.quote({ file, line }) ?? '');
      return `${columns(demand?.vgprs ?? '', demand?.sgprs ?? '')} ${bar} ${columns(line)} ${mark} ${text}`;
    };
    const title = file === undefined && byFile.size === 1 ? '' : colors.bold(printable(file ?? files.inputName));
    const text = files.textOf(file);
    const shown = linesShown(demands, text, index === 0 ? Number.POSITIVE_INFINITY : CONTEXT_LINES);
    const gap = `${' '.repeat(columns('', '').length + BAR_WIDTH + 2)}${columns('...')}`;
    return [
      `${columns('VGPRs', 'SGPRs')} ${' '.repeat(BAR_WIDTH)} ${columns('Line')}   ${title}`,
      ...shown.flatMap((line, i) => (text && line > shown[i - 1] + 1 ? [gap, row(line)] : row(line))),
    ];
  });
}

/** Those that have code and, of a known text, those within `reach` of one. */
function linesShown(demands: Demands, text: string | undefined, reach: number): number[] {
  const shown = new Set(demands.keys());
  const length = text === undefined ? 0 : new Lines(text).span(text.trimEnd().length, text.length).line;
  for (const line of reach > length ? [1] : demands.keys())
    for (let near = Math.max(1, line - reach); near <= Math.min(length, line + reach); near++) shown.add(near);
  return [...shown].sort((a, b) => a - b);
}

const spelled = ({ file, line }: FileLine, files: UserFiles): string =>
  line > 0 ? `${printable(file ?? files.inputName)}:${line}` : '';

const quoted = (place: FileLine, files: UserFiles): string => {
  const text = files.quote(place)?.trim() ?? '';
  return printable(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}...` : text);
};

/** Pads each column but the last to its longest cell. */
function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, i) => rows.reduce((most, row) => Math.max(most, row[i].length), 0));
  return rows.map((row) => row.map((cell, i) => (i < row.length - 1 ? cell.padEnd(widths[i]) : cell)).join('  '));
}

function callStack({ peak }: Pressure, files: UserFiles): string[] {
  if (peak.stack.length === 0) return [];
  const rows = peak.stack.map((frame, i) => {
    const place = files.locate(frame);
    const name = `  ${i === 0 ? 'in' : 'called by'} ${printable(frame.function) || '(unnamed)'}`;
    return [name, spelled(place, files), quoted(place, files)];
  });
  return ['The peak is', ...aligned(rows)];
}

function peakValues({ peak }: Pressure, files: UserFiles, colors: Colors): string[] {
  const rowOf = (value: LiveValue): string[] => {
    const place = files.locate(lineOf(value));
    const name = `${printable(value.name) || '(unnamed)'}${value.function ? ` in ${printable(value.function)}` : ''}`;
    // Its line is all that tells what a value with no name is.
    const hint = value.name ? '' : quoted(place, files);
    return [columns(value.vgprs, value.sgprs), name, spelled(place, files), hint && colors.dim(hint)];
  };
  return [
    `Live at the peak: ${peak.vgprs} VGPRs, ${peak.sgprs} SGPRs`,
    ...aligned([[columns('VGPRs', 'SGPRs'), 'Value', 'Defined at', ''], ...peak.values.map(rowOf)]),
  ];
}
