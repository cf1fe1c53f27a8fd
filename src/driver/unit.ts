// A shader between its reader and its writer, whatever its language.

import { Op } from '../../assembly/shared/ops';
import type { Wording } from '../diagnostics/wording';
import type { Dialect } from '../glsl/dialect';
import { STAGE_NAMES } from '../ir/enum-names';
import type { Module } from '../ir/module';
import { spanEnd, spanStart } from '../ir/node';
import type { Outline } from '../ir/outline';
import { runPhase } from '../pipeline/phase';
import { reflectModule } from '../reflect/module';
import { outlineOf } from '../reflect/module-outline';
import type { GlslInterface, Reflection } from '../reflect/reflection';
import type { DeviceNeeds, SpirvSource } from '../spirv/read';
import { type Diagnostic, type Severity, ShaderError } from '../text/diagnostic';
import { Lines, type Locator } from '../text/lines';
import type { CheckOptions, StageName } from '../text/source-options';
import type { Library } from '../wgsl/read/library';
import type { CompileOptions } from './options';

/** Text or, with `from: 'spirv'`, bytes or words. */
export type Source = string | SpirvSource;

export interface Shader {
  module: Module;
  warnings: Diagnostic[];
  /** Of GLSL. */
  dialect?: Dialect;
  /** Of SPIR-V. */
  needs?: DeviceNeeds;
  /** For a source that is not text. */
  locator?: Locator;
  /** Of WGSL that has no entry point. */
  library?: Library;
  /** What reflection describes, if not `module`. */
  outline?(): Outline;
}

/** Gets only sources that `validateSource` has passed for its language. Throws `ShaderError` for a bad one. */
export interface Reader {
  read(source: Source, options: CheckOptions): Shader;
}

/** A shader on its way to the output. */
export interface Unit extends Shader {
  /** What read it, and can read what becomes of it. */
  reader: Reader;
  /** Empty for SPIR-V. */
  source: string;
  /** In a linked program, which half it is. */
  stage?: 'vertex' | 'fragment';
  glsl?: GlslInterface;
}

export const targetOf = ({ from = 'wgsl', to = from }: CompileOptions): NonNullable<CompileOptions['to']> => to;

type Origin = Pick<Unit, 'source' | 'stage' | 'locator'>;

export const locatorOf = ({ source, locator }: Origin): Locator => locator ?? new Lines(source);

/** Runs work on one half of a linked program, and says in its errors which. */
export function inStage<Result>(stage: Unit['stage'], work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ShaderError ? new ShaderError(error.diagnostics, error.stage ?? stage) : error;
  }
}

export function refuseUnit(origin: Origin, problem: Wording & { span: number }): never {
  throw new ShaderError([diagnosticOf(problem, 'error', origin)], origin.stage);
}

export function diagnosticOf(
  { code = 'inexpressible', message, span, help }: Wording & { span: number },
  severity: Severity,
  origin: Origin,
): Diagnostic {
  return {
    severity,
    code,
    message,
    span: locatorOf(origin).span(spanStart(span), spanEnd(span)),
    ...(help && { help }),
  };
}

export function readUnit(reader: Reader, source: Source, options: CompileOptions): Unit {
  const read = (entryPoint?: string): Unit => ({
    ...runPhase('read', options, () => reader.read(source, { ...options, entryPoint })),
    reader,
    source: typeof source === 'string' ? source : '',
  });
  const unit = read(options.entryPoint);
  // The other readers pick the stage themselves.
  if ((options.from ?? 'wgsl') !== 'wgsl' || !options.stage) return unit;
  const { entryPoints } = outlineOfUnit(unit);
  const name = entryPointOfStage(entryPoints, options.stage);
  return entryPoints.length > 1 ? read(name) : unit;
}

export function entryPointOfStage(entryPoints: Outline['entryPoints'], stageName: StageName): string {
  const chosen = entryPoints.filter(({ stage }) => STAGE_NAMES[stage] === stageName);
  if (chosen.length !== 1) throw new RangeError(`the shader has ${chosen.length} ${stageName} entry points`);
  return chosen[0].name;
}

/** That of its first entry point. */
export function stageNameOf({ module }: Unit): StageName {
  const [entryPoint] = module.nodesOf(Op.EntryPoint);
  return STAGE_NAMES[module.attributes(entryPoint).stage ?? -1] as StageName;
}

export const outlineOfUnit = ({ outline, module }: Unit): Outline => outline?.() ?? outlineOf(module);

export function reflectUnit(unit: Unit): Reflection {
  return { ...reflectModule(outlineOfUnit(unit)), ...(unit.glsl && { glsl: unit.glsl }) };
}
