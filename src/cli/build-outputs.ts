// What a build asks of a glslc call beside the module: a rule for make, a form to include in C, and strict warnings.
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { shortPath } from '../project/files';
import type { Output } from '../project/model';
import { ShaderError } from '../text/diagnostic';
import type { Build, Call } from './arguments';
import { isWithin, writeWhole } from './file-system';
import { STANDARD_STREAM } from './inputs';
import type { Job } from './outputs';
import { CallError } from './status';
import type { Work } from './work';

export function depfileOf({ output = STANDARD_STREAM }: Job, { build }: Call): string | undefined {
  if (build?.depfile !== true) return build?.depfile || undefined;
  if (output === STANDARD_STREAM) throw new CallError('-MD needs -MF when the output is not a file');
  return `${output}.d`;
}

/** As both make and ninja read it. A backslash is an escape only before what needs one, and a drive's colon needs none. */
export function escaped(path: string): string {
  if (/[\n\r]/.test(path)) throw new CallError(`a rule cannot name ${JSON.stringify(path)}`);
  return path
    .replaceAll(sep, '/')
    .replace(/(\\*)([ \t])/g, '$1$1\\$2')
    .replace(/#|:(?!\/)/g, '\\$&')
    .replaceAll('$', '$$$$');
}

function ruleOf({ job, call, files }: Work, { target }: Build): string {
  const { config, prelude, 'include-dir': includeDirs = [] } = call.flags;
  // A build tool knows a generated file only by the spelling that its own rule has.
  const deepestFirst = [dirname(job.path), ...includeDirs].sort((a, b) => resolve(b).length - resolve(a).length);
  const asGiven = (file: string) => {
    const folder = deepestFirst.find((folder) => isWithin(folder, file)) ?? job.path;
    return isAbsolute(folder) ? file : shortPath(file);
  };
  const included = [...files.read].filter((file) => file !== resolve(job.path)).map(asGiven);
  const sources = [job.path, ...included, config, prelude].flatMap((path) =>
    path && path !== STANDARD_STREAM ? escaped(path) : [],
  );
  return `${[`${target ?? escaped(job.output ?? STANDARD_STREAM)}:`, ...sources].join(' ')}\n`;
}

function numbersOf(words: Uint32Array): string {
  const spelled = (word: number, i: number) =>
    `${i > 0 && i % 4 === 0 ? '\n' : ''}0x${word.toString(16).padStart(8, '0')}`;
  return Array.from(words, spelled).join(',');
}

/** Gives the result as the build wants it, and writes its depfile. */
export function finishBuild({ code, map, warnings }: Output, work: Work, build: Build): Output {
  const { format } = build;
  if (build.warnings === 'errors' && warnings.some(({ severity }) => severity === 'warning'))
    throw new ShaderError(
      warnings.map((each) => (each.severity === 'warning' ? { ...each, severity: 'error' } : each)),
    );
  const depfile = depfileOf(work.job, work.call);
  if (depfile) writeWhole(depfile, ruleOf(work, build));
  const forms = {
    bin: () => code,
    c: () => `{${numbersOf(code as Uint32Array)}}\n`,
    num: () => `${numbersOf(code as Uint32Array)}\n`,
    rule: () => ruleOf(work, build),
  };
  return { code: forms[format](), map, warnings: build.warnings === 'hidden' ? [] : warnings };
}

/** Builds probe their compiler for an extension by looking for these words of glslang's. */
export function probeAnswersTo(error: unknown): string[] {
  if (!(error instanceof ShaderError)) return [];
  return error.diagnostics
    .filter(({ code, severity }) => code === 'unknown-extension' && severity === 'error')
    .flatMap(({ message }) => /\bGL_\w+/.exec(message) ?? [])
    .map((name) => `extension not supported: ${name}`);
}
