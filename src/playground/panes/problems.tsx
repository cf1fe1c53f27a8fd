import type { ComponentChildren } from 'preact';
import type { Span } from '../../entries';
import type { Report } from '../report';

interface ProblemsProps {
  report?: Report;
  jumpTo: (offset: number) => void;
  /** Stands above the list. */
  children: ComponentChildren;
}

export function Problems({ report, jumpTo, children }: ProblemsProps) {
  const row = (kind: string, { start, line, column }: Span, message: string) => (
    <button type="button" onClick={() => jumpTo(start)}>
      <span class="place">{`${line}:${column}`}</span> <b class={kind}>{kind}</b> {message}
    </button>
  );
  return (
    <section class="problems" aria-label="Problems" aria-live="polite">
      {report?.diagnostics.length === 0 && (
        <p class="status">
          <span>{report.isStale ? 'Not checked' : 'No problems'}</span>
          <span class="hint">Esc, then Tab, leaves the editor</span>
        </p>
      )}
      {children}
      <ul>
        {report?.diagnostics.map(({ severity, span, message, related = [], help }) => (
          <li key={`${span.start} ${message}`}>
            {row(severity, span, message)}
            {related.map((note) => row('note', note.span, note.message))}
            {help && <p>{help}</p>}
          </li>
        ))}
      </ul>
    </section>
  );
}
