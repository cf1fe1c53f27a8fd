// The wasm build of `sinter`: every writer and every legaliser.
export * from './glsl';
export * from './legality';
export * from './resources';
export * from './resources-vulkan';
export * from './spirv';
export * from './wgsl';
