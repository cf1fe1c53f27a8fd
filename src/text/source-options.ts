// The options that say how a source is read.

export type StageName = 'vertex' | 'fragment' | 'compute';

/** Finds what `#include` names, given the name of the file that asks. A `name` in the answer identifies the file. */
export type IncludeResolver = (name: string, includer: string) => string | { name: string; source: string } | undefined;

export interface CheckOptions {
  /** `wgsl` by default. */
  from?: 'wgsl' | 'glsl' | 'spirv';
  /** The name of the source, for the source map and for `include`. Its extension can stand in for `stage`. */
  fileName?: string;
  /** The stage of a GLSL shader. Of WGSL or SPIR-V, keeps only the entry point of this stage. */
  stage?: StageName;
  /** GLSL macros. A key may have parameters, as in `SQUARE(x)`. `null` says that a macro is not defined. */
  defines?: Record<string, string | number | boolean | null>;
  include?: IncludeResolver;
  /** Values for `override` declarations, by name or by `@id`. With them, the rules of pipeline creation apply too. */
  overrides?: Record<string, number | boolean>;
  /** Keeps only this entry point. */
  entryPoint?: string;
  /** For an editor. A text with errors is then read once and not twice, and one without takes a little longer. */
  expectErrors?: boolean;
}

/** An option that does not fit the shader, which shows only once it is read. */
export class OptionError extends RangeError {}
