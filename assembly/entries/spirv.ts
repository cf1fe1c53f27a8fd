// The wasm build of `sinter/spirv`: the writer of SPIR-V, and the legalisers that SPIR-V to SPIR-V needs.

export * from './operations';
export * from './optimizer';
export * from './stages';
