// SPIR-V before Khronos's tools, and on a real Vulkan driver.
export { glslang, spirvAs, spirvError, spirvOpt } from './khronos.js';
export { bindingsOf, demandsOf, entryPointsIn, operandsOf, versionOf } from './module.js';
export { floatBits, keyOf, runModule, runModules, runSpirv } from './runner.js';
