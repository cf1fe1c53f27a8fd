// The legalisers that give resources the form that Vulkan has.
export {};
