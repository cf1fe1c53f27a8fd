import { FindingSort } from '../../assembly/shared/findings';
import { Op } from '../../assembly/shared/ops';
import { Core } from '../core/binding';
import type { Engine } from '../core/engine';
import type { Wordings } from '../diagnostics/wording';
import { STAGE_NAMES } from '../ir/enum-names';
import type { Module } from '../ir/module';
import type { Outline } from '../ir/outline';
import { decodeModule } from '../ir/stream';
import { optimize, prepareStage } from '../pipeline';
import type { Job } from '../pipeline/job';
import { PASSES, type PassName } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { outlineOf } from '../reflect/module-outline';
import { interfaceFrom } from '../reflect/placements';
import type { GlslInterface, Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { SourceMap } from '../text/source-map';
import type { CheckOptions } from '../text/source-options';
import { reflectWith } from './inspect';
import { jobsFor } from './jobs';
import type { CompileOptions } from './options';
import { type Described, reflectOutput } from './reflect-output';
import { Session } from './session';
import { IR_TARGET, type Target, type Written } from './targets';
import { outlineWith, type Reader, readUnit, type Source, targetOf, type Unit } from './unit';
import { validateOptions, validateSource } from './validate';

/** The parts that take a shader from one language to another. An entry of the package carries only those it names. */
export interface Route {
  reader: Reader;
  /** Of the target's language. */
  rereader: Reader;
  /** Refuses, or warns of, what the source says outside the IR. */
  vet?(core: Core, units: Unit[], options: CompileOptions): void;
  /** Puts back in a translation's reflection what only the source says. */
  restore?(reflection: Reflection, source: () => Outline): Reflection;
  engine: Engine;
  wordings: Wordings;
  target: Target;
}

export interface CompileResult<Code = string> {
  code: Code;
  /** Present with `sourceMap: true`. */
  map?: SourceMap;
  warnings: Diagnostic[];
  /** Of a GLSL library: each function's name in `code`, by its signature in the source, such as `noise(vec2, int)`. */
  functions?: Record<string, string>;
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
  const { engine, reader } = route;
  const { strip } = route.target;
  if (options.minify === 'whitespace' && strip && typeof source === 'string') {
    const code = runPhase('write', options, () => strip(source));
    const kept = { ...options };
    return resultOf({ code }, () => reflectWith(engine, reader, source, kept));
  }
  const core = new Core(engine);
  return compileUnits(route, core, [readUnit(core, reader, source, options)], [options])[0];
}

/** The IR is no target, but linking changes it all the same. */
const LINKERS = ['check-uniforms', 'drop-varyings'];

/** What `link` adds to the jobs of its stages. */
export type Linkage = Pick<Job, 'inputsRead' | 'captured'>;

/** The core holds the units' modules. */
export function startSession(
  route: Route,
  core: Core,
  units: Unit[],
  job: Job,
  options: CompileOptions,
): Session<PassName> {
  const session = new Session(core, PASSES, route.wordings, units, options);
  session.start(job);
  return session;
}

export function reload(core: Core, units: Unit[]): Core {
  core.restart();
  for (const unit of units) unit.reload(core);
  return core;
}

/** Where the legalisers have put things, if the host has to be told. */
function placementsIn(core: Core, { from = 'wgsl', to = from }: CompileOptions): GlslInterface | undefined {
  const placements = core.findings(FindingSort.Placement);
  const isTold = from === to || to === 'ir' ? placements.length > 0 : from !== 'wgsl' || to === 'glsl';
  return isTold ? interfaceFrom(placements, core) : undefined;
}

/** The units, which the core holds, with the interface that the target gives them. Releases the core. */
export function describeUnits(
  route: Route,
  core: Core,
  units: Unit[],
  options: CompileOptions,
  linkage?: Linkage,
): Described[] {
  const jobs = jobsFor(core, units, route.target, options, linkage);
  const session = startSession(route, core, units, jobs[0], options);
  session.legalizeProgram(jobs[0]);
  const glsl = placementsIn(core, options);
  const program = core.save();
  const modules = units.map((_, i) => {
    if (units.length > 1) session.takeStage(program, i, jobs[i]);
    return decodeModule(units.length > 1 ? core.save() : program);
  });
  core.release();
  return units.map((unit, i) => {
    // GLSL has no bindings, so it is described by its source's side.
    if (targetOf(options) === 'glsl') return { outline: unit.outline(), glsl };
    if (options.from === 'glsl' || options.from === 'spirv') return { outline: outlineOf(modules[i]), glsl };
    return { outline: withOverrideIds(unit.outline(), modules[i]) };
  });
}

/** Gives the overrides of an outline the IDs that they have come to have in the module. */
function withOverrideIds(outline: Outline, module: Module): Outline {
  const ids = new Map(module.nodesOf(Op.Override).map((node) => [module.name(node), module.attributes(node).id]));
  for (const override of outline.overrides)
    override.attributes = { ...override.attributes, id: ids.get(override.name) };
  return outline;
}

/**
 * The core holds one unit, or the two stages of a linked program, and is released. The stages' options differ only in
 * the stage and the file's name.
 */
export function compileUnits(
  route: Route,
  core: Core,
  units: Unit[],
  stageOptions: CompileOptions[],
  linkage?: Linkage,
): CompileResult<string | Uint32Array>[] {
  const [options] = stageOptions;
  const { target } = route;
  core.forgetAnalyses();
  route.vet?.(core, units, options);
  const jobs = jobsFor(core, units, target, options, { refusesGuesses: true, ...linkage });
  const leftOut = target.passesLeftOut?.(core, options, units[0]) ?? [];
  const session = startSession(route, core, units, jobs[0], {
    ...options,
    skipPasses: [...leftOut, ...(options.skipPasses ?? [])],
  });
  if (target !== IR_TARGET) session.legalizeProgram(jobs[0]);
  else if (linkage) session.explaining(() => LINKERS.map((name) => session.passes.legalize(name)));
  const glsl = placementsIn(core, options);
  const program = linkage && core.save();
  const earlier = units.map((_, i) => (program ? session.warnings(i) : []));
  // The reflection is worked out later, and by then the caller may have changed its options or given its words away.
  const kept = { ...options, onTime: undefined };

  const results = units.map((unit, i) => {
    if (program) session.takeStage(program, i, jobs[i]);
    const written = session.explaining(() => {
      (target === IR_TARGET ? optimize : prepareStage)(session.passes, jobs[i]);
      return runPhase('write', options, () => target.write(core, unit, stageOptions[i]));
    });
    const warnings = [...unit.warnings, ...earlier[i], ...session.warnings(i), ...(written.warnings ?? [])];
    const code = options.dropUnusedBindings ? written.code.slice() : written.code;
    const stage = targetOf(options) === 'glsl' ? STAGE_NAMES[core.declared(Op.EntryPoint)[0].stage] : undefined;
    const output = { from: targetOf(options), stage } as CheckOptions;
    if (options.verify && typeof code === 'string' && target !== IR_TARGET)
      runPhase('write', {}, () => demandValid(route.rereader.check(core, code, output)));
    const legalized = (): Described =>
      jobs[i].isForeign && target !== IR_TARGET
        ? describeUnits(route, reload(new Core(route.engine), units), units, kept, linkage)[i]
        : { outline: unit.outline() };
    const reread = () => outlineWith(route.engine, route.rereader, code, output);
    return resultOf({ ...written, warnings }, () => {
      const reflection = reflectOutput({ source: unit.outline, legalized, reread, glsl }, kept);
      return route.restore?.(reflection, unit.outline) ?? reflection;
    });
  });
  core.release();
  return results;
}

/** An error in the output is Sinter's own, so it is no `ShaderError`. */
function demandValid(diagnostics: Diagnostic[]): void {
  // The limits are the reader's, and not the language's.
  const error = diagnostics.find(({ severity, code }) => severity === 'error' && code !== 'limit');
  if (error) throw new Error(`line ${error.span.line} of the output is invalid: ${error.message}`);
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
