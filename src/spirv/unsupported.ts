// The names that the SPIR-V reader's messages give to what it does not support. They give anything else by its number.
import { Capability, Decoration } from '../../assembly/shared/spirv-grammar';

/** Those that shaders most often have. */
export const CAPABILITY_NAMES: Record<number, string | undefined> = {
  [Capability.Tessellation]: 'Tessellation',
  [Capability.Addresses]: 'Addresses',
  [Capability.Linkage]: 'Linkage',
  [Capability.Kernel]: 'Kernel',
  [Capability.Float64]: 'Float64',
  [Capability.Int64]: 'Int64',
  [Capability.Int16]: 'Int16',
  [Capability.Int8]: 'Int8',
  [Capability.InputAttachment]: 'InputAttachment',
  [Capability.SampledBuffer]: 'SampledBuffer',
  [Capability.ImageBuffer]: 'ImageBuffer',
  [Capability.InterpolationFunction]: 'InterpolationFunction',
  [Capability.VariablePointers]: 'VariablePointers',
  [Capability.ShaderNonUniform]: 'ShaderNonUniform',
  [Capability.RuntimeDescriptorArray]: 'RuntimeDescriptorArray',
  [Capability.VulkanMemoryModel]: 'VulkanMemoryModel',
  [Capability.PhysicalStorageBufferAddresses]: 'PhysicalStorageBufferAddresses',
};

export const DECORATION_NAMES: Record<number, string | undefined> = {
  [Decoration.Aliased]: 'Aliased',
  [Decoration.Volatile]: 'Volatile',
};
