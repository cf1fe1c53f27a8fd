// The GLSL reader: preprocess, parse and check, lower. A phase runs only if those before it found no error.

import { STAGE_NAMES } from '../../ir/enum-names';
import type { Module } from '../../ir/module';
import type { CheckOptions } from '../../options';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import { resume, STOP } from '../../text/reporter';
import type { Dialect } from '../dialect';
import { stageOfFile } from '../stage';
import { check } from './check';
import { Checker } from './check/checker';
import { lower } from './lower';
import { Preprocessor } from './preprocess/preprocessor';
import type { Subroutine } from './program';
import { Sources } from './sources';

export interface GlslShader {
  module: Module;
  dialect: Dialect;
  warnings: Diagnostic[];
}

export function checkGlsl(source: string, options: CheckOptions): Diagnostic[] {
  return analyse(source, options, () => undefined).diagnostics;
}

/** Throws a `ShaderError` for a bad shader. */
export function readGlsl(source: string, options: CheckOptions): GlslShader {
  const { result, diagnostics } = analyse(source, options, (c, functions) => ({
    module: lower(c, functions),
    dialect: c.dialect,
  }));
  if (!result) throw new ShaderError(diagnostics);
  return { ...result, warnings: diagnostics };
}

function analyse<Result>(
  source: string,
  options: CheckOptions,
  finish: (c: Checker, functions: Subroutine[]) => Result,
) {
  const sources = new Sources(source);
  const { reporter } = sources;
  const stage = STAGE_NAMES.indexOf(`${options.stage ?? stageOfFile(options.fileName)}`);
  let result: Result | undefined;
  try {
    const preprocessor = new Preprocessor(sources, sources.add(options.fileName ?? '', source), stage, options);
    preprocessor.run();
    const checker = new Checker(preprocessor, options);
    const functions = check(checker);
    if (reporter.errorCount === 0) result = finish(checker, functions);
  } catch (thrown) {
    if (thrown !== STOP) resume(thrown);
  }
  return { result, diagnostics: reporter.diagnostics.sort((a, b) => a.span.start - b.span.start) };
}
