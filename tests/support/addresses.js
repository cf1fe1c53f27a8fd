// Modules that reach memory at an address by each kind of path. Each loads one word there.
import { assemble } from './assemble.js';

/** Each gives `%word`, from `%pair`, `%pairs` or `%outer` and the index `%i`. */
export const PATHS = {
  'an access chain': '%word = AccessChain %toInt %pair %1',
  'pointer arithmetic': '%word = PtrAccessChain %toInt %pair %i %1',
  'pointer arithmetic and then a chain': '%next = PtrAccessChain %toPair %pair %i; %word = AccessChain %toInt %next %1',
  'two steps of arithmetic': '%next = PtrAccessChain %toPair %pair %i; %word = PtrAccessChain %toInt %next %i %1',
  'arithmetic from a member': '%member = AccessChain %toInt %pair %1; %word = PtrAccessChain %toInt %member %i',
  'an array': '%word = AccessChain %toInt %pairs %i %1',
  'arithmetic on arrays': '%word = PtrAccessChain %toInt %pairs %i %0 %1',
  'an outer struct': '%word = PtrAccessChain %toInt %outer %i %1 %1',
  'a copy': '%member = PtrAccessChain %toInt %pair %i %1; %word = CopyObject %toInt %member',
};

/** `decoration` is that of the pair's second member. The first may be an `f16` that is only for storage. */
export const loadingBy = (path, decoration, hasHalf = false) =>
  assemble(`
    Capability Capability.Shader; Capability Capability.PhysicalStorageBufferAddresses
    ${hasHalf ? 'Capability Capability.StorageBuffer16BitAccess' : ''}
    Extension "SPV_KHR_physical_storage_buffer"
    MemoryModel AddressingModel.PhysicalStorageBuffer64 MemoryModel.GLSL450
    EntryPoint ExecutionModel.GLCompute %main "main"
    ExecutionMode %main ExecutionMode.LocalSize 1 1 1
    Decorate %Block Decoration.Block; Decorate %buffer Decoration.DescriptorSet 0; Decorate %buffer Decoration.Binding 0
    ${[0, 1, 2, 3].map((i) => `MemberDecorate %Block ${i} Decoration.Offset ${8 * i}`).join('\n')}
    MemberDecorate %Pair 0 Decoration.Offset 0; MemberDecorate %Pair 1 Decoration.Offset 4
    MemberDecorate %Outer 0 Decoration.Offset 0; MemberDecorate %Outer 1 Decoration.Offset 4
    ${decoration ? `MemberDecorate %Pair 1 Decoration.${decoration}` : ''}
    Decorate %Pairs Decoration.ArrayStride 8; Decorate %toPairs Decoration.ArrayStride 32
    Decorate %toInt Decoration.ArrayStride 4; Decorate %toPair Decoration.ArrayStride 8
    Decorate %toOuter Decoration.ArrayStride 12
    %void = TypeVoid; %fn = TypeFunction %void; %int = TypeInt 32 1
    ${[0, 1, 2, 3, 4].map((value) => `%${value} = Constant %int ${value}`).join('\n')}
    ${hasHalf ? '%half = TypeFloat 16' : ''}
    %Pair = TypeStruct ${hasHalf ? '%half' : '%int'} %int; %Pairs = TypeArray %Pair %4; %Outer = TypeStruct %int %Pair
    %toInt = TypePointer StorageClass.PhysicalStorageBuffer %int
    ${['Pair', 'Pairs', 'Outer']
      .map(
        (type) => `%to${type} = TypePointer StorageClass.PhysicalStorageBuffer %${type}
          %holds${type} = TypePointer StorageClass.StorageBuffer %to${type}`,
      )
      .join('\n')}
    %Block = TypeStruct %toPair %toPairs %toOuter %int
    %toBlock = TypePointer StorageClass.StorageBuffer %Block; %holdsInt = TypePointer StorageClass.StorageBuffer %int
    %buffer = Variable %toBlock StorageClass.StorageBuffer
    %main = Function %void 0 %fn
    %entry = Label
    %a = AccessChain %holdsPair %buffer %0; %pair = Load %toPair %a
    %b = AccessChain %holdsPairs %buffer %1; %pairs = Load %toPairs %b
    %c = AccessChain %holdsOuter %buffer %2; %outer = Load %toOuter %c
    %out = AccessChain %holdsInt %buffer %3; %i = Load %int %out
    ${path}
    %value = Load %int %word 2 4; Store %out %value
    Return; FunctionEnd`);
