import { FindingSort } from '../../assembly/shared/findings';
import { Op } from '../../assembly/shared/ops';
import { Kind, Space } from '../../assembly/shared/types';
import type { Stream } from '../core/base';
import { Core } from '../core/binding';
import type { Module } from '../ir/module';
import type { NodeId } from '../ir/node';
import { decodeModule } from '../ir/stream';
import { optimize } from '../pipeline';
import { WGSL } from '../pipeline/capabilities';
import type { ReadOptions } from '../spirv/reader';
import { type CompileResult, compileUnits, type Route, reload, startSession } from './compile';
import type { CompileOptions, LinkOptions, Stages } from './options';
import { levelOf } from './targets';
import { inStage, readUnit, type Source, targetOf, type Unit } from './unit';
import { demandOneOf, validateOptions, validateSource } from './validate';

export const STAGES = ['vertex', 'fragment'] as const;

export function linkWith(
  route: Route,
  sources: Stages<Source>,
  options: LinkOptions,
): Stages<CompileResult<string | Uint32Array>> {
  if (options.minify === 'whitespace') throw new RangeError("minify: 'whitespace' only strips, so it cannot link");
  const from = languageOfStages(sources);
  const stageOptions = STAGES.map((stage): CompileOptions & ReadOptions => ({
    ...options,
    from,
    stage,
    fileName: options.fileNames?.[stage],
    entryPoint: options.entryPoints?.[stage],
    isLinked: true,
  }));
  const core = new Core(route.engine);
  const streams: Stream[] = [];
  const units = STAGES.map((stage, i): Unit => {
    const source = sources[stage];
    validateSource(source, stageOptions[i]);
    validateOptions(stageOptions[i]);
    const unit = inStage(stage, () => readUnit(core, route.reader, source, stageOptions[i]));
    demandOneEntryPoint(core, stage);
    streams[i] = core.save();
    return { ...unit, stage, reload: (other) => other.load(streams[i]) };
  });
  if (from === 'spirv') demandKnownOverrides(streams, options);

  const linkage = {
    inputsRead: inputsRead(route, core, units[1], stageOptions[1]),
    captured:
      from === 'glsl' && targetOf(stageOptions[0]) === 'glsl'
        ? capturedOutputs(decodeModule(streams[0]), units[0], options)
        : [],
  };
  const results = compileUnits(route, reload(core, units), units, stageOptions, linkage);
  return { vertex: results[0], fragment: results[1] };
}

export const languageOfStages = (sources: Stages<Source>): 'glsl' | 'spirv' =>
  STAGES.every((stage) => typeof sources[stage] === 'object') ? 'spirv' : 'glsl';

function demandOneEntryPoint(core: Core, stage: string): void {
  const names = core.declared(Op.EntryPoint).map(({ name }) => name);
  if (names.length > 1) throw new RangeError(`entryPoints has to choose a ${stage} stage among: ${names.join(', ')}`);
}

function demandKnownOverrides(streams: Stream[], { overrides = {} }: LinkOptions): void {
  const keys = streams
    .map(decodeModule)
    .flatMap((module) =>
      module.nodesOf(Op.Override).flatMap((node) => [module.name(node), `${module.attributes(node).id}`]),
    );
  for (const key of Object.keys(overrides)) demandOneOf('a key of overrides', key, keys);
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
  module: Module,
  { dialect }: Unit,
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

/** The names of the inputs that are left once the stage, which the core holds, is optimised. */
function inputsRead(route: Route, core: Core, fragment: Unit, options: CompileOptions): string[] {
  const { fastMath, unroll, skipPasses } = options;
  const job = { target: WGSL, level: levelOf(options), fastMath, unroll };
  const { passes } = startSession(route, core, [fragment], job, { skipPasses });
  optimize(passes, job);
  core.call('noteInputsRead');
  return core.findings(FindingSort.Placement).map(({ values }) => core.spelling(values[0]));
}
