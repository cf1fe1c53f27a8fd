// The shader as the compiler takes it, and as the source pane shows it.
import { toUint8Array } from 'js-base64';
import type { Diagnostic, Source, Span } from '../../entries';
import { wordsIn } from '../../spirv/words';
import { disassemble } from '../spirv/disassemble';
import { withLines } from '../spirv/renumber';
import type { State } from '../state';

export interface Input {
  source: string | Uint8Array;
  text: string;
  /** Points a diagnostic of `source` into `text`. */
  placed: (diagnostic: Diagnostic) => Diagnostic;
  /** The same shader, with the lines of `text`, for the cost of each. */
  analysed: Source;
  placedInAnalysed: (diagnostic: Diagnostic) => Diagnostic;
}

export function inputOf({ language, source, module }: State): Input {
  if (language !== 'spirv') {
    const same = (diagnostic: Diagnostic) => diagnostic;
    return { source, text: source, placed: same, analysed: source, placedInAnalysed: same };
  }
  const bytes = toUint8Array(module);
  const words = wordsIn(bytes);
  const { text, rows } = disassemble(words);
  const placing = (find: (span: Span) => Span | undefined) => (diagnostic: Diagnostic) => {
    const spanOf = (span: Span) => find(span) ?? { start: 0, end: 0, line: 1, column: 1 };
    const related = diagnostic.related?.map(({ span, message }) => ({ span: spanOf(span), message }));
    return { ...diagnostic, span: spanOf(diagnostic.span), related };
  };
  return {
    source: bytes,
    text,
    placed: placing(({ start }) => rows.findLast(({ at }) => at <= start)?.span),
    analysed: withLines(words, rows),
    placedInAnalysed: placing(({ line }) => rows.find(({ span }) => span.line === line)?.span),
  };
}
