import { stripGlsl } from './glsl/write';
import { type CompileOptions, validateOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import type { Source } from './read';
import type { Reflection } from './reflect/reflection';
import { emit, type Written, withoutForbiddenCalls } from './targets';
import type { Diagnostic } from './text/diagnostic';
import type { SourceMap } from './text/source-map';
import { legalize, readUnit, reflectUnit, type Unit } from './translate';
import { stripWgsl } from './wgsl/write';

export interface CompileResult<Code = string> {
  code: Code;
  /** Present with `sourceMap: true`. */
  map?: SourceMap;
  warnings: Diagnostic[];
  /** The shader's interface, under the source's names. It is worked out when first read. */
  readonly reflection: Reflection;
}

/** Reads, optimises and writes a shader. Throws `ShaderError` if the shader has errors. */
export function compile(
  source: Source,
  options: CompileOptions & ({ to: 'spirv' } | { from: 'spirv'; to?: undefined }),
): CompileResult<Uint32Array>;
export function compile(source: Source, options?: CompileOptions & { to?: 'wgsl' | 'glsl' | 'ir' }): CompileResult;
export function compile(source: Source, options?: CompileOptions): CompileResult<string | Uint32Array>;
export function compile(source: Source, options: CompileOptions = {}): CompileResult<string | Uint32Array> {
  validateSource(source, options);
  validateOptions(options);
  if (options.minify === 'whitespace' && typeof source === 'string') {
    const code = runPhase('write', options, () => (options.from === 'glsl' ? stripGlsl : stripWgsl)(source));
    return resultOf({ code }, () => readUnit(source, options));
  }
  const [unit] = legalize([withoutForbiddenCalls(readUnit(source, options), options)], options);
  return finish(unit, options);
}

export function finish(unit: Unit, options: CompileOptions): CompileResult<string | Uint32Array> {
  const written = emit(unit, options);
  return resultOf({ ...written, warnings: [...unit.warnings, ...(written.warnings ?? [])] }, () => unit);
}

function resultOf(written: Written, unitOf: () => Unit): CompileResult<string | Uint32Array> {
  let reflection: Reflection | undefined;
  return {
    warnings: [],
    ...written,
    get reflection() {
      reflection ??= reflectUnit(unitOf());
      return reflection;
    },
  };
}
