import { EditorState } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Code, reveal } from '../editor/code';
import { linkedRanges } from '../editor/marks';
import { SYNTAXES } from '../editor/syntax';
import type { Focusing } from '../focus';
import type { Listing } from '../report';

interface LinkedListingProps extends Focusing {
  label: string;
  listing: Listing;
  syntax: keyof typeof SYNTAXES;
  /** For minified text, where a line is the whole shader. */
  wrap?: boolean;
}

export const READ_ONLY = EditorState.readOnly.of(true);
const LINE_NUMBERS = lineNumbers();

/** Generated text, which shows what came of the focused source line, and focuses the line behind what is pointed at. */
export function LinkedListing({ label, listing, syntax, wrap, focus, setFocus }: LinkedListingProps) {
  const view = useRef<EditorView>(null);
  const linked = useMemo(() => listing.origins.filter(({ line }) => line === focus.line), [listing, focus.line]);
  const extension = useMemo(
    () => [READ_ONLY, LINE_NUMBERS, SYNTAXES[syntax], wrap ? EditorView.lineWrapping : [], linkedRanges(linked, !wrap)],
    [linked, syntax, wrap],
  );

  useEffect(() => {
    if (view.current && focus.pane !== 'listing' && linked.length > 0) reveal(view.current, linked[0].from);
  }, [linked]);

  function point(position: number | undefined) {
    if (position === undefined || !view.current) return setFocus({});
    const row = view.current.state.doc.lineAt(position);
    const inRow = listing.origins.filter(({ from }) => from >= row.from && from <= row.to);
    setFocus({ pane: 'listing', line: (inRow.findLast(({ from }) => from <= position) ?? inRow[0])?.line });
  }

  return <Code label={label} text={listing.text} extension={extension} view={view} onPoint={point} />;
}
