// The legalisers of resources that GLSL to GLSL needs.
export { combineNamedSamplers } from '../legalize/combine-samplers';
export { splitSeparateArrays } from '../legalize/split-handle-holders';
