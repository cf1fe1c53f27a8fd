// Picks the reader for a language.
import type { Dialect } from './glsl/dialect';
import { checkGlsl, readGlsl } from './glsl/read';
import type { Module } from './ir/module';
import type { CheckOptions } from './options';
import { checkSpirv, readSpirv, type SpirvSource } from './spirv/read';
import type { Diagnostic } from './text/diagnostic';
import type { Locator } from './text/lines';
import { checkWgsl, readWgsl } from './wgsl/read';

/** Text or, with `from: 'spirv'`, bytes or words. */
export type Source = string | SpirvSource;

export interface Shader {
  module: Module;
  warnings: Diagnostic[];
  /** WGSL has none. */
  dialect?: Dialect;
  /** For a source that is not text. */
  locator?: Locator;
}

/** Throws `ShaderError` if the shader has errors. */
export function readShader(source: Source, options: CheckOptions): Shader {
  if (typeof source !== 'string') return readSpirv(source, options);
  return options.from === 'glsl' ? readGlsl(source, options) : readWgsl(source, options);
}

export function checkShader(source: Source, options: CheckOptions): Diagnostic[] {
  if (typeof source !== 'string') return checkSpirv(source, options);
  return options.from === 'glsl' ? checkGlsl(source, options) : checkWgsl(source, options);
}
