// The wasm build of `sinter/wgsl`: the writer of WGSL, and the legalisers that WGSL to WGSL needs.
export * from './optimizer';
export * from './text';
