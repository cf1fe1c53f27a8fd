import { useEffect, useState } from 'preact/hooks';
import { FIRST_EXAMPLE } from './examples';
import { fragmentOf, stateOf } from './link';
import type { State, Update } from './state';

/** Browsers limit how often an address may change. */
const SAVE_DELAY_MS = 250;

/** The state, kept in the page's address. */
export function useLinkedState(notify: (notice: string) => void): [State, Update] {
  function read(): State {
    const linked = location.hash ? stateOf(location.hash.slice(1)) : FIRST_EXAMPLE;
    if (!linked) notify('That link is damaged or cut short, so here is an example.');
    return linked ?? FIRST_EXAMPLE;
  }
  const [state, setState] = useState(read);

  useEffect(() => {
    const follow = () => setState(read());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  useEffect(() => {
    if (state === FIRST_EXAMPLE) return undefined;
    const timer = setTimeout(() => saveInAddress(state) || notify(TOO_LARGE), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [state]);

  return [state, (change) => setState((current) => ({ ...current, ...change }))];
}

export const TOO_LARGE = 'This shader is too large for a link.';

/** Returns whether it fitted. */
export function saveInAddress(state: State): boolean {
  const fragment = fragmentOf(state);
  history.replaceState(null, '', fragment ? `#${fragment}` : location.pathname);
  return fragment !== undefined;
}
