// One file's work, and what comes of it.
import type { CheckOptions, Diagnostic, Source } from '../entries';
import type { Call } from './arguments';
import type { Code, Job } from './outputs';
import type { Status } from './status';

export interface Work {
  job: Job;
  source: Source;
  options: CheckOptions;
  call: Call;
}

export interface Outcome {
  path: string;
  status: Status;
  /** For standard output. */
  output: string | Uint8Array;
  /** For standard error. */
  messages: string;
  /** Goes above the first output of a run. */
  heading?: string;
  /** For `check --json`, which prints one array at the end. */
  diagnostics?: (Diagnostic & { file: string })[];
  /** A result that is not written yet, since it replaces a file that other inputs include. */
  held?: Code & { output: string; includers: string[] };
  bytes?: { read: number; written: number };
  times?: [phase: string, milliseconds: number][];
  /** For `--watch`: where `#include` looked. */
  sought?: string[];
}

export type Task = (work: Work, outcome: Outcome) => void;
