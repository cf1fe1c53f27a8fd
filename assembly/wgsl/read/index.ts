// The WGSL reader: parse, check, analyse uniformity. A phase runs only if those before it found no error. lower/ and
// outline.ts go on from there.

import { VOCABULARY } from '../../../build/generated/wgsl-vocabulary';
import { Overriding } from '../../shared/wgsl-request';
import { Name, useVocabulary } from '../../support/names';
import { errorCount } from '../../support/reporter';
import { checkModule } from './check';
import { entryPoints } from './check/module';
import { checkPipelines } from './check/pipelines';
import { parse } from './parse';
import { checkUniformFlow } from './uniformity';

/** Comes before the host makes any name. */
export function prepareWgsl(): void {
  useVocabulary(VOCABULARY);
}

/**
 * Checks the source. The name and the stage are those of the entry points to keep, or -1 for any. Gives how many were
 * kept, or -1 if there are errors.
 */
export function checkWgsl(mode: Overriding, entryPoint: Name, stage: i32): i32 {
  parse();
  if (errorCount() === 0) checkModule(mode);
  if (errorCount() === 0) checkPipelines(entryPoint, stage);
  if (errorCount() === 0) checkUniformFlow();
  return errorCount() === 0 ? entryPoints.length : -1;
}
