// What can be learnt from a shader without the core, so with no wasm loaded.
import { type CheckOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import { reflectModule } from './reflect';
import type { Reflection } from './reflect/reflection';
import type { Diagnostic } from './text/diagnostic';
import { checkWgsl, readWgsl } from './wgsl/read';

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: string, options: CheckOptions = {}): Diagnostic[] {
  validateSource(source);
  return runPhase('read', {}, () => checkWgsl(source, options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  validateSource(source);
  return runPhase('read', {}, () => reflectModule(readWgsl(source, options).module));
}
