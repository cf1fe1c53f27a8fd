// The legalisers that give a stage the form that Vulkan has.
export { assignLocations } from '../legalize/assign-locations';
export { broadcastColour } from '../legalize/broadcast-colour';
export { clearOutputs } from '../legalize/clear-outputs';
export { decorateInterface } from '../legalize/decorate-interface';
export { demoteTerminations } from '../legalize/demote-terminations';
export { deriveInFunctions } from '../legalize/derive-in-functions';
export { inlinePartPointers } from '../legalize/inline-pointer-arguments';
export { moveCoordinates } from '../legalize/move-coordinates';
export { numberOverrides } from '../legalize/number-overrides';
export { splitParameters } from '../legalize/split-parameters';
export { zeroWorkgroupMemory } from '../legalize/zero-workgroup-memory';
