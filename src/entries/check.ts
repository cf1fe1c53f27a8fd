// The entry `sinter/check`: checks and reflects WGSL, and compiles nothing.
import spelled from 'check.wasm';
import { Engine } from '../core/engine';
import { checkWgsl, reflectWgsl } from '../driver/inspect';
import type { Only } from '../driver/options';
import { confineTo } from '../driver/validate';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions as AnyCheckOptions } from '../text/source-options';

export { InternalError } from '../pipeline/internal-error';
export { mergeBindGroupLayouts } from '../reflect/layouts';
export type * from '../reflect/reflection';
export { type Diagnostic, type Severity, ShaderError, type Span } from '../text/diagnostic';

export type CheckOptions = Only<'wgsl', AnyCheckOptions>;

const engine = /* @__PURE__ */ new Engine(() => spelled);

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: string, options: CheckOptions = {}): Diagnostic[] {
  return checkWgsl(engine, source, confineTo('wgsl', options, 'check'));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  return reflectWgsl(engine, source, confineTo('wgsl', options, 'check'));
}
