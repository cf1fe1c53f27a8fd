import { Space } from '../assembly/shared/types';
import { type CompileResult, compileUnits, type Route } from './compile';
import { isWebGl } from './conventions';
import { useCounts } from './legalize/rewriter';
import { dropVaryings, joinByName, matchUniforms, matchVaryings, membersOf, varyingsIn } from './legalize/varyings';
import { optimized } from './optimized';
import { type CompileOptions, validateOptions, validateSource } from './options';
import { levelOf } from './targets';
import { blameOn, readUnit, targetOf, type Unit } from './unit';

export interface Stages<Part> {
  vertex: Part;
  fragment: Part;
}

export interface LinkOptions extends Omit<CompileOptions, 'from' | 'stage' | 'entryPoint' | 'fileName'> {
  fileNames?: Stages<string>;
  /** The vertex outputs that transform feedback captures. Without the list, GLSL ES 3.00 keeps them all. */
  transformFeedbackVaryings?: readonly string[];
}

export const STAGES = ['vertex', 'fragment'] as const;

export function linkWith(
  route: Route,
  sources: Stages<string>,
  options: LinkOptions,
): Stages<CompileResult<string | Uint32Array>> {
  if (options.minify === 'whitespace') throw new RangeError("minify: 'whitespace' only strips, so it cannot link");
  const stageOptions = STAGES.map(
    (stage): CompileOptions => ({ ...options, from: 'glsl', stage, fileName: options.fileNames?.[stage] }),
  );
  const [vertex, fragment] = STAGES.map((stage, i): Unit => {
    const source = sources[stage];
    validateSource(source, stageOptions[i]);
    validateOptions(stageOptions[i]);
    return { ...blameOn({ source, stage }, () => readUnit(route.reader, source, stageOptions[i])), stage };
  });

  const varyings = blameOn(fragment, () => {
    matchUniforms(vertex.module, fragment.module);
    return matchVaryings(vertex.module, fragment.module);
  });
  const isRead = inputsRead(route, fragment, stageOptions[1]);
  const live = varyings.filter(({ input }) => isRead.has(fragment.module.name(input)));
  const toGlsl = targetOf(stageOptions[0]) === 'glsl';
  const sent = [...live.map(({ output }) => output), ...(toGlsl ? capturedOutputs(vertex, options) : [])];
  const pruned = (unit: Unit, space: Space, kept: number[]): Unit => {
    const dead = varyingsIn(unit.module, space).filter((global) => !kept.includes(global));
    return { ...unit, module: dropVaryings(unit.module, dead) };
  };
  const units = [
    pruned(vertex, Space.Output, sent),
    pruned(
      fragment,
      Space.Input,
      live.map(({ input }) => input),
    ),
  ];
  if (toGlsl && !units.every(isWebGl)) blameOn(fragment, () => joinByName(units[0].module, units[1].module));
  const results = compileUnits(route, units, stageOptions);
  return { vertex: results[0], fragment: results[1] };
}

/** The outputs that transform feedback may read. WebGL 1 has none, unless the caller says otherwise. */
function capturedOutputs(
  { module, dialect }: Unit,
  { transformFeedbackVaryings: names, runtimeMacros }: LinkOptions,
): number[] {
  const outputs = varyingsIn(module, Space.Output);
  if (!names) return dialect?.version === 100 ? [] : outputs;
  return names.flatMap((path) => {
    const [name] = path.split(/[.[]/);
    const output = outputs.find((node) =>
      (module.name(node) ? [module.name(node)] : membersOf(module, node)).includes(name),
    );
    // A host's macro may be what declares it.
    if (!output && !name.startsWith('gl_') && !runtimeMacros)
      throw new RangeError(`transformFeedbackVaryings lists '${path}', which is no output of the vertex stage`);
    return output ?? [];
  });
}

/** The names of the inputs that are left once the stage is optimised. */
function inputsRead({ engine }: Route, unit: Unit, options: CompileOptions): Set<string> {
  const { fastMath, unroll, skipPasses } = options;
  const module = optimized(engine, unit, levelOf(options), { fastMath, unroll, skipPasses });
  const uses = useCounts(module);
  return new Set(varyingsIn(module, Space.Input).flatMap((input) => (uses[input] > 0 ? module.name(input) : [])));
}
