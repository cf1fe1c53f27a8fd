// SPIR-V before Khronos's tools, and on a real Vulkan driver.
export { interfaceOf } from './interface.js';
export { glslang, spirvAs, spirvClamped, spirvError, spirvOpt } from './khronos.js';
export { bindingsOf, demandsOf, entryPointsIn, operandsOf, versionOf, withBuiltinsAt, zeroed } from './module.js';
export { floatBits, keyOf, runJobs, runModule, runModules, runSpirv } from './runner.js';
