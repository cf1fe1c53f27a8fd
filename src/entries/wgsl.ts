// The entry `sinter/wgsl`: WGSL in, WGSL out.
import spelled from 'wgsl.wasm';
import { Engine } from '../core/engine';
import { WGSL_WORDINGS } from '../diagnostics/problems/wgsl';
import { type CompileResult, compileWith, type Route } from '../driver/compile';
import { checkWgsl, reflectWgsl } from '../driver/inspect';
import type { CompileOptions as AnyCompileOptions, Only } from '../driver/options';
import { IR_TARGET } from '../driver/targets';
import { WGSL_TARGET } from '../driver/targets/wgsl';
import { confineTo } from '../driver/validate';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions as AnyCheckOptions } from '../text/source-options';
import { WGSL_READER } from '../wgsl/reader';

export * from './common';

export type CheckOptions = Only<'wgsl', AnyCheckOptions>;
export type CompileOptions = Only<'wgsl', AnyCompileOptions>;

const engine = /* @__PURE__ */ new Engine(() => spelled);

const routeOf = ({ to }: CompileOptions): Route => ({
  reader: WGSL_READER,
  rereader: WGSL_READER,
  engine,
  wordings: { ...WGSL_WORDINGS },
  target: to === 'ir' ? IR_TARGET : WGSL_TARGET,
});

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(source: string, options: CompileOptions = {}): CompileResult {
  return compileWith(routeOf(options), source, confineTo('wgsl', options)) as CompileResult;
}

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: string, options: CheckOptions = {}): Diagnostic[] {
  return checkWgsl(engine, source, confineTo('wgsl', options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: string, options: CheckOptions = {}): Reflection {
  return reflectWgsl(engine, source, confineTo('wgsl', options));
}
