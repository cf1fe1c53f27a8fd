// The editors that .ci/install-editors puts in build/editors.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export function installed(path) {
  const whole = fileURLToPath(new URL(`../../build/editors/${path}`, import.meta.url));
  if (!existsSync(whole)) throw new Error(`${whole} is missing: run .ci/install-editors`);
  return whole;
}

/** Variables that keep an editor out of the user's own settings, and in this folder. */
export const homeAt = (folder) =>
  Object.fromEntries(
    ['CONFIG', 'DATA', 'STATE', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, join(folder, kind.toLowerCase())]),
  );
