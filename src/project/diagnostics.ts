// Takes what the library says of an assembled text back to the files that the user wrote.
import { type Diagnostic, type Severity, ShaderError } from '../text/diagnostic';
import type { FileDiagnostic, InFile } from '../text/frame';
import { linesIn, type Place, type Traced } from './traced';

export const isError = ({ severity }: Diagnostic): boolean => severity === 'error';

/** The first name that a message quotes. */
export const nameIn = ({ message }: Diagnostic): string => /'([^']+)'/.exec(message)?.[1] ?? '';

export const spanAt = ({ file, offset }: Place, length: number): InFile => ({
  file,
  span: linesIn(file).span(offset, offset + length),
});

/** From a place to the end of its line. */
const restOfLine = (place: Place): InFile =>
  spanAt(place, place.file.text.slice(place.offset).search(/[ \t]*(?:[\n\r]|$)/));

/** It marks the rest of the line. */
export const diagnosticAt = (place: Place, severity: Severity, code: string, message: string): FileDiagnostic => ({
  severity,
  code,
  message,
  ...restOfLine(place),
});

export function rangeOf({ placeAt }: Traced, { start, end }: { start: number; end: number }): InFile {
  const [first, last] = [placeAt(start), placeAt(Math.max(start, end - 1))];
  const isWhole = end > start && last.file === first.file && last.offset >= first.offset;
  return spanAt(first, isWhole ? last.offset + 1 - first.offset : 0);
}

/** The place in the user's files that a place in the host's text is reached from. */
export const usersPlace = (place: Place): Place =>
  place.file.isHosts && place.includedAt ? usersPlace(place.includedAt) : place;

export function located(diagnostic: Diagnostic, traced: Traced): FileDiagnostic {
  const place = traced.placeAt(diagnostic.span.start);
  const related = (diagnostic.related ?? []).map(({ span, message }) => ({ message, ...rangeOf(traced, span) }));
  const reached = usersPlace(place);
  // Where the text is the file's own, the library has counted its lines already.
  const isAsWritten = place.file.text === traced.text && place.offset === diagnostic.span.start;
  const result = { ...diagnostic, ...(isAsWritten ? { file: place.file } : rangeOf(traced, diagnostic.span)) };
  if (reached !== place) {
    related.unshift({ message: 'it comes to light here', file: result.file, span: result.span });
    Object.assign(result, restOfLine(reached));
  }
  for (let at = reached.includedAt; at; at = at.includedAt)
    related.push({ message: 'the file is included here', ...restOfLine(at) });
  return related.length > 0 ? { ...result, related } : result;
}

/** Runs the library on a text, and gives the diagnostics that it throws their places. */
export function locating<Result>(traced: Traced | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!traced || !(error instanceof ShaderError)) throw error;
    throw new ShaderError(
      error.diagnostics.map((diagnostic) => located(diagnostic, traced)),
      error.stage,
    );
  }
}

export const placeKeyOf = ({ file, span }: FileDiagnostic): string => `${file?.name}:${span.start}`;

export const oneAtEachPlace = (diagnostics: FileDiagnostic[]): FileDiagnostic[] => [
  ...new Map(diagnostics.map((each) => [placeKeyOf(each), each])).values(),
];

export function demandNoError(diagnostics: FileDiagnostic[]): FileDiagnostic[] {
  if (diagnostics.some(isError)) throw new ShaderError(diagnostics);
  return diagnostics;
}

/** In place of errors that may be none once the text has been joined to the rest of its shader. */
export function asUnchecked(diagnostics: FileDiagnostic[]): FileDiagnostic[] {
  const error = diagnostics.find(isError);
  if (!error) return diagnostics;
  const message = `this is not a whole shader, and is left unchecked: ${error.message}`;
  return [{ ...error, severity: 'info', code: 'unchecked', message }];
}
