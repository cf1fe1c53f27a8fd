// The packages that a project has installed, which are its own and not Sinter's.
import { resolve as absolute } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { resolve } from 'import-meta-resolve';
import { isFile } from './files';

/** The file that an import in the file at `importer` would load. */
export function resolvePackage(specifier: string, importer: string): string | undefined {
  try {
    const path = fileURLToPath(resolve(specifier, pathToFileURL(absolute(importer)).href));
    return isFile(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

export async function importPackage<Module>(specifier: string, importer: string): Promise<Module | undefined> {
  const path = resolvePackage(specifier, importer);
  return path && import(/* @vite-ignore */ pathToFileURL(path).href);
}
