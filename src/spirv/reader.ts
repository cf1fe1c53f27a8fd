// Runs the core's SPIR-V reader, which is in assembly/spirv/read/.

import { Op } from '../../assembly/shared/ops';
import { SpirvQuery } from '../../assembly/shared/spirv-queries';
import { SPIRV_TEXTS } from '../../build/generated/spirv-texts';
import type { Core } from '../core/binding';
import { type Filler, runReader } from '../diagnostics/messages';
import { BUILTIN_NAMES, STAGE_NAMES } from '../ir/enum-names';
import { spanEnd, spanStart } from '../ir/node';
import { type Diagnostic, ShaderError } from '../text/diagnostic';
import type { Locator } from '../text/lines';
import type { CheckOptions } from '../text/source-options';
import { CAPABILITY_NAMES, DECORATION_NAMES } from './unsupported';
import { locatorIn, type SpirvSource, wordsIn } from './words';

/** What a module asks of a device. */
export interface DeviceNeeds {
  minorVersion: number;
  capabilities: number[];
}

/** More bytes than the core accepts, and still an `i32`. */
const TOO_MANY_BYTES = 1 << 30;

function run(core: Core, source: SpirvSource, { entryPoint, stage, overrides }: CheckOptions) {
  const words = wordsIn(source);
  const locator = locatorIn(words);
  const given = Object.entries(overrides ?? {});
  const needs: DeviceNeeds = { minorVersion: (words[1] >> 8) & 0xff, capabilities: [] };

  const fillers: Record<string, Filler> = {
    capability: namedBy(CAPABILITY_NAMES),
    decoration: namedBy(DECORATION_NAMES),
    wanted: () => [stage, 'entry point', entryPoint !== undefined && `'${entryPoint}'`].filter(Boolean).join(' '),
    given: (next) => `${given[next()][1]}`,
    names(next) {
      const names: string[] = [];
      for (let name = next(); name !== undefined; name = next()) names.push(core.spelling(name));
      return names.join(', ');
    },
  };
  const errors = runReader(core, {
    run() {
      core.sendWords(words);
      const byteCount = Math.min(source.byteLength, TOO_MANY_BYTES);
      const capabilities = core.call('readSpirv', byteCount, STAGE_NAMES.indexOf(stage as string), given.length);
      needs.capabilities = Array.from(core.wordsOf(capabilities));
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
  return { errors: errors.length > 0 ? errors : garbledNames(core, locator), needs, locator };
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

const namedBy =
  (names: Record<number, string | undefined>): Filler =>
  (next) => {
    const number = next() >>> 0;
    return names[number] ?? number;
  };

export const SPIRV_READER = {
  check: (core: Core, source: SpirvSource, options: CheckOptions) => run(core, source, options).errors,
  read(core: Core, source: SpirvSource, options: CheckOptions) {
    const { errors, needs, locator } = run(core, source, options);
    if (errors.length > 0) throw new ShaderError(errors);
    return { warnings: [], needs, locator };
  },
};
