// The legalisers of resources that GLSL to GLSL needs.
export { combineNamedSamplers } from '../legalize/combine-samplers';
export { splitSeparateArrays, switchOnHandleIndices } from '../legalize/split-handle-holders';
