import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export const node = (...args) => promisify(execFile)(process.execPath, args);

/**
 * Compiles `assembly/entries/NAME.ts` for a target of asconfig.json. Each build has a process of its own, since one
 * that follows another comes out larger.
 */
export function compileEntry(name, target, outFile, moreFlags = []) {
  const flags = ['--target', target, '--transform', './scripts/asc-transform.js', '--outFile', outFile];
  // The smallest build borrows the host's `sin`, `pow` and the like. It writes no code, whose bytes could depend on them.
  if (name === 'check') flags.push('--use', 'Math=JSMath');
  if (['check', 'wgsl', 'glsl'].includes(name)) flags.push('--use', 'WEB_ONLY=1');
  // An analysis is a tenth quicker so, for a sixth more bytes. It is for tools, and not for pages that run shaders.
  if (name === 'amd') flags.push('--shrinkLevel', '0');
  if (name === 'language') flags.push('--use', 'EDITOR=1');
  return node('node_modules/assemblyscript/bin/asc.js', `assembly/entries/${name}.ts`, ...flags, ...moreFlags);
}
