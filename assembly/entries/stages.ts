// The legalisers of stages that GLSL to GLSL needs.
export { checkDirectionOfY, checkProvokingVertex } from '../legalize/check-conventions';
export { checkUniforms } from '../legalize/check-uniforms';
export { demandOneStage } from '../legalize/demand-one-stage';
export { dropVaryings, noteInputsRead } from '../legalize/drop-varyings';
export { checkDefaults, fixOverrides } from '../legalize/fix-overrides';
export { joinByName } from '../legalize/join-by-name';
export { keepStage } from '../legalize/keep-stage';
export { moveCoordinates } from '../legalize/move-coordinates';
