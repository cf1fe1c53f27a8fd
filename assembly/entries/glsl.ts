// The wasm build of `sinter/glsl`: the writer of GLSL, and the legalisers that GLSL to GLSL needs.

export { requestGlsl, writeGlsl } from '../glsl/write';
export { checkConstantIndices } from '../legalize/check-constant-indices';
export { checkGlslSupport } from '../legalize/check-glsl-support';
export { indexDistancesByConstants } from '../legalize/index-distances-by-constants';
export { joinSwizzleStores } from '../legalize/join-swizzle-stores';
export { keepPrecision } from '../legalize/keep-precision';
export { signTextureSizes } from '../legalize/sign-texture-sizes';
export { vectorizeVectorScalar } from '../legalize/vectorize-vector-scalar';
export * from './operations';
export * from './optimizer';
export * from './resources-glsl';
export * from './stages';
export * from './text';
