// Vulkan's extensions to GLSL, beside glslang.
import { describe, expect, it } from 'vitest';
import { Capability, Decoration, Spv } from '../../assembly/shared/spirv-grammar';
import { compile } from '../../src/entries';
import { loadingBy, PATHS } from '../support/addresses.js';
import { assemble, operandsOf } from '../support/assemble.js';
import { LEVELS } from '../support/faults.js';
import { glslang, spirvError } from '../support/vulkan/khronos.js';
import { capabilitiesOf, compileVulkan, VULKAN_SHADERS, vulkanSource } from '../support/vulkan-shaders.js';

const complaintAbout = (words) => spirvError(words, 'vulkan1.3', ['--scalar-block-layout']);

const offsetsOf = (words) =>
  new Set(
    operandsOf(words, Spv.MemberDecorate).flatMap(([, , kind, value]) => (kind === Decoration.Offset ? value : [])),
  );

describe.each(VULKAN_SHADERS)('%s', (name) => {
  const theirs = () => glslang(vulkanSource(name), name.split('.')[1], 'vulkan1.3');

  it.each(LEVELS)('is valid at %s, from either language', (optimize) => {
    expect(complaintAbout(compileVulkan(name, { optimize }).code)).toBeNull();
    expect(complaintAbout(compile(theirs(), { from: 'spirv', optimize, verify: true }).code)).toBeNull();
  });

  it('asks no more of a device than glslang does, and lays memory out alike', () => {
    const [own, other] = [compileVulkan(name).code, theirs()];
    // Each kind of indexing that may diverge is also dynamic, which glslang leaves unsaid.
    const isDynamicIndexing = (capability) =>
      capability >= Capability.UniformBufferArrayDynamicIndexing &&
      capability <= Capability.StorageImageArrayDynamicIndexing;
    expect(
      capabilitiesOf(own).filter((one) => !capabilitiesOf(other).includes(one) && !isDynamicIndexing(one)),
    ).toEqual([]);
    expect(offsetsOf(own)).toEqual(offsetsOf(other));
  });
});

it.each(Object.entries(PATHS))('memory that is reached by %s gives valid SPIR-V', (_, path) => {
  for (const decoration of [undefined, 'Coherent', 'Volatile']) {
    const given = loadingBy(path, decoration);
    const written = ['none', 'speed'].map((optimize) => compile(given, { from: 'spirv', optimize }).code);
    expect([given, ...written].map(complaintAbout)).toEqual([null, null, null]);
  }
});

it.each([undefined, 'Coherent'])('steps between structs that hold numbers for storage only, with %s', (decoration) => {
  const given = loadingBy(PATHS['two steps of arithmetic'], decoration, true);
  expect([given, compile(given, { from: 'spirv' }).code].map(complaintAbout)).toEqual([null, null]);
});

it('converts pointers to bare numbers that are for storage only, which may not be cast', () => {
  const given = assemble(`
    Capability Capability.Shader; Capability Capability.PhysicalStorageBufferAddresses
    Capability Capability.Int64; Capability Capability.StorageBuffer16BitAccess
    Extension "SPV_KHR_physical_storage_buffer"; Extension "SPV_KHR_16bit_storage"
    MemoryModel AddressingModel.PhysicalStorageBuffer64 MemoryModel.GLSL450
    EntryPoint ExecutionModel.GLCompute %main "main"
    ExecutionMode %main ExecutionMode.LocalSize 1 1 1
    Decorate %Block Decoration.Block; MemberDecorate %Block 0 Decoration.Offset 0
    Decorate %buffer Decoration.DescriptorSet 0; Decorate %buffer Decoration.Binding 0
    Decorate %toHalf Decoration.ArrayStride 2
    %void = TypeVoid; %fn = TypeFunction %void; %int = TypeInt 32 1; %long = TypeInt 64 0; %half = TypeFloat 16
    %0 = Constant %int 0; %2 = Constant %int 2
    %toHalf = TypePointer StorageClass.PhysicalStorageBuffer %half
    %Block = TypeStruct %long
    %toBlock = TypePointer StorageClass.StorageBuffer %Block; %toLong = TypePointer StorageClass.StorageBuffer %long
    %buffer = Variable %toBlock StorageClass.StorageBuffer
    %main = Function %void 0 %fn
    %entry = Label
    %slot = AccessChain %toLong %buffer %0; %address = Load %long %slot
    %first = ConvertUToPtr %toHalf %address; %third = PtrAccessChain %toHalf %first %2
    %value = Load %half %first 2 2; Store %third %value 2 2
    %further = ConvertPtrToU %long %third; Store %slot %further
    Return; FunctionEnd`);
  const written = LEVELS.map((optimize) => compile(given, { from: 'spirv', optimize }).code);
  for (const words of [given, ...written]) expect(complaintAbout(words)).toBeNull();
});
