// What can be learnt from a shader without the core, so with no wasm loaded.

import { runPhase } from '../pipeline/phase';
import { reflectOutline } from '../reflect';
import type { Reflection } from '../reflect/reflection';
import type { Diagnostic } from '../text/diagnostic';
import type { CheckOptions } from '../text/source-options';
import { checkWgsl, outlineWgsl } from '../wgsl/read';
import { entryPointOfStage, type Reader, readUnit, reflectUnit, type Source } from './unit';
import { validateSource, validateText } from './validate';

export function checkWith<Input extends Source>(
  check: (source: Input, options: CheckOptions) => Diagnostic[],
  source: Input,
  options: CheckOptions,
): Diagnostic[] {
  validateSource(source, options);
  return runPhase('read', {}, () => check(source, options));
}

/** Describes the shader as it is written. */
export function reflectWith(reader: Reader, source: Source, options: CheckOptions): Reflection {
  validateSource(source, options);
  return reflectUnit(readUnit(reader, source, options));
}

// These two are for WGSL alone. They are all that a page needs to check and reflect it, so they name nothing else.

export function checkWgslSource(source: string, options: CheckOptions): Diagnostic[] {
  validateText(source, options);
  return runPhase('read', {}, () => checkWgsl(source, options));
}

export function reflectWgsl(source: string, options: CheckOptions): Reflection {
  validateText(source, options);
  const read = (entryPoint?: string) => runPhase('read', {}, () => outlineWgsl(source, { ...options, entryPoint }));
  const outline = read(options.entryPoint);
  return reflectOutline(options.stage ? read(entryPointOfStage(outline.entryPoints, options.stage)) : outline);
}
