// Babylon.js and PlayCanvas both reach WGSL by `twgsl.convertSpirV2WGSL(glslang.compileGLSL(source, stage))`, and never
// look at what passes between the two. So the first stand-in does all the work, and the second hands its WGSL on.
import { type CompileOptions, compile, type Diagnostic, ShaderError } from '../entries';
import { formatDiagnostics } from '../text/frame';

/** The options of `compile` that leave the shader's interface as the engine has laid it out. */
export type SinterOptions = Pick<
  CompileOptions,
  'optimize' | 'unroll' | 'fastMath' | 'singleLevel' | 'imageFormats' | 'verify'
>;

type Stage = NonNullable<CompileOptions['stage']>;

export interface Compilers {
  glslang: { compileGLSL(source: string, stage: Stage): string };
  twgsl: { convertSpirV2WGSL(code: string | Uint32Array): string };
}

/** What an engine expects of its compilers. */
const CONVENTIONS = {
  to: 'wgsl',
  // It has written its GLSL for WebGPU's coordinates.
  flipY: 'none',
  remapDepth: false,
  provokingVertex: 'first',
  // It makes its own bind group layouts, and a shader may use any part of one.
  dropUnusedBindings: true,
} as const satisfies CompileOptions;

export function compilersFor(options: SinterOptions = {}): Compilers {
  const settings = { ...options, ...CONVENTIONS };
  return {
    glslang: {
      compileGLSL(source, stage) {
        try {
          return compile(source, { ...settings, from: 'glsl', stage }).code;
        } catch (error) {
          throw error instanceof ShaderError ? withFrames(error, source, stage) : error;
        }
      },
    },
    twgsl: {
      // Babylon.js keeps the first twgsl for the whole page, so another engine's real glslang may send SPIR-V here.
      convertSpirV2WGSL: (code) =>
        typeof code === 'string' ? code : compile(code, { ...settings, from: 'spirv' }).code,
    },
  };
}

/** The engine makes the pipeline and the draw, so the option `points` is of no use here. */
function adviseOnPoints(diagnostic: Diagnostic): void {
  if (diagnostic.help?.includes("points: 'quads'"))
    diagnostic.help = "WebGPU's points are one pixel wide: draw instanced quads, or put this under #ifndef WEBGPU";
}

/** A line's number is of no use alone, since it counts in a text that the engine has put together. */
function withFrames(error: ShaderError, source: string, stage: Stage): ShaderError {
  const errors = error.diagnostics.filter(({ severity }) => severity === 'error');
  errors.forEach(adviseOnPoints);
  error.message = `Sinter cannot compile this shader.\n${formatDiagnostics(errors, `${stage} shader`, source).trimEnd()}`;
  // The engines log only the stack, in which Firefox and Safari leave the message out.
  error.stack = String(error);
  return error;
}
