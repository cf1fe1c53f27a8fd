// The project's own source files, for the tests that hold its structure.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

const root = new URL('../../', import.meta.url);

const filesIn = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);

/** The text of each file, by its path from the root. */
export const SOURCES = new Map(
  ['assembly', 'src'].flatMap(filesIn).map((path) => [path, readFileSync(new URL(path, root), 'utf8')]),
);

/** The source files that one imports, for their types too. */
export function importsOf(path) {
  const specifiers = SOURCES.get(path).matchAll(/(?:from |import\()'(\.[^']*)'/g);
  return [...specifiers].flatMap(([, specifier]) => {
    const base = posix.join(posix.dirname(path), specifier);
    return [`${base}.ts`, `${base}.tsx`, `${base}/index.ts`].find((each) => SOURCES.has(each)) ?? [];
  });
}
