// Compiles one imported shader.

import { type CompileOptions, check, compile, reflect, ShaderError, type Source } from '../entries';
import { isForWebGl } from '../glsl/version';
import { compileShader, linkShaders, working } from '../project/compile';
import { asUnchecked, demandNoError, located } from '../project/diagnostics';
import { type Files, shortPath } from '../project/files';
import { hasEntryPoint } from '../project/kinds';
import type { Output, Shader } from '../project/model';
import { openSource } from '../project/open';
import type { Settings } from '../project/settings';
import type { Traced } from '../project/traced';
import { exportsOfShader } from '../project/typings/declaration';
import { type Exports, exportsOf, NO_EXPORTS } from '../project/typings/exports';
import type { StageName } from '../text/source-options';
import { type Message, messageOf } from './messages';
import { linkingText, moduleText } from './module-text';
import type { ShaderRequest } from './request';

export type Built = { module: string; exports: Exports; warnings: Message[] } | { error: Message };

const OTHER_STAGE = { vertex: 'fragment', fragment: 'vertex', compute: undefined } as const;

export async function buildShader(
  request: ShaderRequest,
  settings: Settings,
  given: CompileOptions,
  files: Files,
): Promise<Built> {
  const { file, from, stage, link } = request;
  const read = (path: string): Source => (from === 'spirv' ? files.bytes(path) : files.text(shortPath(path)).text);
  const open = (path: string, stage: StageName | undefined) => {
    const { defines, overrides, entryPoint } = given;
    const name = shortPath(path);
    const options = { from, stage, defines, overrides, entryPoint, fileName: name };
    return openSource(name, read(path) as string, { path: name, settings, options, files });
  };
  const own = { file, source: read(file) };
  try {
    const shader = await open(file, stage);
    if (request.linksAtRunTime) return forLinking(shader, own);
    const other = link && stage ? await open(link, OTHER_STAGE[stage]) : undefined;
    const { output, exports } = build(request, given, shader, other);
    return {
      module: moduleText(output, exports),
      exports,
      warnings: output.warnings.map((warning) => messageOf([warning], own)),
    };
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return { error: messageOf(error.diagnostics, own) };
  }
}

function forLinking(shader: Shader, own: { file: string; source: Source }): Built {
  const warnings = demandNoError(shader.check()).map((warning) => messageOf([warning], own));
  return {
    module: linkingText(shader.modules?.() ?? { 'package::main': shader.text() }),
    exports: NO_EXPORTS,
    warnings,
  };
}

function build(
  request: ShaderRequest,
  given: CompileOptions,
  shader: Shader,
  other?: Shader,
): { output: Output; exports: Exports } {
  const { from, to, stage, choices } = request;
  if (shader.piece && from === to) return { output: asPiece(shader, given), exports: exportsOfShader(shader, given) };
  const strips = given.minify === 'whitespace';
  // Otherwise a later version of GLSL becomes WebGL's, which is a translation.
  const keepsLanguage = from === to && (from !== 'glsl' || (strips && !other) || isForWebGl(shader.text()));
  const options = { ...given, minify: given.minify === true, flipY: keepsLanguage ? choices.flipY : given.flipY };
  const isPassedOn = keepsLanguage && from !== 'spirv' && !rewrites(options);
  const compiled = (options: CompileOptions): Output => {
    if (!other) return isPassedOn ? asWritten(shader, options) : compileShader(shader, options);
    const stages = stage === 'vertex' ? { vertex: shader, fragment: other } : { vertex: other, fragment: shader };
    const output = linkShaders(stages, options)[stage as 'vertex' | 'fragment'];
    return isPassedOn ? asWritten(shader, options) : output;
  };
  let output: Output;
  try {
    if (from === 'glsl' && !shader.whole().options.stage) throw new RangeError(NO_STAGE);
    output = compiled(options);
  } catch (error) {
    // What is only stripped need not be a whole shader.
    if (!strips || !isPassedOn || other || !(error instanceof ShaderError || error instanceof RangeError)) throw error;
    output = { code: shader.text(), warnings: [] };
  }
  const describe = (): Exports => {
    if (!output.reflection) return NO_EXPORTS;
    if (keepsLanguage && from === 'wgsl') return exportsOfShader(shader, options);
    const isPlain = !options.minify && options.optimize === 'none';
    const plain = isPlain
      ? output
      : compiled({ ...options, minify: false, optimize: 'none', dropUnusedBindings: false });
    return plain.reflection ? exportsOf(plain.reflection) : NO_EXPORTS;
  };
  return { output: strips ? stripped(output, request) : output, exports: describe() };
}

const NO_STAGE = 'its name gives no stage: import it with ?stage=vertex, ?stage=fragment or ?stage=compute';

function rewrites(options: CompileOptions): boolean {
  const { from, minify, optimize, stage, entryPoint, overrides, dropUnusedBindings, workarounds } = options;
  const { flipY = 'none' } = options;
  const picksEntryPoint = from === 'wgsl' && (stage || entryPoint);
  const isAsked = minify || overrides || dropUnusedBindings || workarounds?.length || picksEntryPoint;
  return Boolean(isAsked) || optimize !== 'none' || flipY !== 'none';
}

/** A shader that nothing is to change is only checked, so that the browser's tools show it as it was written. */
function asWritten(shader: Shader, given: CompileOptions): Output {
  if (given.from === 'wgsl') {
    const whole = shader.whole();
    const { source, traced } = whole;
    const options = { ...given, ...whole.options };
    const reflection = working(whole, () => reflect(source, options));
    return {
      code: shader.text(),
      reflection,
      warnings: check(source, options).map((each) => located(each, traced as Traced)),
    };
  }
  // Unlike `check`, this takes a shader that is whole only with the macros of its host.
  const { reflection, warnings } = compileShader(shader, given);
  return {
    code: shader.text(),
    reflection,
    warnings: warnings.filter(({ code, severity }) => code !== 'left-as-written' || severity !== 'info'),
  };
}

/** A script may join a piece with no entry point to anything, as three.js's `onBeforeCompile` does. */
function asPiece(shader: Shader, options: CompileOptions): Output {
  const text = shader.text();
  if (hasEntryPoint(text, options.from ?? 'wgsl') || /\bmainImage\b/.test(text)) return compileShader(shader, options);
  const warnings = options.minify === 'whitespace' ? [] : asUnchecked(shader.check());
  return { code: shader.piece?.write(options).code ?? text, warnings };
}

/** Stripping asks for a stage, but does the same in each. */
function stripped({ code, reflection, warnings }: Output, { to, stage = 'fragment' }: ShaderRequest): Output {
  if (to === 'spirv') return { code, reflection, warnings };
  return { code: compile(code, { from: to, stage, minify: 'whitespace' }).code, reflection, warnings };
}
