// The packages that a project has installed, which are its own and not Sinter's.
import { resolve as absolute, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';
import { foldersFrom, isFile, isFolder } from './files';

/** Whether a project's configs and packages may be run. An editor opens projects that its user does not trust. */
export const trust = { runsCode: true };

/** The file that an import in the file at `importer` would load. */
export function resolvePackage(specifier: string, importer: string): string | undefined {
  if (!trust.runsCode) return undefined;
  try {
    const path = fileURLToPath(resolve(specifier, pathToFileURL(absolute(importer)).href));
    return isFile(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** By specifier and the nearest folder that has packages. Node keeps each module for good, too. */
const imported = new Map<string, unknown>();

export async function importPackage<Module>(specifier: string, importer: string): Promise<Module | undefined> {
  const home = [...foldersFrom(dirname(importer))].find((folder) => isFolder(join(folder, 'node_modules')));
  const key = `${specifier} ${home}`;
  const path = imported.has(key) ? undefined : resolvePackage(specifier, importer);
  if (path) imported.set(key, import(/* @vite-ignore */ pathToFileURL(path).href));
  return imported.get(key) as Module | undefined;
}
