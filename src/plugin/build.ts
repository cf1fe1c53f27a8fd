// Compiles one imported shader.

import { type CompileOptions, check, compile, link, reflect, ShaderError } from '../entries';
import { inlineIncludes } from '../glsl/includes';
import { isForWebGl } from '../glsl/version';
import { type ShaderFiles, shortPath } from './files';
import { type Message, messageOf } from './messages';
import { moduleText, type Shader } from './module-text';
import type { ShaderRequest } from './request';

export type Built = { module: string; warnings: Message[] } | { error: Message };

interface TextFile {
  file: string;
  source: string;
}

export function buildShader(request: ShaderRequest, files: ShaderFiles, given: CompileOptions): Built {
  const { file, from, to, stage, choices } = request;
  const own = { file, source: from === 'spirv' ? files.bytes(file) : files.text(file) };
  const other = request.link === undefined ? undefined : { file: request.link, source: files.text(request.link) };
  const strips = given.minify === 'whitespace';
  // Otherwise a later version of GLSL becomes WebGL's, which is a translation.
  const keepsLanguage = from === to && (from !== 'glsl' || (strips && !other) || isForWebGl(own.source as string));
  const options = {
    ...given,
    minify: given.minify === true,
    flipY: keepsLanguage ? choices.flipY : given.flipY,
    include: files.include,
    fileName: shortPath(file),
  };
  const isPassedOn = keepsLanguage && from !== 'spirv' && !rewrites(options);
  try {
    let shader: Shader;
    if (other) shader = linkStage(own as TextFile, other, options, isPassedOn);
    else if (isPassedOn && strips) shader = asPiece(own.source as string, options);
    else if (lacksStage(options)) throw new RangeError(NO_STAGE);
    else shader = isPassedOn ? asWritten(own.source as string, options) : compile(own.source, options);
    const module = moduleText(strips ? stripped(shader, request) : shader);
    return { module, warnings: shader.warnings.map((warning) => messageOf([warning], own)) };
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return { error: messageOf(error.diagnostics, other && error.stage && error.stage !== stage ? other : own) };
  }
}

const NO_STAGE = 'its name gives no stage: import it with ?stage=vertex, ?stage=fragment or ?stage=compute';

const lacksStage = ({ from, stage }: CompileOptions): boolean => from === 'glsl' && !stage;

function rewrites(options: CompileOptions): boolean {
  const { from, minify, optimize, stage, entryPoint, overrides, dropUnusedBindings, workarounds } = options;
  const { flipY = 'none' } = options;
  const picksEntryPoint = from === 'wgsl' && (stage || entryPoint);
  const isAsked = minify || overrides || dropUnusedBindings || workarounds?.length || picksEntryPoint;
  return Boolean(isAsked) || optimize !== 'none' || flipY !== 'none';
}

function linkStage(own: TextFile, other: TextFile, options: CompileOptions, isPassedOn: boolean): Shader {
  const isVertex = options.stage === 'vertex';
  const [vertex, fragment] = isVertex ? [own, other] : [other, own];
  const fileNames = { vertex: shortPath(vertex.file), fragment: shortPath(fragment.file) };
  const program = link({ vertex: vertex.source, fragment: fragment.source }, { ...options, fileNames });
  if (isPassedOn) return asWritten(own.source, options);
  return isVertex ? program.vertex : program.fragment;
}

/** A shader that nothing is to change is only checked, so that the browser's tools show it as it was written. */
function asWritten(source: string, options: CompileOptions): Shader {
  if (options.from === 'wgsl')
    return { code: source, reflection: reflect(source, options), warnings: check(source, options) };
  // Unlike `check`, this takes a shader that is whole only with the macros of its host.
  const { reflection, warnings } = compile(source, options);
  const code = inlineIncludes(source, options);
  return {
    code,
    reflection,
    warnings: warnings.filter(({ code, severity }) => code !== 'left-as-written' || severity !== 'info'),
  };
}

/** What is only stripped need not be a whole shader. */
function asPiece(source: string, options: CompileOptions): Shader {
  try {
    if (!lacksStage(options)) return asWritten(source, options);
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
  }
  return { code: options.from === 'glsl' ? inlineIncludes(source, options) : source, warnings: [] };
}

/** Stripping asks for a stage, but does the same in each. */
function stripped({ code, reflection, warnings }: Shader, { to, stage = 'fragment' }: ShaderRequest): Shader {
  if (to === 'spirv') return { code, reflection, warnings };
  return { code: compile(code, { from: to, stage, minify: 'whitespace' }).code, reflection, warnings };
}
