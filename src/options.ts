import type { Level, PipelineOptions } from './pipeline';
import { PASS_NAMES, passInfo } from './pipeline/passes';

export interface CheckOptions {
  /** Values for `override` declarations, by name or by `@id`. With them, the rules of pipeline creation apply too. */
  overrides?: Record<string, number | boolean>;
  /** Keeps only this entry point. */
  entryPoint?: string;
}

export interface CompileOptions extends CheckOptions, PipelineOptions {
  from?: 'wgsl';
  /** The same as `from` by default. `ir` is the optimiser's own text form. */
  to?: 'wgsl' | 'ir';
  /** `speed` by default, or `size` with `minify`. */
  optimize?: Level;
  /** `whitespace` only strips comments and spaces, and takes fragments that are not whole shaders. */
  minify?: boolean | 'whitespace';
  /** Names that `minify` spares, besides those of entry points and overrides. */
  keepNames?: readonly string[];
  /** Leaves out the resources that no code uses, which changes the layouts that `layout: 'auto'` gives. */
  dropUnusedBindings?: boolean;
  sourceMap?: boolean;
  /** The name of the source in the source map. */
  fileName?: string;
}

function demandOneOf(option: string, value: unknown, choices: readonly unknown[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new RangeError(`${option} is ${JSON.stringify(value)}, but must be one of: ${choices.join(', ')}`);
}

function demandArray(option: string, value: unknown): void {
  if (value !== undefined && !Array.isArray(value)) throw new TypeError(`${option} must be an array of names`);
}

export function validateSource(source: unknown): void {
  if (typeof source !== 'string') throw new TypeError('the source must be a string');
}

/** Callers without types get an error here, not a shader compiled some other way than they meant. */
export function validateOptions(options: CompileOptions): void {
  demandOneOf('from', options.from, ['wgsl']);
  demandOneOf('to', options.to, ['wgsl', 'ir']);
  demandOneOf('optimize', options.optimize, ['none', 'quick', 'speed', 'size']);
  demandOneOf('minify', options.minify, [false, true, 'whitespace']);
  for (const list of ['keepNames', 'printAfter', 'skipPasses'] as const) demandArray(list, options[list]);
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
  if (options.to === 'ir' && (options.sourceMap || options.minify === 'whitespace')) {
    throw new RangeError("to: 'ir' has no source map and cannot be stripped");
  }
}
