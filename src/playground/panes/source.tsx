import { history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { type Diagnostic as Lint, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { type EditorView, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Diagnostic } from '../../entries';
import { Select } from '../controls';
import { Code, reveal } from '../editor/code';
import { heatGutter } from '../editor/heat';
import { lineClasses } from '../editor/marks';
import { SYNTAXES } from '../editor/syntax';
import { LANGUAGES } from '../state';
import { Overrides } from './overrides';
import { Problems } from './problems';
import type { PaneProps } from './props';

const EDITING = [
  lineNumbers(),
  SYNTAXES.shader,
  history(),
  bracketMatching(),
  keymap.of([...historyKeymap, ...lintKeymap, indentWithTab]),
];

export function SourcePane({ state, update, report, focus, setFocus }: PaneProps) {
  const view = useRef<EditorView>(null);
  const pressure = report?.isStale ? undefined : report?.analysis.value?.pressure;
  const heat = useMemo(() => heatGutter(pressure), [pressure]);
  const extension = useMemo(() => [EDITING, heat, lineClasses([[focus.line ?? 0, 'linked']])], [heat, focus.line]);

  const entryPoints = Object.values(report?.declared?.entry ?? {}).flatMap((list) => list.map(({ name }) => name));

  useEffect(() => {
    const editor = view.current;
    if (editor && report?.source === editor.state.doc.toString()) {
      editor.dispatch(setDiagnostics(editor.state, report.diagnostics.map(lintOf)));
    }
  }, [report]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !focus.line || focus.pane === 'source' || focus.line > editor.state.doc.lines) return;
    reveal(editor, editor.state.doc.line(focus.line).from);
  }, [focus]);

  function point(position: number | undefined) {
    setFocus({
      pane: 'source',
      line: position === undefined ? position : view.current?.state.doc.lineAt(position).number,
    });
  }

  function jumpTo(offset: number) {
    const editor = view.current as EditorView;
    editor.dispatch({ selection: { anchor: Math.min(offset, editor.state.doc.length) }, scrollIntoView: true });
    editor.focus();
  }

  return (
    <section class="pane source" aria-label="Source">
      <div class="toolbar">
        <h2>Source</h2>
        <Select
          label="Language"
          choices={LANGUAGES}
          value={state.language}
          onChange={(language) => update({ language })}
        />
        {entryPoints.length > 1 && (
          <Select<string>
            label="Entry point"
            choices={{ '': 'All', ...Object.fromEntries(entryPoints.map((name) => [name, name])) }}
            value={entryPoints.includes(state.entryPoint) ? state.entryPoint : ''}
            onChange={(entryPoint) => update({ entryPoint })}
          />
        )}
      </div>
      <Overrides declared={report?.declared?.overrides ?? []} given={state.overrides} update={update} />
      <Code
        label="Shader source"
        text={state.source}
        extension={extension}
        view={view}
        onEdit={(source) => update({ source })}
        onPoint={point}
      />
      <Problems diagnostics={report?.diagnostics} jumpTo={jumpTo} />
    </section>
  );
}

const lintOf = ({ severity, span, message, help, code }: Diagnostic): Lint => ({
  from: span.start,
  to: span.end,
  severity,
  message: help ? `${message}\n${help}` : message,
  source: code,
});
