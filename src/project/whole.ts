// A shader that needs nothing from its host.
import { type CheckOptions, check } from '../entries';
import { inlineIncludes } from '../glsl/includes';
import type { FileDiagnostic } from '../text/frame';
import { demandNoError, isError, located, locating } from './diagnostics';
import type { Shader } from './model';
import type { Traced } from './traced';

/** `found` is what has been said of it so far. */
export function wholeShader(traced: Traced, options: CheckOptions, found: FileDiagnostic[]): Shader {
  const source = traced.text;
  return {
    text: () => (options.from === 'glsl' ? locating(traced, () => inlineIncludes(source, options)) : source),
    check: () => [
      ...found,
      ...(found.some(isError) ? [] : check(source, options).map((each) => located(each, traced))),
    ],
    draft: () => ({ text: traced, options }),
    whole: () => ({ source, traced, options, warnings: demandNoError(found) }),
  };
}

export const binaryShader = (source: Uint8Array, options: CheckOptions): Shader => ({
  text: () => '',
  check: () => check(source, options),
  whole: () => ({ source, options, warnings: [] }),
});
