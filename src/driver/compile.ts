import { FindingSort } from '../../assembly/shared/findings';
import { Op } from '../../assembly/shared/ops';
import { Core } from '../core/binding';
import type { Engine } from '../core/engine';
import type { Wordings } from '../diagnostics/wording';
import type { Module } from '../ir/module';
import type { Outline } from '../ir/outline';
import { decodeModule } from '../ir/stream';
import { optimize, prepareStage } from '../pipeline';
import type { Job } from '../pipeline/job';
import { PASSES, type PassName } from '../pipeline/passes';
import { runPhase } from '../pipeline/phase';
import { interfaceFrom } from '../reflect/placements';
import type { GlslInterface, Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { SourceMap } from '../text/source-map';
import { jobsFor } from './jobs';
import type { CompileOptions } from './options';
import { reflectOutput } from './reflect-output';
import { Session } from './session';
import { IR_TARGET, type Target, type Written } from './targets';
import { outlineOfUnit, type Reader, readUnit, reflectUnit, type Source, targetOf, type Unit } from './unit';
import { validateOptions, validateSource } from './validate';

/** The parts that take a shader from one language to another. An entry of the package carries only those it names. */
export interface Route {
  reader: Reader;
  /** Refuses, or warns of, what the source says outside the IR. */
  vet?(units: Unit[], options: CompileOptions): void;
  engine: Engine;
  wordings: Wordings;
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
  const { reader } = route;
  const { strip } = route.target;
  if (options.minify === 'whitespace' && strip && typeof source === 'string') {
    const code = runPhase('write', options, () => strip(source));
    const kept = { ...options };
    return resultOf({ code }, () => reflectUnit(readUnit(reader, source, kept)));
  }
  return compileUnits(route, [readUnit(reader, source, options)], [options])[0];
}

/** The IR is no target, but linking changes it all the same. */
const LINKERS = ['check-uniforms', 'drop-varyings'];

/** What `link` adds to the jobs of its stages. */
export type Linkage = Pick<Job, 'inputsRead' | 'captured'>;

export function startSession(route: Route, units: Unit[], job: Job, options: CompileOptions): Session<PassName> {
  const session = new Session(new Core(route.engine), PASSES, route.wordings, units, options);
  session.load(job);
  return session;
}

/** Where the legalisers have put things, if the host has to be told. */
function placementsIn(core: Core, { from = 'wgsl', to = from }: CompileOptions): GlslInterface | undefined {
  const placements = core.findings(FindingSort.Placement);
  const isTold = from === to || to === 'ir' ? placements.length > 0 : from !== 'wgsl' || to === 'glsl';
  return isTold ? interfaceFrom(placements, core) : undefined;
}

/** The units as reflection describes their translations: with the interface that the target gives them. */
export function describeUnits(route: Route, units: Unit[], options: CompileOptions, linkage?: Linkage): Unit[] {
  const jobs = jobsFor(units, route.target, options).map((job) => ({ ...job, ...linkage }));
  const session = startSession(route, units, jobs[0], options);
  session.legalizeProgram(jobs[0]);
  const glsl = placementsIn(session.core, options);
  const program = session.core.save();
  const described = units.map((unit, i): Unit => {
    // GLSL has no bindings, so it is described by its source's side.
    if (targetOf(options) === 'glsl') return { ...unit, glsl };
    if (units.length > 1) session.takeStage(program, i, jobs[i]);
    const module = decodeModule(units.length > 1 ? session.core.save() : program);
    if (options.from === 'glsl' || options.from === 'spirv') return { ...unit, module, glsl };
    return { ...unit, outline: () => withOverrideIds(outlineOfUnit(unit), module) };
  });
  session.core.release();
  return described;
}

/** Gives the overrides of an outline the IDs that they have come to have in the module. */
function withOverrideIds(outline: Outline, module: Module): Outline {
  const ids = new Map(module.nodesOf(Op.Override).map((node) => [module.name(node), module.attributes(node).id]));
  for (const override of outline.overrides)
    override.attributes = { ...override.attributes, id: ids.get(override.name) };
  return outline;
}

/** One unit, or the two stages of a linked program. Their options differ only in the stage and the file's name. */
export function compileUnits(
  route: Route,
  units: Unit[],
  stageOptions: CompileOptions[],
  linkage?: Linkage,
): CompileResult<string | Uint32Array>[] {
  const [options] = stageOptions;
  const { target } = route;
  route.vet?.(units, options);
  const jobs = jobsFor(units, target, options).map((job) => ({ ...job, ...linkage, refusesGuesses: true }));
  const leftOut = units.flatMap((unit) => target.passesLeftOut?.(unit.module, options, unit) ?? []);
  const session = startSession(route, units, jobs[0], {
    ...options,
    skipPasses: [...leftOut, ...(options.skipPasses ?? [])],
  });
  if (target !== IR_TARGET) session.legalizeProgram(jobs[0]);
  else if (linkage) session.explaining(() => LINKERS.map((name) => session.passes.legalize(name)));
  const glsl = placementsIn(session.core, options);
  const program = linkage && session.core.save();
  const earlier = units.map((_, i) => (program ? session.warnings(i) : []));
  // The reflection is worked out later, and by then the caller may have changed its options or given its words away.
  const kept = { ...options, onTime: undefined };

  const results = units.map((unit, i) => {
    if (program) session.takeStage(program, i, jobs[i]);
    const written = session.explaining(() => {
      (target === IR_TARGET ? optimize : prepareStage)(session.passes, jobs[i]);
      return runPhase('write', options, () => target.write(session.core, unit, stageOptions[i]));
    });
    const warnings = [...unit.warnings, ...earlier[i], ...session.warnings(i), ...(written.warnings ?? [])];
    const code = options.dropUnusedBindings ? written.code.slice() : written.code;
    const described = () =>
      jobs[i].isForeign && target !== IR_TARGET ? describeUnits(route, units, kept, linkage)[i] : unit;
    return resultOf({ ...written, warnings }, () => reflectOutput(code, { ...unit, glsl }, described, kept));
  });
  session.core.release();
  return results;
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
