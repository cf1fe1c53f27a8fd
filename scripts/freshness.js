import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A folder and all that is in it. The folders count too, since deleting a file changes nothing else. */
export const tree = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];

const changedAt = (path) => statSync(path).mtimeMs;

/** Whether the outputs exist, and no input is newer. */
export function areFresh(outputs, inputs) {
  if (!outputs.every(existsSync)) return false;
  const builtAt = Math.min(...outputs.map(changedAt));
  return inputs.every((path) => changedAt(path) < builtAt);
}
