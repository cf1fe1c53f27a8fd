// The wasm build of `sinter/check`: the reader of WGSL, without its lowering.

export { checkWgsl, prepareWgsl } from '../wgsl/read';
export { outlineWgsl } from '../wgsl/read/outline';
export { wgslSyntax } from '../wgsl/read/tree';
export * from './base';
