import type { Core } from '../../core/binding';
import { hiddenBuiltin } from '../../diagnostics/problems/wgsl';
import { packSpan } from '../../ir/node';
import { WGSL } from '../../pipeline/capabilities';
import { PASS_NAMES, PASSES } from '../../pipeline/passes';
import { ShaderError } from '../../text/diagnostic';
import { stripWgsl } from '../../wgsl/strip';
import type { Unit } from '../unit';
import { diagnosticOf } from '../unit';
import type { Target } from '.';
import { writeGlslLibrary } from './glsl-library';
import { writeText } from './text';
import { sendLibraryText } from './wgsl-library';

export const WGSL_TARGET: Target = {
  capabilities: () => WGSL,
  write(core, unit, options) {
    const { from = 'wgsl', minify } = options;
    if (unit.dialect?.signatures) return writeGlslLibrary(core, unit, unit.dialect.signatures, options);
    if (unit.isLibrary) sendLibraryText(core, unit.source, minify === true);
    const written = writeText(core, unit.isLibrary ? 'writeWgslLibrary' : 'writeWgsl', unit, options);
    // Another language's names may be ones that WGSL has a use for, so a translation gives those a suffix.
    if (minify === true && from === 'wgsl') refuseLostName(core, unit);
    return written;
  },
  passesLeftOut(core, { minify, mangle }, unit) {
    // A library keeps its functions, so copies of them would only lengthen it.
    if (unit.dialect?.signatures) return ['inline'];
    const barred = core.wordsOf(core.call('barredPasses', Number(minify === true && mangle === true)));
    return barred.length > 0 ? PASS_NAMES.filter((name) => barred.includes(PASSES[name].id)) : [];
  },
  strip: stripWgsl,
};

/** Minifying promises to keep the names that hosts look up. */
function refuseLostName(core: Core, unit: Unit): void {
  const name = core.spelling(core.call('lostHostName'));
  if (!name) return;
  // The IR has no place for a struct, so the declaration is found in the text.
  const start = unit.source.search(new RegExp(`\\b${name}\\s*[{:]`));
  const span = start < 0 ? 0 : packSpan(start, start + name.length);
  throw new ShaderError([diagnosticOf({ ...hiddenBuiltin(name, 'rename it, or set mangle'), span }, 'error', unit)]);
}
