// Sparse lookups, and derivatives in a compute shader, on the wave simulator. Only SPIR-V can ask for them.
import { expect, it } from 'vitest';
import { analyze } from '../../src/entries/amd';
import { assemble } from '../support/assemble.js';
import { dispatch, inEveryForm } from '../support/wave/index.js';
import { range } from '../support/wave/wave.js';

/** `body` has the invocation's number as `%i` and `%x`, and gives the four floats of `%answer`. */
const shader = (body, grouping = 'Linear') =>
  assemble(`
    Capability Capability.Shader; Capability Capability.SparseResidency; Capability Capability.ImageGatherExtended
    Capability Capability.ShaderNonUniform; Capability Capability.ComputeDerivativeGroup${grouping}KHR
    Extension "SPV_KHR_compute_shader_derivatives"; Extension "SPV_EXT_descriptor_indexing"
    MemoryModel AddressingModel.Logical MemoryModel.GLSL450
    EntryPoint ExecutionModel.GLCompute %main "main" %index
    ExecutionMode %main ExecutionMode.LocalSize 4 2 1; ExecutionMode %main ExecutionMode.DerivativeGroup${grouping}KHR
    Decorate %index Decoration.BuiltIn BuiltIn.LocalInvocationIndex; Decorate %half Decoration.NonUniform
    Decorate %Answers Decoration.ArrayStride 16; Decorate %Block Decoration.Block; MemberDecorate %Block 0 Decoration.Offset 0
    Decorate %answers Decoration.DescriptorSet 0; Decorate %answers Decoration.Binding 0
    Decorate %textures Decoration.DescriptorSet 0; Decorate %textures Decoration.Binding 1
    %void = TypeVoid; %fn = TypeFunction %void; %bool = TypeBool; %int = TypeInt 32 1; %float = TypeFloat 32
    %ivec2 = TypeVector %int 2; %vec2 = TypeVector %float 2; %vec4 = TypeVector %float 4; %Sparse = TypeStruct %int %vec4
    ${range(5, (value) => `%${value} = Constant %int ${value}`).join('\n')}
    ${range(4, (value) => `%by${value} = ConstantComposite %ivec2 %${value} %0`).join('\n')}
    %Offsets = TypeArray %ivec2 %4; %offsets = ConstantComposite %Offsets %by0 %by1 %by2 %by0
    %zero = Constant %float 0; %one = Constant %float 0x3f800000
    %Answers = TypeRuntimeArray %vec4; %Block = TypeStruct %Answers
    %toBlock = TypePointer StorageClass.StorageBuffer %Block; %toAnswer = TypePointer StorageClass.StorageBuffer %vec4
    %answers = Variable %toBlock StorageClass.StorageBuffer
    %Image = TypeImage %float 1 0 0 0 1 0; %Texture = TypeSampledImage %Image; %Textures = TypeArray %Texture %2
    %toTextures = TypePointer StorageClass.UniformConstant %Textures
    %toTexture = TypePointer StorageClass.UniformConstant %Texture
    %textures = Variable %toTextures StorageClass.UniformConstant
    %toIndex = TypePointer StorageClass.Input %int; %index = Variable %toIndex StorageClass.Input
    %main = Function %void 0 %fn
    %entry = Label; %i = Load %int %index; %x = ConvertSToF %float %i; %half = ShiftRightLogical %int %i %2
    %at = CompositeConstruct %vec2 %x %zero; %texelAt = CompositeConstruct %ivec2 %i %0
    %first = AccessChain %toTexture %textures %0; %texture = Load %Texture %first; %image = Image %Image %texture
    ${body}
    %out = AccessChain %toAnswer %answers %0 %i; Store %out %answer; Return
    FunctionEnd`);

/** Its texels from 5 on are not in memory. */
const texture = (id) => ({
  sampler: 1,
  read({ at: [x], offset = [0], gradients = [0] }) {
    return x + offset[0] < 5 ? [id, 7, 10 + gradients[0], 20 + x + offset[0]] : undefined;
  },
});

function expectAnswers(body, answerFor) {
  const check = (form) => {
    const answers = new Float32Array(32);
    dispatch(form, { bindings: [[answers, [texture(1), texture(2)]]] });
    expect([...answers]).toEqual(range(8, answerFor).flat());
  };
  inEveryForm(shader(body), { from: 'spirv', registerLimit: { vgprs: 32, sgprs: 40 } }, check);
}

const RESIDENCY = `%code = CompositeExtract %int %found 0; %isThere = ImageSparseTexelsResident %bool %code
  %mark = Select %float %isThere %one %zero`;
const CHANNELS = `${RESIDENCY}; %texel = CompositeExtract %vec4 %found 1; %answer = CompositeInsert %vec4 %mark %texel 1`;
const ABSENT = [0, 0, 0, 0];

it.each([
  ['a sample', 'ImageSparseSampleImplicitLod %Sparse %texture %at', (i) => (i < 5 ? [1, 1, 11, 20 + i] : ABSENT)],
  ['a level', 'ImageSparseSampleExplicitLod %Sparse %texture %at 2 %one', (i) => (i < 5 ? [1, 1, 10, 20 + i] : ABSENT)],
  ['a fetch', 'ImageSparseFetch %Sparse %image %texelAt', (i) => (i < 5 ? [1, 1, 10, 20 + i] : ABSENT)],
  ['a gather', 'ImageSparseGather %Sparse %texture %at %0', (i) => (i < 5 ? [1, 1, 10, 20 + i] : ABSENT)],
  [
    'a gather at four offsets',
    'ImageSparseGather %Sparse %texture %at %0 32 %offsets',
    (i) => (i < 5 ? [20 + i, Number(i < 3), i < 3 ? 22 + i : 0, 20 + i] : ABSENT),
  ],
])('tells whether the texels of %s are in memory', (_, lookup, answerFor) => {
  expectAnswers(`%found = ${lookup}; ${CHANNELS}`, answerFor);
});

it('tells so of a texture that differs between lanes', () => {
  const body = `%own = AccessChain %toTexture %textures %half; %chosen = Load %Texture %own
    %found = ImageSparseSampleExplicitLod %Sparse %chosen %at 2 %one; ${CHANNELS}`;
  expectAnswers(body, (i) => (i < 5 ? [1 + (i >> 2), 1, 10, 20 + i] : ABSENT));
});

it('tells so where no channel is read', () => {
  const body = `%found = ImageSparseFetch %Sparse %image %texelAt; ${RESIDENCY}
    %answer = CompositeConstruct %vec4 %mark %x %x %x`;
  expectAnswers(body, (i) => [Number(i < 5), i, i, i]);
});

it('does not ask for residency that nothing reads', () => {
  const body = '%found = ImageSparseFetch %Sparse %image %texelAt; %answer = CompositeExtract %vec4 %found 1';
  const [{ assembly }] = analyze(shader(body), { from: 'spirv', assembly: true });
  expect(assembly.find(({ text }) => text.startsWith('image_load')).text).toMatch(/dmask:0xf .* unorm$/);
});

const DERIVATIVES = `%square = FMul %float %x %x; %across = DPdx %float %square; %down = DPdy %float %square
  %answer = CompositeConstruct %vec4 %across %down %x %x`;

it('takes derivatives among each four invocations in a row', () => {
  expectAnswers(DERIVATIVES, (i) => (i < 4 ? [1, 4, i, i] : [9, 20, i, i]));
});

it('refuses derivatives among squares of invocations, as the driver does not offer them', () => {
  expect(() => analyze(shader(DERIVATIVES, 'Quads'), { from: 'spirv' })).toThrow('derivatives across squares');
});
