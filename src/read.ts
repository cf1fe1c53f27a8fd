// Picks the reader for a language.
import type { Dialect } from './glsl/dialect';
import { checkGlsl, readGlsl } from './glsl/read';
import type { Module } from './ir/module';
import type { CheckOptions } from './options';
import type { Diagnostic } from './text/diagnostic';
import { checkWgsl, readWgsl } from './wgsl/read';

export interface Shader {
  module: Module;
  warnings: Diagnostic[];
  /** Only GLSL has one. */
  dialect?: Dialect;
}

/** Throws `ShaderError` if the shader has errors. */
export const readShader = (source: string, options: CheckOptions): Shader =>
  options.from === 'glsl' ? readGlsl(source, options) : readWgsl(source, options);

export const checkShader = (source: string, options: CheckOptions): Diagnostic[] =>
  options.from === 'glsl' ? checkGlsl(source, options) : checkWgsl(source, options);
