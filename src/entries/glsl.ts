// The entry `sinter/glsl`: GLSL in, GLSL out.
import spelled from 'glsl.wasm';
import { Engine } from '../core/engine';
import { GLSL_WORDINGS } from '../diagnostics/problems/glsl';
import { RESOURCES_WORDINGS } from '../diagnostics/problems/resources';
import { STAGES_WORDINGS } from '../diagnostics/problems/stages';
import { type CompileResult, compileWith, type Route } from '../driver/compile';
import { checkWith, reflectWith } from '../driver/inspect';
import { linkWith } from '../driver/link';
import { vetGlsl } from '../driver/no-guess';
import { compileOpen, linkOpen } from '../driver/open-macros';
import type {
  CompileOptions as AnyCompileOptions,
  LinkOptions as AnyLinkOptions,
  Only,
  Stages,
} from '../driver/options';
import { IR_TARGET } from '../driver/targets';
import { GLSL_TARGET } from '../driver/targets/glsl';
import { confineTo } from '../driver/validate';
import { GLSL_READER } from '../glsl/reader';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions as AnyCheckOptions } from '../text/source-options';

export { WORKAROUNDS, type Workaround } from '../pipeline/workarounds';
export type { IncludeResolver } from '../text/source-options';
export * from './common';
export type { Stages };

export type CheckOptions = Only<'glsl', AnyCheckOptions>;
export type CompileOptions = Only<'glsl', AnyCompileOptions>;
export type LinkOptions = Only<'glsl', AnyLinkOptions>;

const engine = /* @__PURE__ */ new Engine(() => spelled);

const routeOf = ({ to }: CompileOptions): Route => ({
  reader: GLSL_READER,
  rereader: GLSL_READER,
  engine,
  wordings: { ...STAGES_WORDINGS, ...RESOURCES_WORDINGS, ...GLSL_WORDINGS },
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
  return checkWith(engine, GLSL_READER, source, confineTo('glsl', options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  return reflectWith(engine, GLSL_READER, source, confineTo('glsl', options));
}
