import { FindingSort } from '../assembly/shared/findings';
import { jobFor } from './conventions';
import { Core } from './core/binding';
import type { Engine } from './core/engine';
import type { Wordings } from './diagnostics/wording';
import { decodeModule } from './ir/stream';
import { type CompileOptions, validateOptions, validateSource } from './options';
import { optimize, prepareStage } from './pipeline';
import type { Job } from './pipeline/job';
import { PASSES, type PassName } from './pipeline/passes';
import { runPhase } from './pipeline/phase';
import { withPlacements } from './reflect/placements';
import type { Reflection } from './reflect/reflection';
import { reflectOutput } from './reflect-output';
import { Session } from './session';
import { IR_TARGET, type Target, type Written } from './targets';
import type { Diagnostic } from './text/diagnostic';
import type { SourceMap } from './text/source-map';
import { blameOn, type Reader, readUnit, reflectUnit, type Source, type Unit } from './unit';

/** The parts that take a shader from one language to another. An entry of the package carries only those it names. */
export interface Route {
  reader: Reader;
  /** Needed where the language changes. */
  legalize?(units: Unit[], options: CompileOptions, engine: Engine): Unit[];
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

function startSession(route: Route, units: Unit[], job: Job, options: CompileOptions, skipPasses = options.skipPasses) {
  const session = new Session(new Core(route.engine), PASSES, route.wordings, units, { ...options, skipPasses });
  session.load(job);
  if (route.target !== IR_TARGET) session.legalizeProgram(job);
  return session;
}

const placed = ({ core }: Session<PassName>, units: Unit[]): Unit[] =>
  units.map((unit) => ({ ...unit, glsl: withPlacements(unit.glsl, core.findings(FindingSort.Placement), core) }));

/** The units with the interface that the target gives them. They are not optimised. */
export function legalizeUnits(route: Route, units: Unit[], options: CompileOptions): Unit[] {
  const jobs = units.map((_, i) => jobFor(units, i, route.target, options));
  const session = startSession(route, units, jobs[0], options);
  const described = placed(session, units);
  const program = session.core.save();
  const legal = described.map((unit, i) => {
    if (units.length > 1) session.takeStage(program, i, jobs[i]);
    return { ...unit, module: decodeModule(session.core.save()) };
  });
  session.core.release();
  return legal;
}

/** One unit, or the two stages of a linked program. Their options differ only in the stage and the file's name. */
export function compileUnits(
  route: Route,
  read: Unit[],
  stageOptions: CompileOptions[],
): CompileResult<string | Uint32Array>[] {
  const [options] = stageOptions;
  const { target } = route;
  const units = route.legalize?.(read, options, route.engine) ?? read;
  const jobs = units.map((_, i) => jobFor(units, i, target, options));
  const leftOut = units.flatMap((unit) => target.passesLeftOut?.(unit.module, options, unit) ?? []);
  const session = startSession(route, units, jobs[0], options, [...leftOut, ...(options.skipPasses ?? [])]);
  const described = placed(session, units);
  const program = units.length > 1 ? session.core.save() : undefined;
  const earlier = units.map((_, i) => (program ? session.warnings(i) : []));
  // The reflection is worked out later, and by then the caller may have changed its options or given its words away.
  const kept = { ...options, onTime: undefined };

  const results = described.map((unit, i) => {
    if (program) session.takeStage(program, i, jobs[i]);
    const written = session.explaining(() => {
      (target === IR_TARGET ? optimize : prepareStage)(session.passes, jobs[i]);
      return runPhase('write', options, () => blameOn(unit, () => target.write(session.core, unit, stageOptions[i])));
    });
    const warnings = [...unit.warnings, ...earlier[i], ...session.warnings(i), ...(written.warnings ?? [])];
    const code = options.dropUnusedBindings ? written.code.slice() : written.code;
    const legal = () => legalizeUnits(route, units, kept)[i];
    return resultOf({ ...written, warnings }, () => reflectOutput(code, unit, legal, kept));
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
