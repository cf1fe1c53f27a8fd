import { MAX_DIAGNOSTICS } from '../../assembly/shared/limits';
import type { Diagnostic, Severity } from './diagnostic';
import { Lines } from './lines';

/** Thrown to give up on a statement or declaration whose error has been reported. */
export const ABANDON = Symbol('abandon');
/** Thrown to give up on the whole source. */
export const STOP = Symbol('stop');

/** For a `catch` that resumes after an abandoned construct, and lets anything else through. */
export function resume(thrown: unknown): void {
  if (thrown !== ABANDON) throw thrown;
}

export type Details = Pick<Diagnostic, 'related' | 'help'>;

/** Collects a reader's diagnostics. */
export class Reporter<Code extends string> {
  readonly diagnostics: Diagnostic[] = [];
  readonly lines: Lines;
  errorCount = 0;

  constructor(source: string) {
    this.lines = new Lines(source);
  }

  report(severity: Severity, code: Code, start: number, end: number, message: string, details?: Details): void {
    if (severity !== 'error' && this.diagnostics.length >= MAX_DIAGNOSTICS) return;
    const diagnostic: Diagnostic = { severity, code, message, span: this.lines.span(start, end) };
    if (details?.related?.length) diagnostic.related = details.related;
    if (details?.help) diagnostic.help = details.help;
    this.diagnostics.push(diagnostic);
    if (severity === 'error' && ++this.errorCount === MAX_DIAGNOSTICS) throw STOP;
  }

  /** For the `catch` around a whole read. A thread's stack may end before a limit on nesting does. */
  conclude(thrown: unknown): void {
    if (thrown === STOP) return;
    // Firefox says "too much recursion".
    if (thrown instanceof Error && /call stack|recursion/.test(thrown.message))
      this.report('error', 'limit' as Code, 0, 0, 'this shader nests too deep for the stack');
    else resume(thrown);
  }

  /** Reports an error and abandons the construct. */
  fail(code: Code, start: number, end: number, message: string, details?: Details): never {
    this.report('error', code, start, end, message, details);
    throw ABANDON;
  }

  /** Reports an error after which nothing more can be said. */
  stop(code: Code, start: number, end: number, message: string, details?: Details): never {
    this.report('error', code, start, end, message, details);
    throw STOP;
  }
}
