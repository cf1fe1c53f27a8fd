import { type Diagnostic as Lint, setDiagnostics } from '@codemirror/lint';
import type { EditorView } from '@codemirror/view';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Diagnostic } from '../../entries';
import { Select } from '../controls';
import { assistance } from '../editor/assistance';
import { Code, reveal } from '../editor/code';
import { EDITING, LINE_NUMBERS, READ_ONLY } from '../editor/editing';
import { heatGutter } from '../editor/heat';
import { lineClasses } from '../editor/marks';
import { SYNTAXES } from '../editor/syntax';
import { type Move, markOf } from '../focus';
import type { Desk } from '../keeping/desk';
import { likelyLanguage } from '../likely-language';
import { LANGUAGES, type Language, withoutShader } from '../state';
import { Overrides } from './overrides';
import { Problems } from './problems';
import type { PaneProps } from './props';

const { spirv: _, ...TEXT_LANGUAGES } = LANGUAGES;

export function SourcePane({ desk, ...props }: PaneProps & { desk: Desk }) {
  const { state, update, report, focus, moveFocus } = props;
  const view = useRef<EditorView>(null);
  const isModule = state.language === 'spirv';
  const pressure = report?.isStale ? undefined : report?.analysis.value?.pressure;
  const heat = useMemo(() => heatGutter(pressure), [pressure]);
  const editing = useMemo(() => [assistance(() => desk.shader.state.language), EDITING, SYNTAXES.shader], []);
  const extension = useMemo(() => {
    const marks = lineClasses([focus.held, focus.pointed].map((line) => [line ?? 0, markOf(focus, line) ?? '']));
    return [LINE_NUMBERS, isModule ? [READ_ONLY, SYNTAXES.listing] : editing, heat, marks];
  }, [heat, isModule, focus.held, focus.pointed]);

  useEffect(() => {
    const editor = view.current as EditorView;
    if (report && report.source !== editor.state.doc.toString()) return;
    editor.dispatch(setDiagnostics(editor.state, report?.diagnostics.map(lintOf) ?? []));
  }, [report]);

  useEffect(() => {
    const editor = view.current as EditorView;
    if (!focus.shown || focus.pane === 'source' || focus.shown > editor.state.doc.lines) return;
    reveal(editor, editor.state.doc.line(focus.shown).from);
  }, [focus]);

  function point(by: Move['by'], position?: number) {
    const line = position === undefined ? position : view.current?.state.doc.lineAt(position).number;
    moveFocus({ by, pane: 'source', line });
  }

  function jumpTo(offset: number) {
    const editor = view.current as EditorView;
    editor.dispatch({ selection: { anchor: Math.min(offset, editor.state.doc.length) }, scrollIntoView: true });
    editor.focus();
  }

  // A module has no text to read in another language.
  const setLanguage = (language: Language) =>
    isModule ? desk.open({ ...withoutShader(state), language }) : update({ language });

  const entryPoints = Object.values(report?.declared?.entry ?? {}).flatMap((list) => list.map(({ name }) => name));
  return (
    <section class="pane source" aria-label="Source">
      <div class="toolbar">
        <h2>Source</h2>
        <Select<Language>
          label="Language"
          choices={(isModule ? LANGUAGES : TEXT_LANGUAGES) as typeof LANGUAGES}
          value={state.language}
          onChange={setLanguage}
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
      <Overrides
        key={desk.shader.id}
        declared={report?.declared?.overrides ?? []}
        given={state.overrides}
        wanted={report?.wanted ?? []}
        update={update}
      />
      <Code
        label={isModule ? 'Disassembled source' : 'Shader source'}
        text={isModule ? (report?.source ?? '') : state.source}
        extension={extension}
        view={view}
        onEdit={(source, isAnother) => (isAnother ? desk.replaceText(source) : update({ source }))}
        onPoint={point}
      />
      {desk.shader.isUnsaved && (
        <p class="unsaved" role="alert">
          The browser will not store this draft, so it lasts only as long as this tab. Deleting other drafts may make
          room.
        </p>
      )}
      <Problems report={report} jumpTo={jumpTo}>
        {report?.isStale && !isModule && <LanguageOffer {...props} />}
      </Problems>
    </section>
  );
}

function LanguageOffer({ state, update }: PaneProps) {
  const language = likelyLanguage(state.source, state.language);
  // A vertex shader that is half typed looks like a fragment shader.
  const isOffered = language !== state.language && (language !== 'fragment' || state.language === 'wgsl');
  return isOffered ? (
    <button type="button" class="offer" onClick={() => update({ language })}>
      This does not look like {LANGUAGES[state.language]}. <u>Read it as {LANGUAGES[language]}</u>
    </button>
  ) : null;
}

const lintOf = ({ severity, span, message, help, code }: Diagnostic): Lint => ({
  from: span.start,
  to: span.end,
  severity,
  message: help ? `${message}\n${help}` : message,
  source: code,
});
