// The entry `sinter`: every language, and translation between them.
import spelled from 'core.wasm';
import { Core } from '../core/binding';
import { Engine } from '../core/engine';
import { WORDINGS } from '../diagnostics/problems';
import { type CompileResult, compileWith, describeUnits, type Route } from '../driver/compile';
import { checkWith, reflectWith } from '../driver/inspect';
import { languageOfStages, linkWith } from '../driver/link';
import { vetGlsl } from '../driver/no-guess';
import { compileOpen, linkOpen } from '../driver/open-macros';
import type { CompileOptions, LinkOptions, Stages } from '../driver/options';
import { readerFor } from '../driver/read';
import { reflectionOf } from '../driver/reflect-output';
import { IR_TARGET } from '../driver/targets';
import { GLSL_TARGET } from '../driver/targets/glsl';
import { SPIRV_TARGET } from '../driver/targets/spirv';
import { WGSL_TARGET } from '../driver/targets/wgsl';
import { readUnit, type Source, targetOf } from '../driver/unit';
import { validateOptions, validateSource } from '../driver/validate';
import type { Reflection } from '../reflect/reflection';
import { restoreWordBlocks } from '../reflect/word-blocks';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { KEYWORDS, RESERVED_WORDS } from '../wgsl/words';

export { WORKAROUNDS, type Workaround } from '../pipeline/workarounds';
export type { IncludeResolver } from '../text/source-options';
export * from './common';
export type { CheckOptions, CompileOptions, LinkOptions, Source, Stages };

const engine = /* @__PURE__ */ new Engine(() => spelled);

const isWgslName = (name: string): boolean =>
  /^[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name) && !KEYWORDS.includes(name) && !RESERVED_WORDS.includes(name);

function routeOf({ from = 'wgsl', to = from }: CompileOptions): Route {
  const wgsl = { ...WGSL_TARGET, mayDeclare: isWgslName };
  return {
    reader: readerFor(from),
    rereader: readerFor(to),
    vet: vetGlsl,
    restore: restoreWordBlocks,
    engine,
    wordings: WORDINGS,
    target: { wgsl, glsl: GLSL_TARGET, spirv: SPIRV_TARGET, ir: IR_TARGET }[to],
  };
}

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(
  source: Source,
  options: CompileOptions & ({ to: 'spirv' } | { from: 'spirv'; to?: undefined }),
): CompileResult<Uint32Array>;
export function compile(source: Source, options?: CompileOptions & { to?: 'wgsl' | 'glsl' | 'ir' }): CompileResult;
export function compile(source: Source, options?: CompileOptions): CompileResult<string | Uint32Array>;
export function compile(source: Source, options: CompileOptions = {}): CompileResult<string | Uint32Array> {
  const isGlsl = options.from === 'glsl' && targetOf(options) === 'glsl';
  return (isGlsl ? compileOpen : compileWith)(routeOf(options), source as string, options);
}

/**
 * Compiles a vertex and a fragment shader, in GLSL or SPIR-V, as one program: they share their uniforms, bindings and
 * locations, and lose the varyings that the fragment stage never reads. Throws `ShaderError`, with its `stage`.
 */
export function link(
  sources: Stages<Source>,
  options: LinkOptions & { to: 'spirv' },
): Stages<CompileResult<Uint32Array>>;
export function link(
  sources: Stages<Source>,
  options: LinkOptions & { to: 'wgsl' | 'glsl' | 'ir' },
): Stages<CompileResult>;
export function link(
  sources: Stages<string>,
  options?: LinkOptions & { to?: 'wgsl' | 'glsl' | 'ir' },
): Stages<CompileResult>;
export function link(sources: Stages<Source>, options?: LinkOptions): Stages<CompileResult<string | Uint32Array>>;
export function link(sources: Stages<Source>, options: LinkOptions = {}): Stages<CompileResult<string | Uint32Array>> {
  const from = languageOfStages(sources);
  const { to = from } = options;
  const run = from === 'glsl' && to === 'glsl' ? linkOpen : linkWith;
  return run(routeOf({ from, to }), sources as Stages<string>, options);
}

/** Every error, warning and note for a shader. Never throws on a bad one. */
export function check(source: Source, options: CheckOptions = {}): Diagnostic[] {
  return checkWith(engine, readerFor(options?.from), source, options);
}

/**
 * A shader's entry points, bindings, layouts and overrides; with `to`, as a translation would have them. Throws
 * `ShaderError` if the shader has errors.
 */
export function reflect(source: Source, options: CompileOptions = {}): Reflection {
  validateSource(source, options);
  validateOptions(options);
  const { from = 'wgsl', to = from } = options;
  const route = routeOf(options);
  if (to === from || to === 'ir') return reflectWith(engine, route.reader, source, options);
  const core = new Core(engine);
  const unit = readUnit(core, route.reader, source, options);
  return restoreWordBlocks(reflectionOf(describeUnits(route, core, [unit], options)[0]), unit.outline);
}
