import { Refused } from '../core/binding';
import { ShaderError } from '../text/diagnostic';
import { OptionError } from '../text/source-options';
import { InternalError } from './internal-error';

export interface PhaseOptions {
  /** Gets the time of each phase (`read`, `load`, `legalize`, `write`) and of each run of a pass. */
  onTime?: (phase: string, milliseconds: number) => void;
}

/** Times one phase of a compile, and lays the blame on it if it fails other than by refusing the shader. */
export function runPhase<Result>(name: string, { onTime }: PhaseOptions, work: () => Result): Result {
  const start = onTime ? performance.now() : 0;
  let result: Result;
  try {
    result = work();
  } catch (error) {
    const isExplained = [ShaderError, Refused, InternalError, OptionError].some((kind) => error instanceof kind);
    throw isExplained ? error : new InternalError(name, error);
  }
  onTime?.(name, performance.now() - start);
  return result;
}
