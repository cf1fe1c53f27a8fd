import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const temporaryFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'sinter-')));

export const removeFolder = (folder) => rmSync(folder, { recursive: true, force: true });

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder with these files, which lasts as long as the current test. */
export function projectWith(files) {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  writeFiles(folder, files);
  return folder;
}
