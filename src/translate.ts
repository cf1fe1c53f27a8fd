// From what a reader gives to what a target can express. Nothing here loads the core.
import { Op } from '../assembly/shared/ops';
import { STAGE_NAMES } from './ir/enum-names';
import type { Module } from './ir/module';
import { spanEnd, spanStart } from './ir/node';
import { leaveLoopsOnDiscard } from './legalize/discards';
import { legalizeForGlsl } from './legalize/for-glsl';
import { convertWgslInterface, legalizeGlslForSpirv, numberOverrides } from './legalize/for-spirv';
import { legalizeForWgsl } from './legalize/for-wgsl';
import { type Blame, Inexpressible } from './legalize/rewriter';
import { splitStructsWithSamplers } from './legalize/struct-samplers';
import { MAX_DIAGNOSTICS } from './limits';
import type { CompileOptions } from './options';
import { runPhase } from './pipeline/phase';
import { readShader, type Shader, type Source } from './read';
import { reflectModule } from './reflect';
import type { GlslInterface, Reflection } from './reflect/reflection';
import { type Diagnostic, type Severity, ShaderError } from './text/diagnostic';
import { Lines, type Locator } from './text/lines';

/** A shader on its way to the output. */
export interface Unit extends Shader {
  /** Empty for SPIR-V. */
  source: string;
  /** In a linked program, which half it is. */
  stage?: 'vertex' | 'fragment';
  /** What reflection describes, if not `module`. */
  described?: Module;
  glsl?: GlslInterface;
}

export const targetOf = ({ from = 'wgsl', to = from }: CompileOptions): NonNullable<CompileOptions['to']> => to;

type Origin = Pick<Unit, 'source' | 'stage' | 'locator'>;

export const locatorOf = ({ source, locator }: Origin): Locator => locator ?? new Lines(source);

/** Runs work on a unit, and turns what it finds `Inexpressible` into a diagnostic. */
export function blameOn<Result>(origin: Origin, work: () => Result): Result {
  const { stage } = origin;
  try {
    return work();
  } catch (error) {
    if (error instanceof ShaderError && stage) throw new ShaderError(error.diagnostics, error.stage ?? stage);
    if (!(error instanceof Inexpressible)) throw error;
    throw new ShaderError([diagnosticOf(error, 'error', origin)], stage);
  }
}

function diagnosticOf({ code, message, span, help }: Inexpressible, severity: Severity, origin: Origin): Diagnostic {
  return {
    severity,
    code,
    message,
    span: locatorOf(origin).span(spanStart(span), spanEnd(span)),
    ...(help && { help }),
  };
}

export function readUnit(source: Source, options: CompileOptions): Unit {
  const read = (entryPoint?: string): Unit => ({
    ...runPhase('read', options, () => readShader(source, { ...options, entryPoint })),
    source: typeof source === 'string' ? source : '',
  });
  const unit = read(options.entryPoint);
  if (unit.dialect || !options.stage) return unit;
  const { module } = unit;
  const entryPoints = module.nodesOf(Op.EntryPoint);
  const chosen = entryPoints.filter((node) => STAGE_NAMES[module.attributes(node).stage ?? -1] === options.stage);
  if (chosen.length !== 1) throw new RangeError(`the shader has ${chosen.length} ${options.stage} entry points`);
  return entryPoints.length > 1 ? read(module.name(chosen[0])) : unit;
}

/** One unit, or a vertex and a fragment stage that share their resources. */
export function legalize(units: Unit[], options: CompileOptions): Unit[] {
  const to = targetOf(options);
  const [first] = units;
  if (to === 'ir' || to === (options.from ?? 'wgsl')) return units;
  const blame: Blame = (index, work) => blameOn(units[index], work);
  const isVulkan = (first.dialect?.version ?? 0) > 300;
  const choices = { ...options, remapDepth: options.remapDepth ?? !isVulkan, robust: options.robust ?? !isVulkan };
  return runPhase('legalize', options, (): Unit[] => {
    if (to === 'spirv') for (const { module } of units) numberOverrides(module);
    if (first.dialect) {
      const stages = units.map(({ module }, i) =>
        blame(i, () => splitStructsWithSamplers(options.from === 'glsl' ? leaveLoopsOnDiscard(module) : module)),
      );
      const warn = (index: number, warning: Inexpressible): void => {
        const { warnings } = units[index];
        if (warnings.length < MAX_DIAGNOSTICS) warnings.push(diagnosticOf(warning, 'warning', units[index]));
      };
      const { modules, glsl } =
        to === 'spirv'
          ? legalizeGlslForSpirv(stages, choices, blame)
          : legalizeForWgsl(stages, to === 'glsl' ? { from: options.from } : choices, blame, warn);
      if (to !== 'glsl') return units.map((unit, i) => ({ ...unit, module: modules[i], glsl }));
      // SPIR-V goes to WebGL by way of WGSL's form.
      const forWebGl = { ...options, remapDepth: options.remapDepth ?? true };
      return [{ ...first, ...blame(0, () => legalizeForGlsl(modules[0], forWebGl)), described: modules[0] }];
    }
    const converted = blame(0, () =>
      to === 'glsl' ? legalizeForGlsl(first.module, choices) : { module: convertWgslInterface(first.module) },
    );
    return [{ ...first, ...converted, described: first.described ?? first.module }];
  });
}

export function reflectUnit({ module, described = module, glsl, locator }: Unit): Reflection {
  return { ...reflectModule(described, locator !== undefined), ...(glsl && { glsl }) };
}
