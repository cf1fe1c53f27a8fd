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
import { type CompileResult, compileUnits, type Route, reload, startSession } from './compile';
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
  const core = new Core(route.engine);
  const streams: Stream[] = [];
  const units = STAGES.map((stage, i): Unit => {
    const source = sources[stage];
    validateSource(source, stageOptions[i]);
    validateOptions(stageOptions[i]);
    const unit = inStage(stage, () => readUnit(core, route.reader, source, stageOptions[i]));
    streams[i] = core.save();
    return { ...unit, stage, reload: (other) => other.load(streams[i]) };
  });

  const linkage = {
    inputsRead: inputsRead(route, core, units[1], stageOptions[1]),
    captured: targetOf(stageOptions[0]) === 'glsl' ? capturedOutputs(decodeModule(streams[0]), units[0], options) : [],
  };
  const results = compileUnits(route, reload(core, units), units, stageOptions, linkage);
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
