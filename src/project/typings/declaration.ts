// The file beside a shader that gives its import a type.
import { readFileSync, writeFileSync } from 'node:fs';
import { type CompileOptions, reflect } from '../../entries';
import { working } from '../compile';
import { isFile, ProjectError, shortPath } from '../files';
import type { Shader } from '../model';
import { type Exports, exportsOf, NO_EXPORTS } from './exports';

const HEADER = '// Written by Sinter, from the shader of this name. Do not edit.';

/** They are made from the source, so that minifying and mangling change none of them. Throws `ShaderError`. */
export function exportsOfShader(shader: Shader, options: CompileOptions): Exports {
  if (shader.piece && (options.to ?? options.from) === options.from) {
    const described = shader.piece.describe();
    return described ? exportsOf(described.reflection, described.isExact) : NO_EXPORTS;
  }
  const whole = shader.whole();
  return exportsOf(working(whole, () => reflect(whole.source, { ...options, ...whole.options })));
}

/** TypeScript looks here for the types of an import that ends in the shader's own extension. */
export const declarationPathOf = (shader: string): string => `${shader}.d.ts`;

export const declarationOf = ({ declarations }: Exports, isBinary: boolean): string => `${HEADER}
declare const code: ${isBinary ? 'Uint32Array<ArrayBuffer>' : 'string'};
export default code;
export const reflection: import("sinter").Reflection;
${declarations}`;

/** Leaves a file that is up to date alone, so that nothing that watches it stirs, and never replaces someone else's. */
export function writeDeclaration(
  path: string,
  text: string,
  write: (path: string, text: string) => void = writeFileSync,
): void {
  const old = isFile(path) ? readFileSync(path, 'utf8').replace(/^\ufeff|\r/g, '') : undefined;
  if (old?.trim() && !old.startsWith(HEADER))
    throw new ProjectError(`${shortPath(path)} was not written by Sinter, and is left as it is`);
  if (old !== text) write(path, text);
}
