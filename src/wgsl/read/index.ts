// The WGSL reader: parse, check, analyse uniformity, lower. A phase runs only if those before it found no error.
import type { Outline } from '../../ir/outline';
import { type Diagnostic, ShaderError } from '../../text/diagnostic';
import { Reporter } from '../../text/reporter';
import { Checker, type Options } from './check/checker';
import { check } from './check/index';
import type { Code, WgslReporter } from './codes';
import { libraryOf } from './library';
import { lower } from './lower/index';
import { outline } from './outline';
import { parse } from './parse/index';
import { checkUniformity } from './uniformity/index';

export type { Options as WgslOptions };

/** Every diagnostic. With `overrides`, also the errors of creating a pipeline with exactly those constants. */
export function checkWgsl(source: string, options: Options = {}): Diagnostic[] {
  const reporter = new Reporter<Code>(source);
  analyse(source, reporter, options, options.overrides !== undefined);
  return reporter.diagnostics;
}

/** Throws a `ShaderError` for a bad shader. The overrides that `options` leaves out stay overridable. */
export function readWgsl(source: string, options: Options = {}) {
  const checker = demandValid(source, options);
  return {
    module: lower(checker),
    warnings: checker.reporter.diagnostics,
    outline: () => outline(checker),
    library: checker.entryPoints.length === 0 ? libraryOf(checker) : undefined,
  };
}

/** Throws as `readWgsl` does. */
export const outlineWgsl = (source: string, options: Options): Outline => outline(demandValid(source, options));

function demandValid(source: string, options: Options): Checker {
  const reporter = new Reporter<Code>(source);
  const checker = analyse(source, reporter, options, false);
  if (!checker) throw new ShaderError(reporter.diagnostics);
  return checker;
}

function analyse(source: string, reporter: WgslReporter, options: Options, isPipeline: boolean): Checker | undefined {
  let checker: Checker | undefined;
  try {
    const tree = parse(source, reporter);
    if (reporter.errorCount === 0) {
      checker = new Checker(tree, reporter, options, isPipeline);
      check(checker);
      if (reporter.errorCount === 0) checkUniformity(checker);
    }
  } catch (thrown) {
    reporter.conclude(thrown);
  }
  reporter.diagnostics.sort((a, b) => a.span.start - b.span.start);
  return reporter.errorCount === 0 ? checker : undefined;
}
