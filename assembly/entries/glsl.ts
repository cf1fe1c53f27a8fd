// The wasm build of `sinter/glsl`: the reader and the writer of GLSL, and the legalisers that GLSL to GLSL needs.

export * from '../glsl/read';
export { requestGlsl, writeGlsl } from '../glsl/write';
export { checkConstantIndices } from '../legalize/check-constant-indices';
export { checkDirectionOfY, checkProvokingVertex } from '../legalize/check-conventions';
export { checkGlslSupport } from '../legalize/check-glsl-support';
export { checkUniforms } from '../legalize/check-uniforms';
export { checkWidths } from '../legalize/check-widths';
export { clampConstantIndices } from '../legalize/clamp-indices';
export { combineNamedSamplers } from '../legalize/combine-samplers';
export { demandOneStage } from '../legalize/demand-one-stage';
export { dropVaryings, noteInputsRead } from '../legalize/drop-varyings';
export { expandBuiltins } from '../legalize/expand-builtins';
export { checkDefaults, fixOverrides } from '../legalize/fix-overrides';
export { guardEdgeCases } from '../legalize/guard-edge-cases';
export { indexDistancesByConstants } from '../legalize/index-distances-by-constants';
export { joinByName } from '../legalize/join-by-name';
export { joinSwizzleStores } from '../legalize/join-swizzle-stores';
export { keepPrecision } from '../legalize/keep-precision';
export { keepStage } from '../legalize/keep-stage';
export { moveCoordinates } from '../legalize/move-coordinates';
export { signTextureSizes } from '../legalize/sign-texture-sizes';
export { splitSeparateArrays, switchOnHandleIndices } from '../legalize/split-handle-holders';
export { vectorizeVectorScalar } from '../legalize/vectorize-vector-scalar';
export { mappings } from '../text/source-map';
export * from './optimizer';
