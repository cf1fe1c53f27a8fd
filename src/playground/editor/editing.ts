// What makes an editor one to type in, or one to read.
import { history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { lintKeymap } from '@codemirror/lint';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';

/** The next key but Tab ends it sooner. */
const TAB_LEAVES_MS = 3_600_000;

/** CodeMirror's own Esc does this only for two seconds, and not if it has a selection to clear or a list to close. */
const ESCAPE_THEN_TAB = EditorView.domEventObservers({
  keydown: ({ key }, view) => key === 'Escape' && queueMicrotask(() => view.setTabFocusMode(TAB_LEAVES_MS)),
  mousedown: (_, view) => view.setTabFocusMode(false),
  blur: (_, view) => view.setTabFocusMode(false),
});

export const EDITING: Extension = [
  history(),
  bracketMatching(),
  // Text from a web page has no-break spaces, which look right and are errors.
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  keymap.of([...historyKeymap, ...lintKeymap, indentWithTab]),
  ESCAPE_THEN_TAB,
];

/** It still has a cursor, which must not bring up a phone's keyboard. */
export const READ_ONLY: Extension = [
  EditorState.readOnly.of(true),
  EditorView.contentAttributes.of({ inputmode: 'none' }),
];

export const LINE_NUMBERS = lineNumbers();
