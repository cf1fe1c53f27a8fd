// The library's work on a project's shader, with its diagnostics and source maps in the user's files.
import { inStage, targetOf } from '../driver/unit';
import {
  type CompileOptions,
  type CompileResult,
  compile,
  type IncludeResolver,
  type LinkOptions,
  link,
  type SourceMap,
  type Stages,
} from '../entries';
import { ShaderError } from '../text/diagnostic';
import { Lines } from '../text/lines';
import { decodeMappings } from '../text/mappings';
import { demandNoError, located, locating } from './diagnostics';
import type { Output, Shader, Whole } from './model';
import { type Mark, sourceMapOf, type Traced } from './traced';

/** Runs the library on a whole shader. */
export function working<Result>({ traced, advise }: Whole, work: () => Result): Result {
  try {
    return locating(traced, work);
  } catch (error) {
    throw advise && error instanceof ShaderError ? new ShaderError(advise(error.diagnostics), error.stage) : error;
  }
}

/** The options with which the library is to compile or describe a whole shader. */
export const optionsOfWhole = (whole: Whole, options: CompileOptions): CompileOptions => ({
  ...options,
  ...whole.options,
  ...(options.to === 'wgsl' && whole.forWgsl?.(options)),
});

/** A map into the whole text becomes one into its files. */
function remapped(map: SourceMap, traced: Traced, nameOf: (file: string) => string): SourceMap {
  const lines = new Lines(traced.text);
  const marks = decodeMappings(map.mappings).map((segments) =>
    segments.map(([column, , line, from, ...name]) => [column, lines.offsetOf(line + 1, from + 1), ...name] as Mark),
  );
  return renamed(sourceMapOf(marks, traced, map.names), nameOf);
}

const renamed = (map: SourceMap, nameOf: (file: string) => string): SourceMap => ({
  ...map,
  sources: map.sources.map(nameOf),
});

/** `nameOf` gives the name of a file in the source map. */
function outputOf(
  result: CompileResult<string | Uint32Array>,
  whole: Whole,
  nameOf: (file: string) => string = String,
): Output {
  const { traced } = whole;
  const { code, map, warnings } = result;
  return {
    code,
    map: map && traced && remapped(map, traced, nameOf),
    warnings: [...whole.warnings, ...warnings.map((warning) => (traced ? located(warning, traced) : warning))],
    get reflection() {
      return result.reflection;
    },
  };
}

/** In its own language a piece stays a piece. Throws `ShaderError`. */
export function compileShader(
  shader: Shader,
  options: CompileOptions,
  nameOf: (file: string) => string = String,
): Output {
  const { piece } = shader;
  if (!piece || targetOf(options) !== options.from) {
    const whole = shader.whole();
    return outputOf(
      working(whole, () => compile(whole.source, optionsOfWhole(whole, options))),
      whole,
      nameOf,
    );
  }
  const warnings = demandNoError(shader.check());
  const { code, map } = piece.write(options);
  return {
    code,
    map: map && renamed(map, nameOf),
    warnings,
    get reflection() {
      const described = piece.describe();
      return described?.isExact ? described.reflection : undefined;
    },
  };
}

/** Compiles two GLSL stages as one program. Pieces that stay pieces are written apart. Throws `ShaderError`, with its `stage`. */
export function linkShaders(
  shaders: Stages<Shader>,
  options: LinkOptions,
  nameOf: (file: string, stage: keyof Stages<Shader>) => string = String,
): Stages<Output> {
  const each = <Result>(work: (stage: keyof Stages<Shader>) => Result): Stages<Result> => ({
    vertex: inStage('vertex', () => work('vertex')),
    fragment: inStage('fragment', () => work('fragment')),
  });
  if ((options.to ?? 'glsl') === 'glsl' && (shaders.vertex.piece || shaders.fragment.piece))
    return each((stage) =>
      compileShader(shaders[stage], { ...options, from: 'glsl', stage }, (file) => nameOf(file, stage)),
    );
  const wholes = each((stage) => shaders[stage].whole());
  const fileNames = each((stage) => wholes[stage].options.fileName as string);
  const include: IncludeResolver = (name, includer) =>
    wholes[includer === fileNames.fragment ? 'fragment' : 'vertex'].options.include?.(name, includer);
  try {
    const results = link(
      each((stage) => wholes[stage].source),
      { ...options, fileNames, include },
    );
    return each((stage) => outputOf(results[stage], wholes[stage], (file) => nameOf(file, stage)));
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    return working(wholes[error.stage ?? 'vertex'], () => {
      throw error;
    });
  }
}
