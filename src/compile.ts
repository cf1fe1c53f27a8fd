import { type CompileOptions, validateOptions, validateSource } from './options';
import { runPhase } from './pipeline/phase';
import type { Reflection } from './reflect/reflection';
import { reflectOutput } from './reflect-output';
import { emit, type Target, type Written, withoutForbiddenCalls } from './targets';
import type { Diagnostic } from './text/diagnostic';
import type { SourceMap } from './text/source-map';
import { type Reader, readUnit, reflectUnit, type Source, type Unit } from './unit';

/** The parts that take a shader from one language to another. An entry of the package carries only those it names. */
export interface Route {
  reader: Reader;
  /** Needed where the language changes. */
  legalize?(units: Unit[], options: CompileOptions): Unit[];
  target: Target;
}

export interface CompileResult<Code = string> {
  code: Code;
  /** Present with `sourceMap: true`. */
  map?: SourceMap;
  warnings: Diagnostic[];
  /** The interface of `code`. It is worked out when first read. */
  readonly reflection: Reflection;
}

export function compileWith(
  route: Route,
  source: Source,
  options: CompileOptions,
): CompileResult<string | Uint32Array> {
  validateSource(source, options);
  validateOptions(options);
  const { reader, legalize, target } = route;
  const { strip } = target;
  if (options.minify === 'whitespace' && strip && typeof source === 'string') {
    const code = runPhase('write', options, () => strip(source));
    const kept = { ...options };
    return resultOf({ code }, () => reflectUnit(readUnit(reader, source, kept)));
  }
  const unit = withoutForbiddenCalls(readUnit(reader, source, options), options);
  return finish(target, legalize?.([unit], options)[0] ?? unit, options);
}

export function finish(target: Target, unit: Unit, options: CompileOptions): CompileResult<string | Uint32Array> {
  const written = emit(target, unit, options);
  const warnings = [...unit.warnings, ...(written.warnings ?? [])];
  // The reflection is worked out later, and by then the caller may have changed its options or given its words away.
  const [code, kept] = [options.dropUnusedBindings ? written.code.slice() : written.code, { ...options }];
  return resultOf({ ...written, warnings }, () => reflectOutput(code, unit, kept));
}

function resultOf(written: Written, reflect: () => Reflection): CompileResult<string | Uint32Array> {
  let reflection: Reflection | undefined;
  return {
    warnings: [],
    ...written,
    get reflection() {
      reflection ??= reflect();
      return reflection;
    },
  };
}
