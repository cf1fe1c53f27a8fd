// Every shader that the user has typed in, kept until the user deletes it. All tabs share them, each under its own key.
import * as v from 'valibot';
import { StateSchema } from '../state';
import type { Shader } from './history';
import { keysIn, newKey, read, remove, write } from './stored';

const DraftSchema = v.object({ key: v.string(), savedAt: v.number(), state: StateSchema });

export type Draft = v.InferOutput<typeof DraftSchema>;

export const draftAt = (key: string): Draft | undefined => read('localStorage', key, DraftSchema);

/** Returns whether there was room. */
export const saveDraft = (draft: Draft): boolean => write('localStorage', draft.key, draft);

export const deleteDraft = (key: string): void => remove('localStorage', key);

/** Saves a shader as its draft. One that no longer holds `lastSource` has another tab's work, and is left alone. */
export function drafted({ id, state, draft }: Shader, lastSource: string): Shader {
  const key = draft && draftAt(draft)?.state.source === lastSource ? draft : newKey('draft');
  const isBlank = state.source.trim() === '';
  if (isBlank) deleteDraft(key);
  return { id, state, draft: key, isUnsaved: !isBlank && !saveDraft({ key, savedAt: Date.now(), state }) };
}

/** The latest first. */
export const allDrafts = (): Draft[] =>
  keysIn('localStorage')
    .flatMap((key) => draftAt(key) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
