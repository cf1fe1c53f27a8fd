// The entry `sinter/babylon`.
import { type Compilers, compilersFor, type SinterOptions } from './compilers';

export type { SinterOptions };

/** The part of `WebGPUEngineOptions` that says where the compilers come from. */
export interface CompilerOptions {
  glslangOptions: { glslang: Promise<Compilers['glslang']> };
  twgslOptions: { twgsl: Compilers['twgsl'] };
}

/**
 * Options for Babylon.js's `WebGPUEngine` with which it compiles GLSL with Sinter, and fetches neither glslang nor twgsl.
 *
 *     const engine = await WebGPUEngine.CreateAsync(canvas, withSinter({ antialias: true }));
 */
export function withSinter<Options extends object>(
  engineOptions?: Options,
  options?: SinterOptions,
): Options & CompilerOptions {
  const { glslang, twgsl } = compilersFor(options);
  // The engine calls `then` on the one, and takes the other as it is.
  return {
    ...(engineOptions as Options),
    glslangOptions: { glslang: Promise.resolve(glslang) },
    twgslOptions: { twgsl },
  };
}
