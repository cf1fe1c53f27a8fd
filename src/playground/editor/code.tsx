import { defaultKeymap, isolateHistory } from '@codemirror/commands';
import { searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Move } from '../focus';
import { startsAnother } from './starts-another';

export interface CodeProps {
  label: string;
  text: string;
  /** Applied whenever it is another object. */
  extension: Extension;
  /** Gets the position of the pointer or the cursor, and none when the pointer leaves. */
  onPoint?: (by: Move['by'], position?: number) => void;
  /** `isAnother` says that the edit left little or nothing of the text. */
  onEdit?: (text: string, isAnother: boolean) => void;
  view: RefObject<EditorView | null>;
}

const replaced = Annotation.define<true>();
const changeable = new Compartment();

/** A CodeMirror editor. */
export function Code(props: CodeProps) {
  const { label, text, extension, view } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const extensions = [
      changeable.of([]),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': label }),
      reporting(() => latest.current),
    ];
    const editor = new EditorView({ parent: parent.current as HTMLElement, doc: text, extensions });
    view.current = editor;
    return () => editor.destroy();
  }, [label]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    if (doc.toString() === text) return;
    editor.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: [replaced.of(true), isolateHistory.of('full')],
    });
    // A listing keeps its place while its source is edited. A source is replaced only by another.
    if (props.onEdit) editor.dispatch({ effects: EditorView.scrollIntoView(0, { y: 'end' }) });
  }, [label, text]);

  useLayoutEffect(() => view.current?.dispatch({ effects: changeable.reconfigure(extension) }), [label, extension]);

  return <div class="code" ref={parent} />;
}

const reporting = (props: () => CodeProps): Extension => [
  EditorView.updateListener.of(({ docChanged, selectionSet, state, changes, transactions }) => {
    if (transactions.some((transaction) => transaction.annotation(replaced))) return;
    const isAnother = docChanged && startsAnother(changes);
    if (docChanged) props().onEdit?.(state.doc.toString(), isAnother);
    if (selectionSet && !isAnother) props().onPoint?.('cursor', state.selection.main.head);
  }),
  EditorView.domEventObservers({
    mousemove: ({ x, y }, view) => props().onPoint?.('pointer', view.posAtCoords({ x, y }, false)),
    mouseleave: () => props().onPoint?.('pointer'),
  }),
];

/** Scrolls the editor alone, where CodeMirror's own way would move the page too. */
export function reveal(view: EditorView, position: number): void {
  const { top, bottom } = view.lineBlockAt(Math.min(position, view.state.doc.length));
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (bottom <= scrollTop || top >= scrollTop + clientHeight - view.defaultLineHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 3;
  }
}
