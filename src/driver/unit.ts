// A shader between its reader and its writer, whatever its language.

import type { BaseCore } from '../core/base';
import { Core } from '../core/binding';
import type { Engine } from '../core/engine';
import type { Wording } from '../diagnostics/wording';
import type { Dialect } from '../glsl/dialect';
import { spanEnd, spanStart } from '../ir/node';
import type { Outline } from '../ir/outline';
import { decodeModule } from '../ir/stream';
import { type PhaseOptions, runPhase } from '../pipeline/phase';
import { outlineOf } from '../reflect/module-outline';
import type { DeviceNeeds } from '../spirv/needs';
import type { SpirvSource } from '../spirv/words';
import { type Diagnostic, type Severity, ShaderError } from '../text/diagnostic';
import { Lines, type Locator } from '../text/lines';
import type { CheckOptions, IncludeResolver } from '../text/source-options';
import type { CompileOptions } from './options';

/** Text or, with `from: 'spirv'`, bytes or words. */
export type Source = string | SpirvSource;

/** What a reader learns besides the module. */
export interface Shader {
  warnings: Diagnostic[];
  /** Of GLSL. */
  dialect?: Dialect;
  /** Of SPIR-V. */
  needs?: DeviceNeeds;
  /** For a source that is not text. */
  locator?: Locator;
  /** It is WGSL that has no entry point. */
  isLibrary?: boolean;
}

/** Gets only sources that `validateSource` has passed for its language. Each method starts the core afresh. */
export interface Reader {
  check(core: Core, source: Source, options: CheckOptions): Diagnostic[];
  /** Leaves the module in the core. Like `outline`, it throws `ShaderError` for a bad shader. */
  read(core: Core, source: Source, options: CheckOptions): Shader;
  /** What reflection describes, if that is not the module. */
  outline?(core: Core, source: Source, options: CheckOptions): Outline;
}

/** A shader on its way to the output. */
export interface Unit extends Shader {
  /** Empty for SPIR-V. */
  source: string;
  /** In a linked program, which half it is. */
  stage?: 'vertex' | 'fragment';
  /** Puts the module, as it was read, in a core that has just started. */
  reload(core: Core): void;
  /** Reads the source again. */
  outline(): Outline;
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

/** Runs a reader. A shader with errors leaves the core fit for the next one, so it is handed on. */
export function reading<Result>(core: BaseCore, options: PhaseOptions, work: () => Result): Result {
  try {
    return runPhase('read', options, work);
  } catch (error) {
    if (error instanceof ShaderError) core.release();
    throw error;
  }
}

/** Leaves the module in the core. */
export function readUnit(core: Core, reader: Reader, source: Source, options: CompileOptions): Unit {
  return readBorrowedUnit(core, reader, keptSource(source), options);
}

/** For a caller that is done with the unit before it returns. */
export function readBorrowedUnit(core: Core, reader: Reader, source: Source, given: CompileOptions): Unit {
  const options = keptOptions(given);
  const { engine } = core;
  return Object.assign(
    reading(core, options, () => reader.read(core, source, options)),
    {
      source: typeof source === 'string' ? source : '',
      reload: (other: Core) => reading(other, {}, () => reader.read(other, source, options)),
      outline: () => outlineWith(engine, reader, source, options),
    },
  );
}

/** Reflection reads the source again later, and by then the caller may have given its words away. */
function keptSource(source: Source): Source {
  if (typeof source === 'string') return source;
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  return new Uint8Array(buffer, byteOffset, byteLength).slice();
}

/** Or it may have changed its options, or a file that is included. */
function keptOptions(options: CompileOptions): CompileOptions {
  const kept = { ...options };
  kept.defines &&= { ...kept.defines };
  kept.overrides &&= { ...kept.overrides };
  kept.include &&= remembering(kept.include);
  return kept;
}

function remembering(include: IncludeResolver): IncludeResolver {
  const answers = new Map<string, ReturnType<IncludeResolver>>();
  return (name, includer) => {
    const key = `${name}\0${includer}`;
    if (!answers.has(key)) answers.set(key, include(name, includer));
    return answers.get(key);
  };
}

export function outlineWith(engine: Engine, reader: Reader, source: Source, options: CheckOptions): Outline {
  const core = new Core(engine);
  const outline = reading(core, {}, () => {
    if (reader.outline) return reader.outline(core, source, options);
    reader.read(core, source, options);
    return outlineOf(decodeModule(core.save()));
  });
  core.release();
  return outline;
}
