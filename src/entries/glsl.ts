// The entry `sinter/glsl`: GLSL in, GLSL out.
import spelled from 'glsl.wasm';
import { type CompileResult, compileWith, type Route } from '../compile';
import { Engine } from '../core/engine';
import { GLSL_WORDINGS } from '../diagnostics/problems/glsl';
import { OPERATIONS_WORDINGS } from '../diagnostics/problems/operations';
import { RESOURCES_WORDINGS } from '../diagnostics/problems/resources';
import { STAGES_WORDINGS } from '../diagnostics/problems/stages';
import { compileOpen, linkOpen } from '../glsl/open';
import { checkGlsl, readGlsl } from '../glsl/read';
import { checkWith, reflectWith } from '../inspect';
import { type LinkOptions as AnyLinkOptions, linkWith, type Stages } from '../link';
import { vetGlsl } from '../no-guess';
import {
  type CheckOptions as AnyCheckOptions,
  type CompileOptions as AnyCompileOptions,
  confineTo,
  type Only,
} from '../options';
import type { Reflection } from '../reflect/reflection';
import { IR_TARGET } from '../targets';
import { GLSL_TARGET } from '../targets/glsl';
import type { Diagnostic } from '../text/diagnostic';
import type { Reader } from '../unit';

export type { IncludeResolver } from '../options';
export { WORKAROUNDS, type Workaround } from '../pipeline/workarounds';
export * from './common';
export type { Stages };

export type CheckOptions = Only<'glsl', AnyCheckOptions>;
export type CompileOptions = Only<'glsl', AnyCompileOptions>;
export type LinkOptions = Only<'glsl', AnyLinkOptions>;

const reader: Reader = { read: readGlsl };

const engine = /* @__PURE__ */ new Engine(() => spelled);

const routeOf = ({ to }: CompileOptions): Route => ({
  reader,
  engine,
  wordings: { ...STAGES_WORDINGS, ...RESOURCES_WORDINGS, ...OPERATIONS_WORDINGS, ...GLSL_WORDINGS },
  vet: vetGlsl,
  target: to === 'ir' ? IR_TARGET : GLSL_TARGET,
});

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(source: string, options: CompileOptions = {}): CompileResult {
  const run = options.to === 'ir' ? compileWith : compileOpen;
  return run(routeOf(options), source, confineTo('glsl', options)) as CompileResult;
}

/**
 * Compiles a vertex and a fragment shader as one program, without the varyings that the fragment stage never reads.
 * Throws `ShaderError`, with its `stage`.
 */
export function link(sources: Stages<string>, options: LinkOptions = {}): Stages<CompileResult> {
  const run = options.to === 'ir' ? linkWith : linkOpen;
  return run(routeOf(options), sources, confineTo('glsl', options)) as Stages<CompileResult>;
}

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: string, options: CheckOptions = {}): Diagnostic[] {
  return checkWith(checkGlsl, source, confineTo('glsl', options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  return reflectWith(reader, source, confineTo('glsl', options));
}
