// The wasm build of `sinter/spirv`: its reader and writer, and the legalisers that SPIR-V to SPIR-V needs.

export { clampIndices } from '../legalize/clamp-indices';
export { clampTexelLoads } from '../legalize/clamp-texel-loads';
export { expandBuiltins } from '../legalize/expand-builtins';
export { guardEdgeCases } from '../legalize/guard-edge-cases';
export { markCoherent } from '../legalize/mark-coherent';
export { widenStoredNumbers } from '../legalize/widen-stored-numbers';
export { readSpirv } from '../spirv/read';
export { writeSpirv } from '../spirv/write';
export { requestSpirv } from '../spirv/write/debug';
export * from './optimizer';
