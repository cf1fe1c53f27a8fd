// Every shader that the user has typed in, kept until the user deletes it. All tabs share them, each under its own key.
import * as v from 'valibot';
import { StateSchema } from '../state';
import { keysIn, newKey, read, remove, write } from './stored';

const DraftSchema = v.object({ key: v.string(), savedAt: v.number(), state: StateSchema });

export type Draft = v.InferOutput<typeof DraftSchema>;

export const newDraftKey = (): string => newKey('draft');

export const draftAt = (key: string): Draft | undefined => read('localStorage', key, DraftSchema);

/** Returns whether there was room. */
export const saveDraft = (draft: Draft): boolean => write('localStorage', draft.key, draft);

export const deleteDraft = (key: string): void => remove('localStorage', key);

/** The latest first. */
export const allDrafts = (): Draft[] =>
  keysIn('localStorage')
    .flatMap((key) => draftAt(key) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
