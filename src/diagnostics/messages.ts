// Gives a reader's report its words.
//
// The text of a message, in the reader's messages.table, may have help after ` => `. Each of these in it takes the
// message's next argument, or with `@2` after its kind takes the third and leaves the order as it is:
//
//   {name}       a name                           {int}, {uint}   a number
//   {a|b|c}      one of those, counted from 0     {message}       another row, which takes the arguments that follow
//   {typo}       a name, a count and so many candidates: "did you mean ...?", or nothing
//   {here}       no argument: the source in the report's own range
//   {text}       a start and an end: the source in that range
//
// A reader adds kinds of its own, such as `{type}`.
import { ReportField, ReportKind } from '../../assembly/shared/reading';
import type { BaseCore } from '../core/base';
import type { Answerer } from '../core/engine';
import type { Diagnostic, Severity, Span } from '../text/diagnostic';
import { didYouMean } from '../text/suggest';

export type Filler = (next: () => number) => string | number | undefined;

export interface Reading {
  /** As for `BaseCore.read`. */
  run(): void;
  answer?: Answerer;
  isCareful?: boolean;
  /** What the build makes of messages.table. */
  texts: string;
  fillers?: Record<string, Filler>;
  /** What the user knows a range of the reader's text as, and what it says. */
  span(start: number, end: number): Span;
  text(start: number, end: number): string;
}

const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

const PLACEHOLDER = /\{(\w+|[^{}@]*\|[^{}@]*)(?:@(\d))?\}/g;

/** Runs a reader, and gives its diagnostics in the order of the source. */
export function runReader(core: BaseCore, reading: Reading): Diagnostic[] {
  const hadStack = core.read(reading.run, reading.answer, reading.isCareful);
  const diagnostics = diagnosticsIn(core, reading);
  const message = 'this shader nests too deep for the stack';
  if (!hadStack) diagnostics.push({ severity: 'error', code: 'limit', message, span: reading.span(0, 0) });
  return diagnostics.sort((a, b) => a.span.start - b.span.start);
}

export const hasError = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === 'error');

function diagnosticsIn(core: BaseCore, reading: Reading): Diagnostic[] {
  const words = core.reports();
  const rows = words.length > 0 ? reading.texts.split('\n') : [];
  const diagnostics: Diagnostic[] = [];
  for (let at = 0; at < words.length; ) {
    const [kind, id, start, end, count] = words.subarray(at);
    at += ReportField.Size + count;
    const values = words.subarray(at - count, at);
    let taken = 0;
    const fillers: Record<string, Filler> = {
      name: (next) => core.spelling(next()),
      int: (next) => next(),
      uint: (next) => next() >>> 0,
      message: (next) => fill(textOf(rows[next()])),
      typo(next) {
        const name = core.spelling(next());
        return didYouMean(
          name,
          Array.from({ length: next() }, () => core.spelling(next())),
        );
      },
      here: () => reading.text(start, end),
      text: (next) => reading.text(next(), next()),
      ...reading.fillers,
    };
    const fill = (text: string): string =>
      text.replace(PLACEHOLDER, (_, kind: string, index?: string) => {
        let own = Number(index);
        const next = () => values[index ? own++ : taken++];
        return `${(kind.includes('|') ? kind.split('|')[next()] : fillers[kind](next)) ?? ''}`;
      });
    const [message, help] = textOf(rows[id]).split(' => ').map(fill);
    const span = reading.span(start, end);
    const last = diagnostics[diagnostics.length - 1];
    if (kind === ReportKind.Related) last.related = [...(last.related ?? []), { span, message }];
    else
      diagnostics.push({
        severity: SEVERITIES[kind],
        code: rows[id].split(' ', 1)[0],
        message,
        span,
        ...(help && { help }),
      });
  }
  return diagnostics;
}

const textOf = (row: string): string => row.slice(row.indexOf(' ') + 1);
