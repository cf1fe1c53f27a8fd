// The type of each option, for callers whose code no compiler has checked.
import type { CheckOptions } from '../text/source-options';
import type { CompileOptions, LinkOptions } from './options';

/** The types that a value may have, then those of its entries, then those of theirs. */
type Shape = readonly string[];

export const CHECK_TYPES: Record<keyof CheckOptions | 'to', Shape> = {
  from: ['string'],
  to: ['string'],
  fileName: ['string'],
  stage: ['string'],
  entryPoint: ['string'],
  expectErrors: ['boolean'],
  include: ['function'],
  overrides: ['object', 'number or boolean'],
  defines: ['object', 'string or number or boolean or null'],
};

export const COMPILE_TYPES: Record<Exclude<keyof (CompileOptions & LinkOptions), keyof typeof CHECK_TYPES>, Shape> = {
  optimize: ['string'],
  minify: ['boolean or string'],
  functions: ['array', 'string'],
  keepNames: ['array', 'string or regexp'],
  mangle: ['boolean'],
  runtimeMacros: ['boolean'],
  sourceMap: ['boolean'],
  workarounds: ['array', 'string'],
  fastMath: ['boolean'],
  unroll: ['number or boolean'],
  dropUnusedBindings: ['boolean'],

  verify: ['boolean'],
  skipPasses: ['array', 'string'],
  printAfter: ['array', 'string'],
  skipSet: ['boolean'],
  onPrint: ['function'],
  onTime: ['function'],

  group: ['number'],
  bindings: ['object', 'object', 'number or undefined'],
  samplerSuffix: ['string'],
  uniformBlock: ['string'],
  uniformLayout: ['string'],
  locations: ['object', 'number'],
  flipY: ['string'],
  provokingVertex: ['string'],
  singleLevel: ['boolean or array', 'string'],
  imageFormats: ['string or object', 'string'],
  pushConstants: ['string'],
  baseIndices: ['string'],
  points: ['string'],
  remapDepth: ['boolean'],
  robust: ['boolean'],
  spirvVersion: ['string'],
  debug: ['boolean'],

  fileNames: ['object', 'string or undefined'],
  entryPoints: ['object', 'string or undefined'],
  transformFeedbackVaryings: ['array', 'string'],
};

export function demandTypes(options: object, shapes: Record<string, Shape>): void {
  demandShape('options', options, ['object']);
  for (const name in options) {
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined && Object.hasOwn(shapes, name)) demandShape(name, value, shapes[name]);
  }
}

function demandShape(name: string, value: unknown, [expected, ...inner]: Shape): void {
  const type = typeOf(value);
  if (!expected.split(' ').includes(type)) throw new TypeError(`${name} must be of type ${expected}, not ${type}`);
  if (inner[0] && typeof value === 'object')
    for (const [key, entry] of Object.entries(value as object)) demandShape(`${name}[${key}]`, entry, inner);
}

/** Unlike `typeof`, it tells an object from null, an array, a map and so on. What `import *` gives is an object. */
function typeOf(value: unknown): string {
  const tag = Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
  return typeof value === 'object' && tag !== 'module' ? tag : typeof value;
}
