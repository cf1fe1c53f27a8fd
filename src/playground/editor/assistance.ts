// Hover, completion and go-to-definition, from the language service.
import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import type { Description, SymbolKind } from '../../language';
import { type Answer, Asker, type Topic } from '../asker';
import type { Language } from '../state';
import { coloured } from './syntax';

type Ask = <About extends Topic>(topic: About, state: EditorState, offset: number) => Promise<Answer<About>>;

/** CodeMirror's names for its icons. */
const ICONS: Partial<Record<SymbolKind, string>> = {
  struct: 'class',
  alias: 'type',
  member: 'property',
  swizzle: 'property',
  parameter: 'variable',
  macro: 'constant',
  attribute: 'keyword',
  word: 'enum',
};

export function assistance(language: () => Language): Extension {
  const asker = new Asker();
  const ask: Ask = (topic, { doc }, offset) =>
    asker.ask({ topic, source: doc.toString(), language: language(), offset });
  return [hovers(ask), completions(ask), definitions(ask)];
}

const hovers = (ask: Ask): Extension =>
  hoverTooltip(
    async ({ state }, position) => {
      const hover = await ask('hover', state, position);
      return hover ? { pos: hover.start, end: hover.end, above: true, create: () => ({ dom: card(hover) }) } : null;
    },
    { hideOnChange: true },
  );

function card({ code, notes }: Description): HTMLElement {
  const element = (tag: string, ...children: (Node | string)[]) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const dom = element('div', element('pre', ...coloured(code)), ...notes.map((note) => element('p', note)));
  dom.className = 'description';
  return dom;
}

function completions(ask: Ask): Extension {
  const source: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{XID_Continue}.@#]/u)) return null;
    const found = await ask('completions', context.state, context.pos);
    if (!found) return null;
    const options = found.items.map(({ label, kind, detail, note }, rank) => ({
      label,
      detail,
      info: note,
      type: ICONS[kind] ?? kind,
      // Among equal matches, the service's order holds.
      sortText: `${rank}`.padStart(6, '0'),
    }));
    return { from: found.start, to: found.end, options };
  };
  return [autocompletion({ override: [source] }), keymap.of([{ key: 'Tab', run: acceptCompletion }])];
}

function definitions(ask: Ask): Extension {
  function jump(view: EditorView, offset: number): true {
    const { doc } = view.state;
    ask('definition', view.state, offset).then(([found] = []) => {
      // Only the cursor moves, since a key would replace a selection.
      if (found && view.state.doc === doc) view.dispatch({ selection: { anchor: found.start }, scrollIntoView: true });
    });
    view.focus();
    return true;
  }
  return [
    keymap.of([{ key: 'F12', run: (view) => jump(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: ({ x, y, button, ctrlKey, metaKey }, view) =>
        button === 0 && (ctrlKey || metaKey) && jump(view, view.posAtCoords({ x, y }, false)),
    }),
  ];
}
