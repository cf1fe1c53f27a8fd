// Callers without types get an error here, and not a shader compiled in some other way than they meant.

import { NEEDS_STAGE, stageOf } from '../glsl/stage';
import { STAGE_NAMES, TEXEL_FORMAT_NAMES } from '../ir/enum-names';
import { PASS_NAMES, passInfo } from '../pipeline/passes';
import { WORKAROUNDS } from '../pipeline/workarounds';
import type { CheckOptions } from '../text/source-options';
import { CHECK_TYPES, COMPILE_TYPES, demandTypes } from './option-types';
import type { CompileOptions, Language } from './options';

/** Sets `from` for an entry that carries one language, and refuses to be asked for another. */
export function confineTo<Options extends CompileOptions>(
  language: Language,
  options: Options,
  entry: string = language,
): Options {
  demandTypes(options, CHECK_TYPES);
  const { from = language, to = language } = options;
  if (from === language && (to === language || to === 'ir')) return { ...options, from };
  throw new RangeError(`sinter/${entry} carries one language: import 'sinter' to go from ${from} to ${to}`);
}

export function demandOneOf(option: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new RangeError(`${option} is ${JSON.stringify(value)}, but must be one of: ${choices.join(', ')}`);
}

/** All that `validateSource` asks of WGSL, once the options have their types. */
export function validateText(source: unknown, options: CheckOptions): void {
  if (options.from !== 'spirv' && typeof source !== 'string')
    throw new TypeError("the source must be a string, unless from is 'spirv'");
  demandOneOf('stage', options.stage, STAGE_NAMES);
}

export function validateSource(source: unknown, options: CompileOptions): void {
  demandTypes(options, COMPILE_TYPES);
  demandTypes(options, CHECK_TYPES);
  demandOneOf('from', options.from, ['wgsl', 'glsl', 'spirv']);
  if (options.from === 'spirv' && !ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer))
    throw new TypeError('SPIR-V must be a typed array, a DataView or an ArrayBuffer');
  validateText(source, options);
  const isStageless = options.from === 'glsl' && !stageOf(options);
  if (isStageless && options.to !== 'wgsl') throw new RangeError(NEEDS_STAGE);
  if (options.functions && !isStageless) throw new RangeError('functions applies only to GLSL with no stage');
  if (options.from !== 'glsl') return;
  demandOneOf('entryPoint', options.entryPoint, ['main']);
}

export function validateOptions(options: CompileOptions): void {
  demandOneOf('to', options.to, ['wgsl', 'glsl', 'spirv', 'ir']);
  validateTargetOptions(options);
  demandOneOf('optimize', options.optimize, ['none', 'quick', 'speed', 'size']);
  demandOneOf('minify', options.minify, [false, true, 'whitespace']);
  for (const workaround of options.workarounds ?? []) demandOneOf('a workaround', workaround, WORKAROUNDS);
  if (options.workarounds?.length && ((options.to ?? options.from) !== 'glsl' || options.minify === 'whitespace')) {
    throw new RangeError('workarounds apply only where GLSL is written, and not to text that is only stripped');
  }
  for (const pass of options.printAfter ?? []) demandOneOf('a pass to print after', pass, PASS_NAMES);
  for (const pass of options.skipPasses ?? []) {
    demandOneOf(
      'a pass to skip',
      pass,
      PASS_NAMES.filter((name) => !passInfo(name).required),
    );
  }
  const { unroll } = options;
  if (unroll !== undefined && unroll !== false && !(Number.isInteger(unroll) && unroll >= 0 && unroll < 2 ** 31)) {
    throw new RangeError('unroll must be false or a whole number of trips');
  }
  if (options.minify === 'whitespace') {
    const unserved = (['overrides', 'entryPoint', 'sourceMap', 'dropUnusedBindings'] as const).find(
      (key) => options[key],
    );
    if (unserved) throw new RangeError(`minify: 'whitespace' only strips, so it cannot be used with ${unserved}`);
  }
}

function demandIndex(option: string, value: number | undefined): void {
  if (value === undefined || (Number.isInteger(value) && value >= 0 && value < 2 ** 16)) return;
  throw new RangeError(`${option} must be a whole number below 65536`);
}

function validateTargetOptions(options: CompileOptions): void {
  const { from = 'wgsl', to = from } = options;
  if ((to === 'ir' || to === 'spirv') && options.sourceMap) throw new RangeError(`to: '${to}' has no source map`);
  if (from === 'spirv' && (options.sourceMap || options.minify === 'whitespace'))
    throw new RangeError('SPIR-V has no text to map to or to strip');
  if (to !== from && options.minify === 'whitespace')
    throw new RangeError("minify: 'whitespace' only strips, so it cannot translate");
  demandOneOf('spirvVersion', options.spirvVersion, ['1.0', '1.1', '1.2', '1.3', '1.4', '1.5', '1.6']);
  demandOneOf('uniformLayout', options.uniformLayout, ['std140', 'wgsl']);
  const { flipY = 'none' } = options;
  if (flipY !== 'none' && from !== 'glsl' && (to === from || to === 'spirv'))
    throw new RangeError('flipY applies only between WebGL and another API');
  demandOneOf('flipY', flipY, ['texture', 'canvas', 'uniform', 'none']);
  demandOneOf('provokingVertex', options.provokingVertex, ['first', 'either']);
  demandOneOf('pushConstants', options.pushConstants, ['immediate', 'uniform']);
  demandOneOf('baseIndices', options.baseIndices, ['override', 'uniform']);
  demandOneOf('points', options.points, ['quads', 'none']);
  const { imageFormats = {} } = options;
  for (const format of typeof imageFormats === 'string' ? [imageFormats] : Object.values(imageFormats))
    demandOneOf('an image format', format, TEXEL_FORMAT_NAMES.slice(1));
  demandIndex('group', options.group);
  for (const [name, location] of Object.entries(options.locations ?? {}))
    demandIndex(`the location of ${name}`, location);
  for (const [name, slot] of Object.entries(options.bindings ?? {})) {
    for (const [key, value] of Object.entries(slot)) demandIndex(`the ${key} of ${name}`, value);
  }
  for (const option of ['uniformBlock', 'samplerSuffix'] as const) {
    if (!/^\w+$/.test(options[option] ?? 'x'))
      throw new RangeError(`${option} must be letters, digits and underscores`);
  }
}
