// What the Worker makes of a state.
import type { Analysis } from '../amd/analysis';
import type { Diagnostic, Reflection } from '../entries';

/** A range of a listing, and the source line that it came from. */
export interface Origin {
  from: number;
  to: number;
  line: number;
}

export interface Listing {
  text: string;
  origins: Origin[];
}

export interface Size {
  bytes: number;
  gzipped: number;
}

export interface Output extends Listing {
  code: string | Uint32Array;
  /** For a download. */
  fileName: string;
  reflection: Reflection;
  before: Size;
  after: Size;
  milliseconds: number;
  /** The one that was picked, where the target holds only one. */
  soleEntryPoint?: string;
}

export interface DiffLine {
  change: 'same' | 'added' | 'removed';
  text: string;
}

export interface PassStep {
  name: string;
  lines: DiffLine[];
}

/** A pane's content, or why there is none. */
export type Outcome<Value> = { value: Value; reason?: undefined } | { value?: undefined; reason: string };

export interface Report {
  /** The text that the diagnostics point into, which for SPIR-V is its disassembly. */
  source: string;
  diagnostics: Diagnostic[];
  /** Of the source, before any option applies. Absent if it has errors. */
  declared?: Reflection;
  /** The overrides that a pane is waiting for. */
  wanted?: string[];
  output: Outcome<Output>;
  analysis: Outcome<Analysis>;
  /** These two are present only while their tabs are open. */
  passes?: Outcome<PassStep[]>;
  assembly?: Outcome<Listing>;
  /** The source has errors, and whatever results there are come from an earlier one. */
  isStale?: boolean;
}

export function failedReport(source: string, reason: string, diagnostics: Diagnostic[] = []): Report {
  return { source, diagnostics, output: { reason }, analysis: { reason }, passes: { reason }, assembly: { reason } };
}

export const askFor = (overrides: string[]): string => `Give ${new Intl.ListFormat('en').format(overrides)} a value`;
