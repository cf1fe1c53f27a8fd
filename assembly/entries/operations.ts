// The legalisers for operations that GLSL and SPIR-V lack or leave undefined.
export { clampConstantIndices } from '../legalize/clamp-indices';
export { expandBuiltins } from '../legalize/expand-builtins';
export { guardEdgeCases } from '../legalize/guard-edge-cases';
