import { FIRST_EXAMPLE } from '../examples';
import { likelyLanguage } from '../likely-language';
import type { State } from '../state';
import { deleteDraft, draftAt, newDraftKey, saveDraft } from './drafts';
import { type Shader, saveInHistory, saveInSession, shaderInHistory } from './history';
import { stateOf } from './link';
import { newKey } from './stored';

const ADDRESS_DELAY_MS = 250;

export const TOO_LARGE = 'This shader is too large for a link.';
const NO_ROOM = 'The browser will not store this draft, so it lasts only as long as this tab.';

interface Watcher {
  show: (shader: Shader) => void;
  notify: (notice: string) => void;
}

/** Holds the shader that is open, and saves each change before it is shown. */
export class Desk {
  shader: Shader;
  /** By their text, so that an Undo that brings one back brings its controls too. */
  private readonly earlier = new Map<string, Shader>();
  /** The IDs of the shaders that could not be saved as drafts. */
  private readonly unsaved = new Set<string>();
  private hasLink = true;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly watcher: Watcher) {
    this.shader = this.atAddress();
    addEventListener('popstate', () => this.show(this.atAddress()));
    addEventListener('storage', () => this.rescueDraft());
    addEventListener('beforeunload', (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  /** Changes the open shader, or its controls. */
  update = (change: Partial<State>): void => {
    const { id, state, draft } = this.shader;
    const isTyped = change.source !== undefined || (draft !== undefined && draftAt(draft) !== undefined);
    const shader = { id, state: { ...state, ...change }, draft };
    this.show(isTyped ? this.drafted(shader, state.source) : shader);
  };

  /** Puts another shader in its place, from which Back returns. */
  open = (state: State, draft?: string): void => this.push({ id: newKey('shader'), state, draft });

  /** Takes text that has replaced the shader's as another shader. */
  replaceText = (source: string): void => {
    const { id, state, draft } = this.shader;
    const isBlank = state.source.trim() === '';
    const known = this.earlier.get(source);
    const language = likelyLanguage(source, state.language);
    const next = known ?? { id, state: { ...state, source, language, entryPoint: '', overrides: {} }, draft };
    if (isBlank) this.show(this.drafted({ ...next, id }, source));
    else if (known) this.open(known.state, known.draft);
    else this.push(this.drafted({ id: newKey('shader'), state: next.state }, source));
  };

  /** Returns whether the shader fits in it. */
  saveAddress = (): boolean => {
    clearTimeout(this.timer);
    const hadLink = this.hasLink;
    this.hasLink = saveInHistory(this.shader);
    if (hadLink && !this.hasLink) this.watcher.notify(TOO_LARGE);
    return this.hasLink;
  };

  private atAddress(): Shader {
    const saved = shaderInHistory();
    if (saved) {
      // The address may trail it by the last keystrokes.
      if (location.hash || saved.draft) saveInHistory(saved);
      return saved;
    }
    const linked = location.hash ? stateOf(location.hash.slice(1)) : FIRST_EXAMPLE;
    if (!linked) this.watcher.notify('That link is damaged or cut short, so here is an example.');
    const shader = { id: newKey('shader'), state: linked ?? FIRST_EXAMPLE };
    history.replaceState(shader, '');
    return shader;
  }

  private push(shader: Shader): void {
    saveInHistory(this.shader);
    saveInHistory(shader, 'pushState');
    this.show(shader);
  }

  private show(shader: Shader): void {
    const { id, state } = this.shader;
    if (shader.id !== id && state.source.trim()) this.earlier.set(state.source, this.shader);
    this.shader = shader;
    if (!saveInSession(shader)) this.saveAddress();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.saveAddress, ADDRESS_DELAY_MS);
    this.watcher.show(shader);
  }

  /** Saves a draft. One whose text is no longer what this tab last saw is another tab's, and is left alone. */
  private drafted(shader: Shader, lastSource: string): Shader {
    const { id, state, draft } = shader;
    const key = draft && draftAt(draft)?.state.source === lastSource ? draft : newDraftKey();
    const isBlank = state.source.trim() === '';
    if (isBlank) deleteDraft(key);
    if (isBlank || saveDraft({ key, savedAt: Date.now(), state })) this.unsaved.delete(id);
    else if (!this.unsaved.has(id)) {
      this.unsaved.add(id);
      this.watcher.notify(NO_ROOM);
    }
    return { id, state, draft: key };
  }

  /** When another tab edits the draft that is open here too, this text gets a draft of its own. */
  private rescueDraft(): void {
    const { state, draft } = this.shader;
    const saved = draft && draftAt(draft);
    if (saved && saved.state.source !== state.source && !this.unsaved.has(this.shader.id)) {
      this.show(this.drafted(this.shader, state.source));
    }
  }
}
