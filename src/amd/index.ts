import type { CheckOptions } from '../options';
import type { Source } from '../unit';
import type { Analysis, Gpu } from './analysis';

export * from './analysis';

export interface AnalyzeOptions extends CheckOptions {
  /** `navi21` by default. */
  gpu?: Gpu;
  /** 64 by default, and always on `raven`. */
  waveSize?: 32 | 64;
  graph?: boolean;
  assembly?: boolean;
  verify?: boolean;
}

export function analyze(_source: Source, _options: AnalyzeOptions = {}): Analysis[] {
  throw new RangeError('the AMD back end is not built yet');
}
