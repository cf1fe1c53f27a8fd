import { FIRST_EXAMPLE } from '../examples';
import { likelyLanguage } from '../likely-language';
import { type State, withoutShader } from '../state';
import { draftAt, drafted } from './drafts';
import { type Shader, saveInHistory, saveInSession, shaderInHistory } from './history';
import { stateOf } from './link';
import { newKey } from './stored';

const ADDRESS_DELAY_MS = 250;

export const TOO_LARGE = 'This shader is too large for a link.';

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
    if (this.shader.isUnsaved) this.unsaved.add(this.shader.id);
    addEventListener('popstate', () => {
      this.dropNotice();
      this.show(this.atAddress());
    });
    addEventListener('storage', () => this.rescueDraft());
    addEventListener('beforeunload', (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  /** Changes the open shader, or its controls. */
  update = (change: Partial<State>): void => {
    const { state, draft } = this.shader;
    // A draft that was deleted comes back only with typing.
    const isDraft = change.source !== undefined || (draft !== undefined && draftAt(draft) !== undefined);
    const shader = { ...this.shader, state: { ...state, ...change } };
    this.show(isDraft ? drafted(shader, state.source) : shader);
  };

  /** Puts another shader in its place, from which Back returns. */
  open = (state: State, draft?: string): void => this.push({ id: newKey('shader'), state, draft });

  /** Takes text that has replaced the shader's as another shader. */
  replaceText = (source: string): void => {
    const { id, state } = this.shader;
    const known = this.earlier.get(source);
    const language = likelyLanguage(source, state.language);
    // A blank is not worth going Back to, so the text takes its place in the history.
    const isBlank = state.source.trim() === '';
    const pasted = { state: { ...withoutShader(state), source, language } };
    const shader = { ...(known ?? pasted), id: isBlank ? id : newKey('shader') };
    // An example or a file that an Undo brings back is still nobody's work.
    const next = known && !known.draft ? shader : drafted(shader, source);
    if (isBlank) this.show(next);
    else this.push(next);
  };

  /** For when a draft has been deleted, which may have made room. */
  retrySaving(): void {
    if (this.shader.isUnsaved) this.show(drafted(this.shader, this.shader.state.source));
  }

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
    this.dropNotice();
    this.show(shader);
  }

  /** What was said of one shader does not hold for the next. */
  private dropNotice(): void {
    this.hasLink = true;
    this.watcher.notify('');
  }

  private show(shader: Shader): void {
    const { id, state } = this.shader;
    if (shader.id !== id && state.source.trim()) this.earlier.set(state.source, this.shader);
    this.shader = shader;
    if (shader.isUnsaved) this.unsaved.add(shader.id);
    else this.unsaved.delete(shader.id);
    if (!saveInSession(shader)) this.saveAddress();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.saveAddress, ADDRESS_DELAY_MS);
    this.watcher.show(shader);
  }

  /** When another tab edits the draft that is open here too, this text gets a draft of its own. */
  private rescueDraft(): void {
    const { state, draft, isUnsaved } = this.shader;
    const saved = draft && draftAt(draft);
    if (!isUnsaved && saved && saved.state.source !== state.source) this.show(drafted(this.shader, state.source));
  }
}
