// The legalisers of stages that every build but WGSL's has.
export { inlineBufferPointers, inlinePartPointers } from '../legalize/inline-pointer-arguments';
export { keepStage } from '../legalize/keep-stage';
