// The legalisers for operations that GLSL and SPIR-V lack or leave undefined.
export {};
