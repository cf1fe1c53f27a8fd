import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { settingsOf } from './options';
import { parseRequest } from './request';
import type { Session } from './session';

const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null };

let version: string | undefined;

/** A digest of all but the files that a module depends on: a shader's, or with no `id` a script's. */
export function cacheKeyOf(id: string | undefined, session: Session): string {
  // By its code, since two installs from git may differ under one version number.
  version ??= digestOf(['sinter', 'sinter/plugin'].map((entry) => readFileSync(pathOf(entry))));
  const { config, preprocess } = session.options;
  return digestOf([version, inspect([config && resolve(config), `${preprocess}`, choicesOf(id, session)], IN_FULL)]);
}

/** What the `compile` function gives, and not its text, which says nothing of the variables that it reads. */
function choicesOf(id: string | undefined, { options, isProduction }: Session) {
  try {
    return [settingsOf({}, options, id === undefined ? id : parseRequest(id)), isProduction];
  } catch (error) {
    // Loading the shader reports it.
    return String(error);
  }
}

const pathOf = (entry: string): string => createRequire(import.meta.url).resolve(entry);

const digestOf = (parts: (string | Uint8Array)[]): string =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
