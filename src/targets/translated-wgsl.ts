// WGSL has rules that other languages lack, so a translation is checked as a user's shader would be.

import { Flag } from '../../assembly/shared/stream';
import type { Module } from '../ir/module';
import { decodeModule } from '../ir/stream';
import { WGSL } from '../pipeline/capabilities';
import { type Diagnostic, ShaderError } from '../text/diagnostic';
import { Lines, type Locator } from '../text/lines';
import { decodeMappings } from '../text/mappings';
import { locatorOf } from '../unit';
import { checkWgsl } from '../wgsl/read';
import { passesBarredBy, type WgslWriteOptions, writeWgsl } from '../wgsl/write';
import type { Target } from '.';
import { refuseDeepNesting, writeOptionsOf } from './text';

const FILTERABLE = ['derivative-uniformity', 'subgroup-uniformity'];

export const TRANSLATED_WGSL_TARGET: Target = {
  capabilities: () => WGSL,
  write(core, unit, options) {
    const optimized = decodeModule(core.save());
    refuseDeepNesting(optimized);
    return writeTranslatedWgsl(optimized, { ...writeOptionsOf(unit, options), isTranslation: true }, locatorOf(unit));
  },
  passesLeftOut: passesBarredBy,
};

/** The output gets a diagnostic filter only if it needs one, and then a warning says why. */
function writeTranslatedWgsl(module: Module, options: WgslWriteOptions & { source: string }, locator: Locator) {
  const { source } = options;
  const unfiltered = module.withoutFlags(Flag.Filter);
  const written = writeWgsl(unfiltered, options);
  const errors = checkWgsl(written.code).filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return { ...written, warnings: [] };

  const { map } = writeWgsl(unfiltered, { ...options, sourceMap: { source, fileName: '' } });
  const segments = decodeMappings(map?.mappings ?? '');
  const lines = new Lines(source);
  const diagnostics = errors.map(({ code, message, span }): Diagnostic => {
    const earlier = [
      ...segments.slice(0, span.line - 1).flat(),
      ...(segments[span.line - 1] ?? []).filter(([column]) => column < span.column),
    ];
    const [, , line = 0, column = 0] = earlier.at(-1) ?? [];
    const start = lines.offsetOf(line + 1, column + 1);
    const place = locator.span(start, start + 1);
    if (!FILTERABLE.includes(code))
      return { severity: 'error', code: 'inexpressible', message: `WGSL does not allow this: ${message}`, span: place };
    return {
      severity: 'warning',
      code,
      message,
      span: place,
      help: 'its result is undefined; the output turns the check off',
    };
  });
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new ShaderError(diagnostics);
  return { ...writeWgsl(module, options), warnings: diagnostics };
}
