import { FindingSort } from '../../assembly/shared/findings';
import { Op } from '../../assembly/shared/ops';
import { Kind, Space } from '../../assembly/shared/types';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { optimize } from '../pipeline';
import { WGSL } from '../pipeline/capabilities';
import { type CompileResult, compileUnits, type Route, startSession } from './compile';
import type { CompileOptions, LinkOptions, Stages } from './options';
import { levelOf } from './targets';
import { inStage, readUnit, targetOf, type Unit } from './unit';
import { validateOptions, validateSource } from './validate';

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
    return { ...inStage(stage, () => readUnit(route.reader, source, stageOptions[i])), stage };
  });

  const linkage = {
    inputsRead: inputsRead(route, fragment, stageOptions[1]),
    captured: targetOf(stageOptions[0]) === 'glsl' ? capturedOutputs(vertex, options) : [],
  };
  const results = compileUnits(route, [vertex, fragment], stageOptions, linkage);
  return { vertex: results[0], fragment: results[1] };
}

/** An output as the core names it, and the names by which transform feedback knows it. */
function namesOf(module: Module, global: NodeId): { own: string; captured: string[] }[] {
  const pointer = module.types.get(module.type(global));
  if (pointer.kind !== Kind.Pointer || pointer.space !== Space.Output) return [];
  const own = module.name(global);
  const block = module.types.get(pointer.element);
  if (own || block.kind !== Kind.Struct) return [{ own, captured: [own] }];
  return [{ own: block.name, captured: block.members.map(({ name }) => name) }];
}

/** The outputs that transform feedback may read. WebGL 1 has none, unless the caller says otherwise. */
function capturedOutputs(
  { module, dialect }: Unit,
  { transformFeedbackVaryings: paths, runtimeMacros }: LinkOptions,
): string[] {
  const outputs = module.nodesOf(Op.Global).flatMap((global) => namesOf(module, global));
  if (!paths) return dialect?.version === 100 ? [] : outputs.map(({ own }) => own);
  return paths.flatMap((path) => {
    const [name] = path.split(/[.[]/);
    const output = outputs.find(({ captured }) => captured.includes(name));
    // A host's macro may be what declares it.
    if (!output && !name.startsWith('gl_') && !runtimeMacros)
      throw new RangeError(`transformFeedbackVaryings lists '${path}', which is no output of the vertex stage`);
    return output?.own ?? [];
  });
}

/** The names of the inputs that are left once a copy of the stage is optimised. */
function inputsRead(route: Route, fragment: Unit, options: CompileOptions): string[] {
  const { fastMath, unroll, skipPasses } = options;
  const job = { target: WGSL, level: levelOf(options), fastMath, unroll };
  const { core, passes } = startSession(route, [fragment], job, { skipPasses });
  optimize(passes, job);
  core.call('noteInputsRead');
  const names = core.findings(FindingSort.Placement).map(({ values }) => core.spelling(values[0]));
  core.release();
  return names;
}
