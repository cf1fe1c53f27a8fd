// Compiles one imported shader.
import { type CompileOptions, type CompileResult, check, compile, link, reflect, ShaderError } from '../index';
import { type ShaderFiles, shortPath } from './files';
import { type Message, messageOf } from './messages';
import { moduleText } from './module-text';
import type { PluginOptions } from './options';
import type { ShaderRequest } from './request';

export type Built = { module: string; warnings: Message[] } | { error: Message };

type Result = CompileResult<string | Uint32Array>;

export function buildShader(request: ShaderRequest, files: ShaderFiles, plugin: PluginOptions): Built {
  const { file, from, to, stage, entryPoint } = request;
  const { minify } = plugin;
  const given = typeof plugin.compile === 'function' ? plugin.compile(request) : plugin.compile;
  const optimize = given?.optimize ?? (minify ? 'size' : 'none');
  const options = { ...given, from, to, stage, entryPoint, minify, optimize, include: files.include };
  const own = { file, source: from === 'spirv' ? files.bytes(file) : files.text(file) };
  const other = request.link === undefined ? undefined : { file: request.link, source: files.text(request.link) };
  try {
    const result = other
      ? linkStage(own as TextFile, other, options)
      : compileAlone(own.source, { ...options, fileName: shortPath(file) });
    return { module: moduleText(result), warnings: result.warnings.map((warning) => messageOf([warning], own)) };
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return { error: messageOf(error.diagnostics, other && error.stage && error.stage !== stage ? other : own) };
  }
}

interface TextFile {
  file: string;
  source: string;
}

function linkStage(own: TextFile, other: TextFile, options: CompileOptions): Result {
  const isVertex = options.stage === 'vertex';
  const [vertex, fragment] = isVertex ? [own, other] : [other, own];
  const fileNames = { vertex: shortPath(vertex.file), fragment: shortPath(fragment.file) };
  const program = link({ vertex: vertex.source, fragment: fragment.source }, { ...options, fileNames });
  return isVertex ? program.vertex : program.fragment;
}

/** WGSL that nothing is to change is only checked, so that the browser's tools show it as it was written. */
function compileAlone(source: string | Uint8Array, options: CompileOptions): Result {
  const { from, to, minify, optimize, stage, entryPoint, overrides, dropUnusedBindings } = options;
  const changes = minify || optimize !== 'none' || stage || entryPoint || overrides || dropUnusedBindings;
  if (from !== 'wgsl' || to !== 'wgsl' || changes) return compile(source, options);
  return { code: source as string, reflection: reflect(source, options), warnings: check(source, options) };
}
