// What can be learnt from a shader without changing it.

import { Core } from '../core/binding';
import type { Engine } from '../core/engine';
import { runPhase } from '../pipeline/phase';
import { reflectOutline } from '../reflect';
import { reflectModule } from '../reflect/module';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { checkWgsl } from '../wgsl/read';
import { describeWgsl } from '../wgsl/reader';
import { outlineWith, type Reader, type Source } from './unit';
import { validateSource, validateText } from './validate';

export function checkWith(engine: Engine, reader: Reader, source: Source, options: CheckOptions): Diagnostic[] {
  validateSource(source, options);
  const core = new Core(engine);
  const diagnostics = runPhase('read', {}, () => reader.check(core, source, options));
  core.release();
  return diagnostics;
}

/** Describes the shader as it is written. */
export function reflectWith(engine: Engine, reader: Reader, source: Source, options: CheckOptions): Reflection {
  validateSource(source, options);
  return reflectModule(outlineWith(engine, reader, source, options));
}

// These two are for WGSL alone. They are all that a page needs to check and reflect it, so they name nothing else.

export function checkWgslSource(source: string, options: CheckOptions): Diagnostic[] {
  validateText(source, options);
  return runPhase('read', {}, () => checkWgsl(source, options));
}

export function reflectWgsl(source: string, options: CheckOptions): Reflection {
  validateText(source, options);
  return reflectOutline(runPhase('read', {}, () => describeWgsl(source, options)));
}
