// One file's work, and what comes of it.
import type { Source } from '../entries';
import type { Files } from '../project/files';
import type { Variant } from '../project/settings';
import type { Call } from './arguments';
import type { Code, Job } from './outputs';
import type { Opened } from './shaders';
import type { Status } from './status';

export interface Work extends Opened {
  job: Job;
  /** As it is in its file. */
  source: Source;
  call: Call;
  /** Those that have been read for it so far. */
  files: Files;
  open(variant: Variant): Promise<Opened>;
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
  /** Goes to standard error, once, at the end of a run. */
  footnote?: string;
  /** For `stats`: the keys of the flags' overrides that the file does not have. */
  lackedOverrides?: string[];
  /** For `check --json`, which prints one array at the end. */
  diagnostics?: object[];
  /** A result that is not written yet, since it replaces a file that other inputs include. */
  held?: Code & { output: string; includers: string[] };
  /** It has errors, and no entry point. */
  mayBePart?: boolean;
  uncheckedLiterals?: number;
  bytes?: { read: number; written: number };
  times?: [phase: string, milliseconds: number][];
  /** For `--watch`: the other files that it read, or looked for. */
  sought?: string[];
}

export type Task = (work: Work, outcome: Outcome) => void | Promise<void>;
