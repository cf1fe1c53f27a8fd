import picomatch from 'picomatch';
import { glob } from 'tinyglobby';

/** The files that match, named from the folder where the pattern starts. Undefined if it is no pattern. */
export async function matchGlob(pattern: string): Promise<{ base: string; names: string[] } | undefined> {
  const { isGlob, prefix, base, glob: rest } = picomatch.scan(pattern, { nonegate: true, unescape: true });
  if (!isGlob) return undefined;
  const cwd = prefix + base || '.';
  return { base: cwd, names: await glob(rest, { cwd, ignore: '**/node_modules', expandDirectories: false }) };
}
