import type { Diagnostic, Source } from '../index';
import { formatDiagnostics } from '../text/frame';
import { shortPath } from './files';

/** As Rollup has errors and warnings, which unplugin turns into each bundler's own. */
export interface Message {
  message: string;
  /** Columns count from 0. */
  loc?: { file: string; line: number; column: number };
}

/** The text names every place, since webpack and esbuild show no `loc`. */
export function messageOf(diagnostics: Diagnostic[], { file, source }: { file: string; source: Source }): Message {
  const message = formatDiagnostics(diagnostics, shortPath(file), source).trimEnd();
  if (typeof source !== 'string') return { message };
  const { span } = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
  return { message, loc: { file, line: span.line, column: span.column - 1 } };
}
