// The GLSL reader: preprocess, parse and check, lower. A phase runs only if those before it found no error.

import { MAX_SETTINGS } from '../../../assembly/shared/limits';
import { STAGE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import type { CheckOptions } from '../../text/source-options';
import type { Dialect } from '../dialect';
import { stageOfFile } from '../stage';
import { check } from './check';
import { Checker } from './check/checker';
import { lower } from './lower';
import { Preprocessor } from './preprocess/preprocessor';
import { Setting } from './preprocess/setting';
import type { Subroutine } from './program';
import { Sources } from './sources';

interface ReadOptions extends CheckOptions {
  to?: string;
  runtimeMacros?: boolean;
}

export interface GlslShader {
  module: Module;
  dialect: Dialect;
  warnings: Diagnostic[];
}

export function checkGlsl(source: string, options: ReadOptions): Diagnostic[] {
  return analyse(source, options, () => true).diagnostics;
}

/** Throws a `ShaderError` for a bad shader. With `'any'`, that is one for which no setting is found. */
export function readGlsl(source: string, options: ReadOptions, setting?: Setting | 'any'): GlslShader {
  const finish = (c: Checker, functions: Subroutine[]) => ({ module: lower(c, functions), dialect: c.dialect });
  const { result, diagnostics } = analyse(source, options, finish, setting);
  if (!result) throw new ShaderError(diagnostics);
  return { ...result, warnings: diagnostics };
}

type Finish<Result> = (c: Checker, functions: Subroutine[]) => Result;

const hasHost = ({ runtimeMacros, to = 'glsl' }: ReadOptions): boolean => to === 'glsl' && runtimeMacros === true;

/** The values that are tried for a macro of the host's go up to this. */
const LAST_HOST_VALUE = 4;

/** Where the usual setting gives errors, a search tries those that define more. If none helps, the errors stand. */
function analyse<Result>(source: string, options: ReadOptions, finish: Finish<Result>, setting?: Setting | 'any') {
  const queue = [setting instanceof Setting ? setting : new Setting()];
  const usual = analyseFor(queue[0], source, options, finish);
  if (usual.result || (setting ? setting !== 'any' : !hasHost(options))) return usual;
  for (const next of queue) {
    const attempt = next === queue[0] ? usual : analyseFor(next, source, options, finish);
    if (attempt.result) return attempt;
    const richer = next.alternatives().filter((answers) => answers[answers.length - 1][1]);
    // The latest question is the nearest to an error that stops the preprocessor.
    for (const answers of richer.reverse()) queue.push(new Setting(answers, next.hostValue));
    if (next.usesHostValue && next.hostValue < LAST_HOST_VALUE) queue.push(new Setting(next.given, next.hostValue + 1));
    queue.splice(4 * MAX_SETTINGS);
  }
  return usual;
}

function analyseFor<Result>(setting: Setting, source: string, options: ReadOptions, finish: Finish<Result>) {
  const sources = new Sources(source);
  const { reporter } = sources;
  const stage = STAGE_NAMES.indexOf(`${options.stage ?? stageOfFile(options.fileName)}`);
  let result: Result | undefined;
  try {
    const file = sources.add(options.fileName ?? '', source);
    const preprocessor = new Preprocessor(sources, file, stage, options, setting, hasHost(options));
    preprocessor.run();
    const checker = new Checker(preprocessor, options);
    const functions = check(checker);
    if (reporter.errorCount === 0) result = finish(checker, functions);
  } catch (thrown) {
    reporter.conclude(thrown);
  }
  return { result, diagnostics: reporter.diagnostics.sort((a, b) => a.span.start - b.span.start) };
}
