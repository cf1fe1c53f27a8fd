// The wasm build of `sinter/amd`: the back end, and the legalisers that give a shader the form that Vulkan has.
export * from '../amd';
export * from '../glsl/read';
export { readSpirv } from '../spirv/read';
export { lowerWgsl } from '../wgsl/read/lower';
export * from './check';
export * from './module';
export * from './vulkan-form';
