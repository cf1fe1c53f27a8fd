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
  switch (capability) {
    case Capability.SubgroupVoteKHR:
      requireExtension('SPV_KHR_subgroup_vote');
      break;
    case Capability.DemoteToHelperInvocation:
      if (!hasVersion(6)) requireExtension('SPV_EXT_demote_to_helper_invocation');
      break;
    case Capability.DrawParameters:
      if (!hasVersion(3)) requireExtension('SPV_KHR_shader_draw_parameters');
      break;
    case Capability.MultiView:
      if (!hasVersion(3)) requireExtension('SPV_KHR_multiview');
      break;
    case Capability.StorageBuffer16BitAccess:
    case Capability.UniformAndStorageBuffer16BitAccess:
    case Capability.StoragePushConstant16:
    case Capability.StorageInputOutput16:
      if (!hasVersion(3)) requireExtension('SPV_KHR_16bit_storage');
      break;
    case Capability.StorageBuffer8BitAccess:
    case Capability.UniformAndStorageBuffer8BitAccess:
    case Capability.StoragePushConstant8:
      if (!hasVersion(5)) requireExtension('SPV_KHR_8bit_storage');
      break;
    case Capability.PhysicalStorageBufferAddresses:
      if (!hasVersion(5)) requireExtension('SPV_KHR_physical_storage_buffer');
      break;
    case Capability.VulkanMemoryModel:
      if (!hasVersion(5)) requireExtension('SPV_KHR_vulkan_memory_model');
      break;
    case Capability.ShaderNonUniform:
    case Capability.RuntimeDescriptorArray:
      if (!hasVersion(5)) requireExtension('SPV_EXT_descriptor_indexing');
  }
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
