// Hands the back end the functions that ray queries are made of. They are read when the first shader needs them.
import { Takes } from '../../assembly/shared/reading';
import { RAY_QUERY_SOURCE } from '../../build/generated/ray-query-source';
import type { Stream } from '../core/base';
import { GLSL_READER } from '../glsl/reader';
import type { PassRunner } from '../pipeline/runner';
import { Backend } from './backend';

let routines: Stream | undefined;

function readRoutines(): Stream {
  const reader = new Backend();
  GLSL_READER.read(reader, RAY_QUERY_SOURCE, { takes: Takes.Everything });
  const stream = reader.save();
  reader.release();
  return stream;
}

export function lowerRayQueries(passes: Pick<PassRunner<'lower-ray-queries'>, 'core' | 'run'>): void {
  if (!passes.core.call('startRayQueries')) return;
  routines ??= readRoutines();
  passes.core.load(routines);
  passes.run('lower-ray-queries');
}
