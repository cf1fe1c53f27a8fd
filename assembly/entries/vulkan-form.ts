// The legalisers that give a shader the form that Vulkan has. The AMD back end starts from that too.
export { assignBindings } from '../legalize/assign-bindings';
export { assignLocations } from '../legalize/assign-locations';
export { broadcastColour } from '../legalize/broadcast-colour';
export { clearOutputs } from '../legalize/clear-outputs';
export { decorateInterface } from '../legalize/decorate-interface';
export { demoteTerminations } from '../legalize/demote-terminations';
export { deriveInFunctions } from '../legalize/derive-in-functions';
export { gatherUniforms } from '../legalize/gather-uniforms';
export { inlinePartPointers } from '../legalize/inline-pointer-arguments';
export { loadAttachments } from '../legalize/load-attachments';
export { moveCoordinates } from '../legalize/move-coordinates';
export { numberOverrides } from '../legalize/number-overrides';
export { readTightUniformsAsWords } from '../legalize/read-tight-uniforms-as-words';
export { splitStructSamplers } from '../legalize/split-handle-holders';
export { splitParameters } from '../legalize/split-parameters';
export { storeBoolsAsIntegers } from '../legalize/store-bools-as-integers';
export { zeroWorkgroupMemory } from '../legalize/zero-workgroup-memory';
