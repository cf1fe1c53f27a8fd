// The wasm build of `sinter/glsl`: the writer of GLSL, and the legalisers that GLSL to GLSL needs.

export * from './operations';
export * from './optimizer';
export * from './resources-glsl';
export * from './stages';
