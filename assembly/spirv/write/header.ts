// What stands at the top of a module: its version, and the capabilities and extensions that it turns out to need.

import { refuse } from '../../ir/findings';
import { NONE, Node } from '../../ir/nodes';
import { SpirvProblem } from '../../shared/problems/spirv';
import { Setting } from '../../shared/settings';
import { AddressingModel, Capability, MAGIC_NUMBER, MemoryModel, Spv } from '../../shared/spirv-grammar';
import { SpirvRequest } from '../../shared/spirv-request';
import { List } from '../../support/list';
import { Name, nameFrom } from '../../support/names';
import { setting } from '../../support/settings';
import { Id, idBound, NO_ID, newId, start } from './sections';

const capabilities = new List();
/** Their names. */
const extensions = new List();
let isFixed = false;
let extendedSet: Id = NO_ID;

/** Whether the output's version is 1.`minor` or later. */
export function hasVersion(minor: i32): bool {
  return setting(Setting.SpirvVersion) >= minor;
}

/** Output from SPIR-V has the capabilities of its source, as far as its version has them, and no others. */
export function resetHeader(request: List): void {
  capabilities.clear();
  extensions.clear();
  extendedSet = NO_ID;
  isFixed = request[SpirvRequest.KeepsCapabilities] !== 0;
  declareCapability(Capability.Shader);
  const count = request[SpirvRequest.CapabilityCount];
  for (let i = 0; i < count + request[SpirvRequest.ExtensionCount]; i++) {
    const need = request[SpirvRequest.Needs + i];
    if (i >= count) declareExtension(need);
    else if (versionHas(need)) declareCapability(need);
  }
}

function versionHas(capability: Capability): bool {
  const isForSubgroups = capability >= Capability.GroupNonUniform && capability <= Capability.GroupNonUniformQuad;
  return hasVersion(3) || !isForSubgroups;
}

function holds(list: List, entry: i32): bool {
  for (let i = 0; i < list.length; i++) if (list[i] === entry) return true;
  return false;
}

export function hasCapability(capability: Capability): bool {
  return holds(capabilities, capability);
}

/** `user` gets the blame if the version is too early for it. */
export function requireCapability(capability: Capability, user: Node = NONE): void {
  if (!versionHas(capability)) refuse(SpirvProblem.SubgroupsNeedLaterVersion, user);
  if (!isFixed) declareCapability(capability);
}

/** Even if the source does without it. */
export function declareCapability(capability: Capability): void {
  if (hasCapability(capability)) return;
  capabilities.push(capability);
  // Two extensions have these, and a source in SPIR-V has made its choice.
  const isChosen =
    capability === Capability.CooperativeMatrixReductionsEXT ||
    capability === Capability.CooperativeMatrixPerElementOperationsEXT;
  const extension = isFixed && isChosen ? '' : extensionFor(capability);
  if (extension.length > 0) requireExtension(extension);
  if (capability === Capability.AtomicFloat16AddEXT) requireExtension('SPV_EXT_shader_atomic_float_add');
}

/** An extension that became part of version 1.`minor`. */
function until(minor: i32, extension: string): string {
  return hasVersion(minor) ? '' : extension;
}

