// The legalisers that give resources the form that Vulkan has.
export { assignBindings } from '../legalize/assign-bindings';
export { gatherUniforms } from '../legalize/gather-uniforms';
export { readTightUniformsAsWords } from '../legalize/read-tight-uniforms-as-words';
export { splitStructSamplers } from '../legalize/split-handle-holders';
export { storeBoolsAsIntegers } from '../legalize/store-bools-as-integers';
