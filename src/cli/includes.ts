// Where `#include` leads.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { IncludeResolver } from '../entries';
import type { Call } from './arguments';
import { identityOf, statOf } from './file-system';

/** A comment, which hides what is in it, or the name of an include. */
const COMMENT_OR_INCLUDE = /\/\/.*|\/\*[\s\S]*?\*\/|\binclude[ \t]*(?:"([^"\n\r]+)"|<([^>\n\r]+)>)/g;

const candidatesFor = (name: string, includer: string, { flags }: Call): string[] =>
  [dirname(includer), ...(flags['include-dir'] ?? [])].map((folder) => join(folder, name));

const isFile = (path: string) => statOf(path)?.isFile();

/**
 * For the input at `path`, which the compiler knows as `fileName`. `sought` collects each path where an `#include`
 * looked, since a change there may change the result.
 */
export function resolverFor(path: string, fileName: string, call: Call, sought: string[] = []): IncludeResolver {
  return (name, includer) => {
    const candidates = candidatesFor(name, includer === fileName ? path : includer, call);
    sought.push(...candidates);
    const found = candidates.find(isFile);
    return found && { name: found, source: readFileSync(found, 'utf8') };
  };
}

/** The identities of the files that a source includes, directly or not, under any setting of its macros. */
export function includedBy(path: string, source: string, call: Call, included = new Set<string>()): Set<string> {
  for (const [, quoted, bracketed] of source.replace(/\\\r?\n/g, '').matchAll(COMMENT_OR_INCLUDE)) {
    const name = quoted ?? bracketed;
    const found = name && candidatesFor(name, path, call).find(isFile);
    if (!found || included.has(identityOf(found))) continue;
    included.add(identityOf(found));
    includedBy(found, textIfReadable(found), call, included);
  }
  return included;
}

/** Compiling reports a file that cannot be read. */
function textIfReadable(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