function extensionFor(capability: Capability): string {
  switch (capability) {
    case Capability.SubgroupVoteKHR:
      return 'SPV_KHR_subgroup_vote';
    case Capability.GroupNonUniformRotateKHR:
      return 'SPV_KHR_subgroup_rotate';
    case Capability.DemoteToHelperInvocation:
      return until(6, 'SPV_EXT_demote_to_helper_invocation');
    case Capability.DrawParameters:
      return until(3, 'SPV_KHR_shader_draw_parameters');
    case Capability.MultiView:
      return until(3, 'SPV_KHR_multiview');
    case Capability.StorageBuffer16BitAccess:
    case Capability.UniformAndStorageBuffer16BitAccess:
    case Capability.StoragePushConstant16:
    case Capability.StorageInputOutput16:
      return until(3, 'SPV_KHR_16bit_storage');
    case Capability.StorageBuffer8BitAccess:
    case Capability.UniformAndStorageBuffer8BitAccess:
    case Capability.StoragePushConstant8:
      return until(5, 'SPV_KHR_8bit_storage');
    case Capability.PhysicalStorageBufferAddresses:
      return until(5, 'SPV_KHR_physical_storage_buffer');
    case Capability.VulkanMemoryModel:
      return until(5, 'SPV_KHR_vulkan_memory_model');
    case Capability.ShaderNonUniform:
    case Capability.RuntimeDescriptorArray:
    case Capability.InputAttachmentArrayDynamicIndexing:
    case Capability.UniformTexelBufferArrayDynamicIndexing:
    case Capability.StorageTexelBufferArrayDynamicIndexing:
      return until(5, 'SPV_EXT_descriptor_indexing');
    case Capability.DotProduct:
      return until(6, 'SPV_KHR_integer_dot_product');
    case Capability.BFloat16TypeKHR:
      return 'SPV_KHR_bfloat16';
    case Capability.Float8EXT:
      return 'SPV_EXT_float8';
    case Capability.Float4EXT:
    case Capability.BitcastExtractEXT:
      return 'SPV_EXT_ocp_microscaling_types';
    case Capability.CooperativeMatrixKHR:
      return 'SPV_KHR_cooperative_matrix';
    case Capability.CooperativeMatrixNV:
      return 'SPV_NV_cooperative_matrix';
    case Capability.CooperativeMatrixReductionsEXT:
    case Capability.CooperativeMatrixConversionsNV:
    case Capability.CooperativeMatrixPerElementOperationsEXT:
    case Capability.CooperativeMatrixTensorAddressingNV:
      return 'SPV_NV_cooperative_matrix2';
    case Capability.TensorAddressingNV:
      return 'SPV_NV_tensor_addressing';
    case Capability.CooperativeMatrixDecodeVectorNV:
      return 'SPV_NV_cooperative_matrix_decode_vector';
    case Capability.AtomicFloat16AddEXT:
      return 'SPV_EXT_shader_atomic_float16_add';
    case Capability.AtomicFloat32AddEXT:
    case Capability.AtomicFloat64AddEXT:
      return 'SPV_EXT_shader_atomic_float_add';
    case Capability.AtomicFloat16MinMaxEXT:
    case Capability.AtomicFloat32MinMaxEXT:
    case Capability.AtomicFloat64MinMaxEXT:
      return 'SPV_EXT_shader_atomic_float_min_max';
  }
  return '';
}

export function requireExtension(spelling: string): void {
  declareExtension(nameFrom(spelling));
}

function declareExtension(name: Name): void {
  if (!holds(extensions, name)) extensions.push(name);
}

/** The ID of `GLSL.std.450`. */
export function importExtendedSet(): Id {
  if (extendedSet === NO_ID) extendedSet = newId();
  return extendedSet;
}

/** SPIR-V, 2.3, "Physical Layout of a SPIR-V Module and Instruction". Everything else has to be written by now. */
export function writeHeader(output: List): void {
  const major = 1;
  const unregisteredGenerator = 0;
  const reserved = 0;
  output.push(MAGIC_NUMBER);
  output.push((major << 16) | (setting(Setting.SpirvVersion) << 8));
  output.push(unregisteredGenerator);
  output.push(idBound());
  output.push(reserved);
  for (let i = 0; i < capabilities.length; i++) start(Spv.Capability, capabilities[i]).appendTo(output);
  for (let i = 0; i < extensions.length; i++) start(Spv.Extension).addText(extensions[i]).appendTo(output);
  if (extendedSet !== NO_ID) start(Spv.ExtInstImport, extendedSet).addText(nameFrom('GLSL.std.450')).appendTo(output);
  const hasAddresses = hasCapability(Capability.PhysicalStorageBufferAddresses);
  const model = hasCapability(Capability.VulkanMemoryModel) ? MemoryModel.Vulkan : MemoryModel.GLSL450;
  start(
    Spv.MemoryModel,
    hasAddresses ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical,
    model,
  ).appendTo(output);
}
