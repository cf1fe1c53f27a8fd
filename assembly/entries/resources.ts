// The legalisers of resources that only a translation needs.
export { assignSplitBindings } from '../legalize/assign-bindings';
export { buffersToBlocks } from '../legalize/buffers-to-blocks';
export { combineSamplers } from '../legalize/combine-samplers';
export { narrowLookups } from '../legalize/narrow-lookups';
export { padBuffers } from '../legalize/pad-buffers';
export { refuseMixedArrays } from '../legalize/refuse-mixed-arrays';
export { splitCombinedSamplers } from '../legalize/split-combined-samplers';
export { splitHandleArrays } from '../legalize/split-handle-holders';
export { typeHandlesByUse } from '../legalize/type-handles-by-use';
export { warnOfResourceLimits } from '../legalize/warn-of-resource-limits';
export { zeroStrayFetches } from '../legalize/zero-stray-fetches';
