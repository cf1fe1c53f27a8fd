// Readers whose spans lead to the file where code was written. The usual ones lead only to the source that was given.
import { GlslQuery } from '../../assembly/shared/glsl-reading';
import { hasError } from '../diagnostics/messages';
import type { Reader, Unit } from '../driver/unit';
import { GLSL_READER } from '../glsl/reader';
import { GlslReading } from '../glsl/reading';
import { Setting } from '../glsl/setting';
import { packSpan, spanStart } from '../ir/node';
import { SPIRV_READER } from '../spirv/reader';
import { type SpirvSource, wordsIn } from '../spirv/words';
import { ShaderError } from '../text/diagnostic';
import { Lines, type Locator } from '../text/lines';
import type { CheckOptions } from '../text/source-options';
import { WGSL_READER } from '../wgsl/reader';
import type { Frame } from './analysis';
import { DebugInfo, namesFiles } from './debug-info';

/** What a source can tell of the offset at which a span starts. */
export interface Places extends Locator {
  /** Innermost first. There are several only in SPIR-V whose calls were inlined before. `name` is the IR's for the function. */
  framesAt(offset: number, name: string): Frame[];
  /** For a value that the IR has no name for. */
  variableAt?(offset: number): string | undefined;
  textOf?(file: string): string | undefined;
  /** It is SPIR-V without debug information, so every line is 0. */
  isBare?: true;
}

/** The unit has to come from `placingReaderFor`. */
export const placesOf = ({ locator }: Unit): Places => locator as Places;

/** What goes before a message about included GLSL, whose span is only that of the `#include`. */
export function prefixFor(span: number, unit: Unit): string {
  const [{ file, line }] = placesOf(unit).framesAt(spanStart(span), '');
  return unit.dialect && file !== undefined ? `${file}:${line}: ` : '';
}

export const placingReaderFor = (from: CheckOptions['from'] = 'wgsl'): Reader =>
  ({ wgsl: WGSL, glsl: GLSL, spirv: SPIRV })[from];

const frameOf = (name: string, file: string | undefined, line: number): Frame =>
  file ? { function: name, file, line } : { function: name, line };

const WGSL: Reader = {
  check: WGSL_READER.check,
  read(core, source: string, options) {
    const lines = new Lines(source);
    const locator: Places = {
      span: (start, end) => lines.span(start, end),
      framesAt: (offset, name) => [{ function: name, line: lines.span(offset, offset).line }],
    };
    return { ...WGSL_READER.read(core, source, options), locator };
  },
};

/** Its spans hold positions in the range that all the files share. */
class PlacingGlslReading extends GlslReading {
  protected override answer(query: GlslQuery, a: number, b: number, c: number): unknown {
    return query === GlslQuery.Span ? packSpan(a, Math.max(a, b)) : super.answer(query, a, b, c);
  }
}

const GLSL: Reader = {
  check: GLSL_READER.check,
  read(core, source: string, options) {
    const reading = new PlacingGlslReading(core, source, options, new Setting());
    const { diagnostics, dialect } = reading.read(true);
    if (hasError(diagnostics)) throw new ShaderError(diagnostics);
    const { sources } = reading;
    const locator: Places = {
      span: (start, end) => sources.span(start, end),
      framesAt(position, name) {
        const file = sources.fileAt(position);
        return [frameOf(name, file.origin && file.name, file.lineOf(position))];
      },
    };
    return { dialect, warnings: diagnostics, locator };
  },
};

const SPIRV: Reader = {
  check: SPIRV_READER.check,
  read(core, source: SpirvSource, options) {
    const shader = SPIRV_READER.read(core, source, options);
    const words = wordsIn(source);
    const { span } = shader.locator;
    return { ...shader, locator: namesFiles(words) ? placesWithLines(words, span) : barePlaces(span) };
  },
};

/** glslang puts the types of the parameters after the name. */
function plainName(name: string): string {
  const end = name.indexOf('(');
  return end < 0 ? name : name.slice(0, end);
}

const barePlaces = (span: Locator['span']): Places => ({
  span,
  framesAt: (_, name) => [{ function: plainName(name), line: 0 }],
  isBare: true,
});

function placesWithLines(words: Uint32Array, span: Locator['span']): Places {
  let info: DebugInfo | undefined;
  // Not for a module that is only read again, for its next entry point.
  const debugInfo = (): DebugInfo => {
    info ??= new DebugInfo(words);
    return info;
  };
  return {
    span,
    framesAt(offset, name) {
      const { file, line } = span(offset, offset);
      return [frameOf(debugInfo().functionAt(offset) ?? plainName(name), file, line), ...debugInfo().callersAt(offset)];
    },
    variableAt: (offset) => debugInfo().variableAt(offset),
    textOf: (file) => debugInfo().textOf(file),
  };
}
