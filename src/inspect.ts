// What can be learnt from a shader without the core, so with no wasm loaded.
import { type CheckOptions, type CompileOptions, validateOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import { checkShader, type Source } from './read';
import type { Reflection } from './reflect/reflection';
import type { Diagnostic } from './text/diagnostic';
import { legalize, readUnit, reflectUnit } from './translate';

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: Source, options: CheckOptions = {}): Diagnostic[] {
  validateSource(source, options);
  return runPhase('read', {}, () => checkShader(source, options));
}

/** A shader's entry points, bindings, layouts and overrides; with `to`, as a translation would have them. Throws `ShaderError` if the shader has errors. */
export function reflect(source: Source, options: CompileOptions = {}): Reflection {
  validateSource(source, options);
  validateOptions(options);
  return reflectUnit(legalize([readUnit(source, options)], options)[0]);
}
