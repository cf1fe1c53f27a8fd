// The entry `sinter/spirv`: SPIR-V in, SPIR-V out.
import spelled from 'spirv.wasm';
import { Engine } from '../core/engine';
import { SPIRV_WORDINGS } from '../diagnostics/problems/spirv';
import { type CompileResult, compileWith, type Route } from '../driver/compile';
import { checkWith, reflectWith } from '../driver/inspect';
import type { CompileOptions as AnyCompileOptions, Only } from '../driver/options';
import { IR_TARGET } from '../driver/targets';
import { SPIRV_TARGET } from '../driver/targets/spirv';
import { confineTo } from '../driver/validate';
import type { Reflection } from '../reflect/reflection';
import { SPIRV_READER } from '../spirv/reader';
import type { SpirvSource } from '../spirv/words';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions as AnyCheckOptions } from '../text/source-options';

export * from './common';
export type { SpirvSource };

export type CheckOptions = Only<'spirv', AnyCheckOptions>;
export type CompileOptions = Only<'spirv', AnyCompileOptions>;

const engine = /* @__PURE__ */ new Engine(() => spelled);

const routeOf = ({ to }: CompileOptions): Route => ({
  reader: SPIRV_READER,
  rereader: SPIRV_READER,
  engine,
  wordings: SPIRV_WORDINGS,
  target: to === 'ir' ? IR_TARGET : SPIRV_TARGET,
});

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(source: SpirvSource, options: CompileOptions & { to: 'ir' }): CompileResult;
export function compile(source: SpirvSource, options?: CompileOptions & { to?: 'spirv' }): CompileResult<Uint32Array>;
export function compile(source: SpirvSource, options?: CompileOptions): CompileResult<string | Uint32Array>;
export function compile(source: SpirvSource, options: CompileOptions = {}): CompileResult<string | Uint32Array> {
  return compileWith(routeOf(options), source, confineTo('spirv', options));
}

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: SpirvSource, options: CheckOptions = {}): Diagnostic[] {
  return checkWith(engine, SPIRV_READER, source, confineTo('spirv', options));
}

/** A shader's entry points, bindings, layouts and overrides. Throws `ShaderError` if the shader has errors. */
export function reflect(source: SpirvSource, options: CheckOptions = {}): Reflection {
  return reflectWith(engine, SPIRV_READER, source, confineTo('spirv', options));
}
