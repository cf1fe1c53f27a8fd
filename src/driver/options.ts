import type { Level, PipelineOptions } from '../pipeline';
import type { TranslationOptions } from '../pipeline/translation-options';
import type { Workaround } from '../pipeline/workarounds';
import type { CheckOptions } from '../text/source-options';

interface SpirvOptions {
  /** By default, that of a SPIR-V source, or else '1.3'. */
  spirvVersion?: '1.0' | '1.1' | '1.2' | '1.3' | '1.4' | '1.5' | '1.6';
  /** `false` leaves out the bounds checks that WGSL asks for. */
  robust?: boolean;
  /** Adds the source's names and lines. */
  debug?: boolean;
  /** Leaves out the resources that no code uses, which changes the layouts that `layout: 'auto'` gives. */
  dropUnusedBindings?: boolean;
}

export interface CompileOptions extends CheckOptions, PipelineOptions, TranslationOptions, SpirvOptions {
  /** The same as `from` by default. `ir` is the optimiser's own text form. */
  to?: 'wgsl' | 'glsl' | 'spirv' | 'ir';
  /** `speed` by default, or `size` with `minify`. */
  optimize?: Level;
  /** `whitespace` only strips comments and spaces, and takes fragments that are not whole shaders. */
  minify?: boolean | 'whitespace';
  /** Of a GLSL library, keeps only these functions and those that they call. A name without a suffix takes every overload. */
  functions?: readonly string[];
  /** Names, and patterns of names, that `minify` spares besides those that hosts look up. */
  keepNames?: readonly (string | RegExp)[];
  /** Lets `minify` rename what hosts look up: bindings, and the structs and members of buffers and vertex inputs. */
  mangle?: boolean;
  /** From GLSL to GLSL, keeps each conditional on a macro that neither the source nor `defines` settles. */
  runtimeMacros?: boolean;
  sourceMap?: boolean;
  /** Rewrites of GLSL output that avoid a driver's bug. */
  workarounds?: readonly Workaround[];
}

export interface Stages<Part> {
  vertex: Part;
  fragment: Part;
}

export interface LinkOptions extends Omit<CompileOptions, 'from' | 'stage' | 'entryPoint' | 'fileName' | 'functions'> {
  fileNames?: Stages<string>;
  /** For a SPIR-V module that has several of a stage. */
  entryPoints?: Partial<Stages<string>>;
  /** The vertex outputs that transform feedback captures. Without the list, GLSL ES 3.00 keeps them all. */
  transformFeedbackVaryings?: readonly string[];
}

export type Language = NonNullable<CheckOptions['from']>;

/** Options for an entry that carries one language. */
export type Only<Name extends Language, Options> = Omit<Options, 'from' | 'to'> & { from?: Name; to?: Name | 'ir' };
