// Runs the core's SPIR-V reader, which is in assembly/spirv/read/.

import { Op } from '../../assembly/shared/ops';
import { Takes } from '../../assembly/shared/reading';
import { SpirvQuery } from '../../assembly/shared/spirv-queries';
import { SPIRV_TEXTS } from '../../build/generated/spirv-texts';
import type { Core } from '../core/binding';
import { takenFor } from '../core/takes';
import { type Filler, hasError, runReader } from '../diagnostics/messages';
import { BUILTIN_NAMES, STAGE_NAMES } from '../ir/enum-names';
import { spanEnd, spanStart } from '../ir/node';
import { type Diagnostic, ShaderError } from '../text/diagnostic';
import type { Locator } from '../text/lines';
import type { CheckOptions } from '../text/source-options';
import { featureFillers } from './features';
import { needsOf } from './needs';
import { locatorIn } from './places';
import { type SpirvSource, wordsIn } from './words';

export interface ReadOptions extends CheckOptions {
  /** An override that is given may be the other stage's. */
  isLinked?: boolean;
  to?: string;
  /** For a caller that has no target. */
  takes?: Takes;
}

/** More bytes than the core accepts, and still an `i32`. */
const TOO_MANY_BYTES = 1 << 30;

function run(core: Core, source: SpirvSource, options: ReadOptions) {
  const { entryPoint, stage, overrides, isLinked, to = 'spirv', takes = takenFor(to) } = options;
  const words = wordsIn(source);
  const locator = locatorIn(words);
  const given = Object.entries(overrides ?? {});
  const needs = needsOf(words);

  const fillers: Record<string, Filler> = {
    ...featureFillers(takes & Takes.Everything ? [] : needs.capabilities),
    wanted: () => [stage, 'entry point', entryPoint !== undefined && `'${entryPoint}'`].filter(Boolean).join(' '),
    given: (next) => `${given[next()][1]}`,
    names(next) {
      const names: string[] = [];
      for (let name = next(); name !== undefined; name = next()) names.push(core.spelling(name));
      return names.join(', ');
    },
  };
  const found = runReader(core, {
    run() {
      core.sendWords(words);
      const byteCount = Math.min(source.byteLength, TOO_MANY_BYTES);
      core.call(
        'readSpirv',
        byteCount,
        STAGE_NAMES.indexOf(stage as string),
        given.length,
        takes | (isLinked ? Takes.StrayOverrides : 0),
      );
    },
    answer(query, index) {
      if (query === SpirvQuery.EntryPoint) return entryPoint === undefined ? -1 : core.nameFrom(entryPoint);
      if (query === SpirvQuery.OverrideValue) return Number(given[index][1]);
      return core.nameFrom(query === SpirvQuery.OverrideKey ? given[index][0] : BUILTIN_NAMES[index]);
    },
    texts: SPIRV_TEXTS,
    fillers,
    span: locator.span,
    text: () => '',
  });
  return { diagnostics: hasError(found) ? found : [...found, ...garbledNames(core, locator)], needs, locator };
}

/** An entry point keeps its name as it is. The host could not hand one that is no UTF-8 back to the core to refuse. */
function garbledNames(core: Core, locator: Locator): Diagnostic[] {
  return core
    .declared(Op.EntryPoint)
    .filter(({ name }) => name.includes('\ufffd'))
    .map(({ span }) => ({
      severity: 'error',
      code: 'malformed',
      message: 'the name of this entry point is not valid UTF-8',
      span: locator.span(spanStart(span), spanEnd(span)),
    }));
}

export const SPIRV_READER = {
  check: (core: Core, source: SpirvSource, options: CheckOptions) => run(core, source, options).diagnostics,
  read(core: Core, source: SpirvSource, options: ReadOptions) {
    const { diagnostics, needs, locator } = run(core, source, options);
    if (hasError(diagnostics)) throw new ShaderError(diagnostics.filter(({ severity }) => severity === 'error'));
    return { warnings: diagnostics, needs, locator };
  },
};
