// What can be learnt from a shader without the core, so with no wasm loaded.
import { type CheckOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import { checkShader, readShader } from './read';
import { reflectModule } from './reflect';
import type { Reflection } from './reflect/reflection';
import type { Diagnostic } from './text/diagnostic';

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: string, options: CheckOptions = {}): Diagnostic[] {
  validateSource(source, options);
  return runPhase('read', {}, () => checkShader(source, options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  validateSource(source, options);
  return runPhase('read', {}, () => reflectModule(readShader(source, options).module));
}
