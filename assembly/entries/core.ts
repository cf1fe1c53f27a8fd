// The wasm build of `sinter`: every writer and every legaliser.

export { flattenInterface } from '../legalize/flatten-interface';
export { gatherParameters } from '../legalize/gather-parameters';
export { inlineBufferPointers } from '../legalize/inline-pointer-arguments';
export { mergeFences } from '../legalize/merge-fences';
export { mergeOverrides } from '../legalize/merge-overrides';
export { nameInterface } from '../legalize/name-interface';
export { nameOverrides } from '../legalize/name-overrides';
export { postponeDiscards } from '../legalize/postpone-discards';
export { retryCompareExchange } from '../legalize/retry-compare-exchange';
export * from './glsl';
export * from './legality';
export * from './resources';
export * from './resources-vulkan';
export * from './spirv';
export * from './stages-vulkan';
export * from './wgsl';
