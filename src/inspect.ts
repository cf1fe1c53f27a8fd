// What can be learnt from a shader without the core, so with no wasm loaded.
import { type CheckOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import type { Reflection } from './reflect/reflection';
import type { Diagnostic } from './text/diagnostic';
import { type Reader, readUnit, reflectUnit, type Source } from './unit';

export function checkWith(reader: Reader, source: Source, options: CheckOptions): Diagnostic[] {
  validateSource(source, options);
  return runPhase('read', {}, () => reader.check(source, options));
}

/** Describes the shader as it is written. */
export function reflectWith(reader: Reader, source: Source, options: CheckOptions): Reflection {
  validateSource(source, options);
  return reflectUnit(readUnit(reader, source, options));
}
