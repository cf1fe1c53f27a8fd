import { resolve } from 'node:path';
import type { Source } from '../entries';
import { shortPath } from '../project/files';
import { type FileDiagnostic, formatDiagnostics } from '../text/frame';
import { inTermsOf, type Terms } from '../text/option-terms';
import { splitId } from './request';

const TERMS: Terms = {
  flipY: { setting: (value) => `?flipY=${value}` },
  provokingVertex: { setting: (value) => `?provokingVertex=${value}` },
  remapDepth: { setting: (value) => `?remapDepth=${value}` },
  points: { setting: (value) => `?points=${value}` },
  imageFormats: { hint: "imageFormats goes in the plugin's compile option" },
  singleLevel: { hint: 'in the import, that is ?singleLevel=NAME, or ?singleLevel for all' },
  entryPoint: { hint: 'in the import, that is ?entryPoint=NAME' },
  overrides: { hint: "overrides go in the plugin's compile option" },
  defines: { hint: "defines go in the plugin's compile option" },
  spirvVersion: { hint: "spirvVersion goes in the plugin's compile option" },
};

/** As Rollup has errors and warnings, which unplugin turns into each bundler's own. */
export interface Message {
  message: string;
  /** Columns count from 0. */
  loc?: { file: string; line: number; column: number };
}

/** The text names every place, since webpack and esbuild show no `loc`. */
export function messageOf(diagnostics: FileDiagnostic[], { file, source }: { file: string; source: Source }): Message {
  const message = formatDiagnostics(inTermsOf(TERMS, diagnostics), shortPath(file), source).trimEnd();
  if (typeof source !== 'string') return { message };
  const { span, file: own } = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
  return { message, loc: { file: own ? resolve(own.name) : file, line: span.line, column: span.column - 1 } };
}

export const rivalMessage = (id: string, rival: string): string =>
  `${shortPath(splitId(id)[0])}: ${rival} takes this file too, so its import would be Sinter's JavaScript and not the ` +
  'shader. Remove one of the two, or exclude the file from one.';
