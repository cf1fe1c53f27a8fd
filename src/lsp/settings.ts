import { GPUS } from '../amd/analysis';
import type { EditorSettings } from './protocol';

export const DEFAULT_SETTINGS: EditorSettings = {
  gpu: 'navi21',
  waveSize: 64,
  typeHints: true,
  registerHints: true,
  costLens: true,
};

const CHOICES: Record<string, readonly unknown[]> = { gpu: GPUS, waveSize: [32, 64] };

/** What is left out stays as it was, and so does a wrong value, of which `warn` is told. */
export function withSettings(earlier: EditorSettings, given: unknown, warn: (message: string) => void): EditorSettings {
  const settings: Record<string, unknown> = { ...earlier };
  for (const name in settings) {
    const value = (given as Record<string, unknown> | null | undefined)?.[name] ?? settings[name];
    const choices = CHOICES[name] ?? [true, false];
    if (choices.includes(value)) settings[name] = value;
    else warn(`Sinter's setting ${name} must be one of ${choices.join(', ')}, not ${JSON.stringify(value)}.`);
  }
  return settings as unknown as EditorSettings;
}
