import { EditorView } from '@codemirror/view';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Code, reveal } from '../editor/code';
import { LINE_NUMBERS, READ_ONLY } from '../editor/editing';
import { markedRanges } from '../editor/marks';
import { SYNTAXES } from '../editor/syntax';
import { type Focusing, type Move, markOf } from '../focus';
import type { Listing } from '../report';

interface LinkedListingProps extends Focusing {
  label: string;
  listing: Listing;
  syntax: keyof typeof SYNTAXES;
  /** For minified text, where a line is the whole shader. */
  wrap?: boolean;
}

/** Generated text, which shows what came of the focused source line, and focuses the line behind what is pointed at. */
export function LinkedListing({ label, listing, syntax, wrap, focus, moveFocus }: LinkedListingProps) {
  const view = useRef<EditorView>(null);
  const extension = useMemo(() => {
    const marks = ['linked', 'pointed'].map((name) =>
      markedRanges(
        listing.origins.filter(({ line }) => markOf(focus, line) === name),
        name,
        !wrap,
      ),
    );
    return [READ_ONLY, LINE_NUMBERS, SYNTAXES[syntax], wrap ? EditorView.lineWrapping : [], marks];
  }, [listing, focus.held, focus.pointed, syntax, wrap]);

  useEffect(() => {
    const first = listing.origins.find(({ line }) => line === focus.shown);
    if (view.current && focus.pane !== 'listing' && first) reveal(view.current, first.from);
  }, [listing, focus.shown]);

  function lineAt(position: number): number | undefined {
    const row = (view.current as EditorView).state.doc.lineAt(position);
    const inRow = listing.origins.filter(({ from }) => from >= row.from && from <= row.to);
    return (inRow.findLast(({ from }) => from <= position) ?? inRow[0])?.line;
  }
  const point = (by: Move['by'], position?: number) =>
    moveFocus({ by, pane: 'listing', line: position === undefined ? position : lineAt(position) });

  return <Code label={label} text={listing.text} extension={extension} view={view} onPoint={point} />;
}
