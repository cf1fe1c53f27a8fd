import { stripGlsl, writeGlsl } from './glsl/write';
import type { Module } from './ir/module';
import { printIr } from './ir/text';
import { type CompileOptions, validateOptions, validateSource } from './options';
import { optimize } from './pipeline';
import { runPhase } from './pipeline/phase';
import { readShader } from './read';
import { reflectModule } from './reflect';
import type { Reflection } from './reflect/reflection';
import type { Diagnostic } from './text/diagnostic';
import { passesBarredBy, type SourceMap, stripWgsl, writeWgsl } from './wgsl/write';

export interface CompileResult {
  code: string;
  /** Present with `sourceMap: true`. */
  map?: SourceMap;
  warnings: Diagnostic[];
  /** The shader's interface, under the source's names. It is worked out when first read. */
  readonly reflection: Reflection;
}

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(source: string, options: CompileOptions = {}): CompileResult {
  validateSource(source, options);
  validateOptions(options);
  const { from = 'wgsl', to = from } = options;
  const read = () => runPhase('read', options, () => readShader(source, options));
  if (options.minify === 'whitespace') {
    return withReflection(
      { code: runPhase('write', options, () => (to === 'glsl' ? stripGlsl : stripWgsl)(source)), warnings: [] },
      () => read().module,
    );
  }

  const { minify = false, keepNames, dropUnusedBindings, fileName = 'shader.wgsl' } = options;
  const { module, warnings, dialect } = read();
  const level = options.optimize ?? (minify ? 'size' : 'speed');
  const skipPasses = passesBarredBy(module).concat(options.skipPasses ?? []);
  const restricted = to === 'glsl' && dialect?.version === 100;
  const optimized = optimize(module, level, options.to !== 'ir', { ...options, skipPasses, restricted });
  const written = runPhase('write', options, () => {
    if (options.to === 'ir') return { code: printIr(optimized) };
    const sourceMap = options.sourceMap ? { source, fileName } : undefined;
    if (to === 'glsl' && dialect) return writeGlsl(optimized, dialect, { ...options, minify, sourceMap });
    return writeWgsl(optimized, { minify, keepNames, dropUnusedBindings, sourceMap, source });
  });
  return withReflection({ ...written, warnings }, () => module);
}

function withReflection(result: Omit<CompileResult, 'reflection'>, moduleOf: () => Module): CompileResult {
  let reflection: Reflection | undefined;
  return {
    ...result,
    get reflection() {
      reflection ??= reflectModule(moduleOf());
      return reflection;
    },
  };
}
