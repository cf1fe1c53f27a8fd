// What can be learnt from a shader without changing it.

import { Takes } from '../../assembly/shared/reading';
import { BaseCore } from '../core/base';
import { Core } from '../core/binding';
import type { Engine } from '../core/engine';
import { reflectOutline } from '../reflect';
import { reflectModule } from '../reflect/module';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { WGSL_READER } from '../wgsl/reader';
import { outlineWith, type Reader, reading, type Source } from './unit';
import { validateSource, validateText } from './validate';

function inCore<Binding extends BaseCore, Result>(core: Binding, work: (core: Binding) => Result): Result {
  const result = reading(core, {}, () => work(core));
  core.release();
  return result;
}

/** With no target, nothing is refused for lack of a form. */
const takingAll = (options: CheckOptions) => ({ ...options, takes: Takes.Everything });

export function checkWith(engine: Engine, reader: Reader, source: Source, options: CheckOptions): Diagnostic[] {
  validateSource(source, options);
  return inCore(new Core(engine), (core) => reader.check(core, source, takingAll(options)));
}

/** Describes the shader as it is written. */
export function reflectWith(engine: Engine, reader: Reader, source: Source, options: CheckOptions): Reflection {
  validateSource(source, options);
  return reflectModule(outlineWith(engine, reader, source, takingAll(options)));
}

// These two are for WGSL alone. They are all that a page needs to check and reflect it, so they name nothing else.

export function checkWgsl(engine: Engine, source: string, options: CheckOptions): Diagnostic[] {
  validateText(source, options);
  return inCore(new BaseCore(engine), (core) => WGSL_READER.check(core, source, options));
}

export function reflectWgsl(engine: Engine, source: string, options: CheckOptions): Reflection {
  validateText(source, options);
  return reflectOutline(inCore(new BaseCore(engine), (core) => WGSL_READER.outline(core, source, options)));
}
