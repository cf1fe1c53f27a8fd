// Runs the WGSL reader, which is in the core: assembly/wgsl/read/.

import { MAX_SOURCE_LENGTH } from '../../assembly/shared/limits';
import { Overriding, WgslQuery } from '../../assembly/shared/wgsl-request';
import { WGSL_TEXTS } from '../../build/generated/wgsl-texts';
import type { BaseCore } from '../core/base';
import { hasError, runReader } from '../diagnostics/messages';
import { STAGE_NAMES } from '../ir/enum-names';
import type { Outline } from '../ir/outline';
import { type Diagnostic, ShaderError } from '../text/diagnostic';
import { Lines } from '../text/lines';
import type { CheckOptions } from '../text/source-options';
import { OptionError } from '../text/source-options';
import { wgslFillers } from './fillers';
import { outlineIn } from './outline';

/** WGSL, "Identifiers". */
const NAME = /[_\p{XID_Start}]\p{XID_Continue}*/uy;

export function endOfName(source: string, start: number): number {
  NAME.lastIndex = start;
  return NAME.test(source) ? NAME.lastIndex : -start - String.fromCodePoint(source.codePointAt(start) as number).length;
}

/** `count` is that of the entry points that the options keep. `afterwards` is an export to call if the shader is valid. */
function analyse(core: BaseCore, source: string, options: CheckOptions, mode: Overriding, afterwards?: string) {
  const { overrides, entryPoint, stage } = options;
  const given = Object.values(overrides ?? {});
  const lines = new Lines(source);
  let count = -1;
  const diagnostics = runReader(core, {
    run() {
      core.call('prepareWgsl');
      // That is enough of a longer source to have it refused.
      core.addSource(source.slice(0, MAX_SOURCE_LENGTH + 1));
      core.sendWords(Object.keys(overrides ?? {}).map((key) => core.nameFrom(key)));
      const name = entryPoint === undefined ? -1 : core.nameFrom(entryPoint);
      count = core.call('checkWgsl', overrides ? mode : Overriding.None, name, STAGE_NAMES.indexOf(stage as string));
      if (afterwards && count >= 0) core.call(afterwards);
    },
    answer(query, a, b) {
      if (query === WgslQuery.EndOfName) return endOfName(source, a);
      if (query === WgslQuery.Name) return core.nameFrom(source.slice(a, b));
      return Number(given[a]);
    },
    isCareful: options.expectErrors,
    texts: WGSL_TEXTS,
    fillers: wgslFillers(core, source, given),
    span: (start, end) => lines.span(start, end),
    text: (start, end) => source.slice(start, end),
  });
  return { diagnostics, count };
}

/** The overrides that the options leave out stay overridable. */
function demandValid(core: BaseCore, source: string, options: CheckOptions, afterwards?: string) {
  const { diagnostics, count } = analyse(core, source, options, Overriding.Some, afterwards);
  if (hasError(diagnostics)) throw new ShaderError(diagnostics);
  if (options.stage && count !== 1) throw new OptionError(`the shader has ${count} ${options.stage} entry points`);
  return { warnings: diagnostics, isLibrary: count === 0 };
}

export const WGSL_READER = {
  /** With `overrides`, also gives the errors of creating a pipeline with exactly those constants. */
  check: (core: BaseCore, source: string, options: CheckOptions): Diagnostic[] =>
    analyse(core, source, { ...options, stage: undefined }, Overriding.All).diagnostics,
  read: (core: BaseCore, source: string, options: CheckOptions) => demandValid(core, source, options, 'lowerWgsl'),
  outline(core: BaseCore, source: string, options: CheckOptions): Outline {
    demandValid(core, source, options);
    return outlineIn(core);
  },
};
