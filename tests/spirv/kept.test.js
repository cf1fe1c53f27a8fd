// What a module for Vulkan says to the driver, and the optimiser has to pass on.
import { describe, expect, it } from 'vitest';
import { Capability, Decoration, Spv } from '../../assembly/shared/spirv-grammar';
import { compile } from '../../src/entries';
import { instructionsOf, kernel, operandsOf } from '../support/assemble.js';
import { fault, LEVELS } from '../support/faults.js';

const decoratedWith = (words, wanted) =>
  operandsOf(words, Spv.Decorate).flatMap(([id, decoration]) => (decoration === wanted ? id : []));

/** Spells a constant as a number, `spec(ID)` or `op(operands)`. */
function spelled(words, id) {
  const find = (op) => operandsOf(words, op).find(([, result]) => result === id);
  if (find(Spv.Constant)) return `${find(Spv.Constant)[2]}`;
  if (find(Spv.SpecConstant)) {
    const isItsId = ([target, decoration]) => target === id && decoration === Decoration.SpecId;
    return `spec(${operandsOf(words, Spv.Decorate).find(isItsId)[2]})`;
  }
  const [, , op, ...operands] = find(Spv.SpecConstantOp);
  return `${Spv[op]}(${operands.map((operand) => spelled(words, operand)).join(', ')})`;
}

const lengthsOf = (words) => operandsOf(words, Spv.TypeArray).map(([, , length]) => spelled(words, length));

describe.each(LEVELS)('at %s', (optimize) => {
  const again = (words, options) => compile(words, { from: 'spirv', optimize, verify: true, ...options }).code;

  /** The module that comes straight from GLSL, and that which comes by way of SPIR-V. */
  function bothWays(source, stage, options) {
    const fromGlsl = (more) => compile(source, { from: 'glsl', to: 'spirv', stage, verify: true, ...more }).code;
    return [fromGlsl({ optimize, ...options }), again(fromGlsl({ optimize: 'none' }), options)];
  }

  describe('a specialisation constant', () => {
    it.each([
      ['spec-array-2d.comp', ['spec(0)', '2'], ['40', '2']],
      ['spec-array-derived.comp', ['IMul(spec(0), 2)'], ['80']],
    ])('stays the length in %s until it is given', (name, open, given) => {
      for (const words of bothWays(fault(name), 'compute')) expect(lengthsOf(words)).toEqual(open);
      for (const words of bothWays(fault(name), 'compute', { overrides: { 0: 40 } }))
        expect(lengthsOf(words)).toEqual(given);
    });

    it('stays open where it is converted to f16', () => {
      const words = kernel(
        `%h = ConvertUToF %half %x; %product = FMul %half %h %narrowed; %r = ConvertFToU %uint %product
        Store %out %r; Return`,
        {
          head: 'Capability Capability.Float16',
          decorations: 'Decorate %gain Decoration.SpecId 0',
          declarations: `%half = TypeFloat 16; %gain = SpecConstant %float 0x40000000
            %narrowed = SpecConstantOp %half Spv.FConvert %gain`,
        },
      );
      for (const output of [again(words), ...bothWays(fault('spec-to-half.comp'), 'compute')]) {
        const converted = [
          ...operandsOf(output, Spv.FConvert),
          ...operandsOf(output, Spv.SpecConstantOp).filter(([, , op]) => op === Spv.FConvert),
        ];
        expect(converted.map((operands) => spelled(output, operands.at(-1)))).toEqual(['spec(0)']);
        expect(operandsOf(output, Spv.FMul)[0]).toContain(converted[0][1]);
      }
    });
  });

  describe('NonUniform', () => {
    const shader = (declarations, value) => `#version 450
      #extension GL_EXT_nonuniform_qualifier : require
      layout(location = 0) flat in int i;
      layout(location = 0) out vec4 colour;
      layout(push_constant) uniform Constants { int same; };
      ${declarations}
      void main() { colour = ${value}; }`;

    it.each([
      [
        'a combined sampler',
        'layout(binding = 0) uniform sampler2D all[];',
        (index) => `texture(all[${index}], vec2(0.5))`,
        Spv.ImageSampleImplicitLod,
        'SampledImage',
      ],
      [
        'a texture that is joined to a sampler',
        'layout(binding = 0) uniform texture2D all[]; layout(binding = 1) uniform sampler near;',
        (index) => `texture(sampler2D(all[${index}], near), vec2(0.5))`,
        Spv.ImageSampleImplicitLod,
        'SampledImage',
      ],
      [
        'the image of a combined sampler',
        'layout(binding = 0) uniform sampler2D all[];',
        (index) => `texelFetch(all[${index}], ivec2(1), 0)`,
        Spv.ImageFetch,
        'SampledImage',
      ],
      [
        'a storage image',
        'layout(binding = 0, r32f) uniform image2D all[];',
        (index) => `imageLoad(all[${index}], ivec2(1))`,
        Spv.ImageRead,
        'StorageImage',
      ],
      [
        "an atomic's pointer",
        'layout(binding = 0) buffer Counts { uint count; } all[];',
        (index) => `vec4(atomicAdd(all[${index}].count, 1u))`,
        Spv.AtomicIAdd,
        'StorageBuffer',
      ],
    ])('is on %s, and not on its uniform twin', (_, declarations, access, op, kind) => {
      const source = shader(declarations, `${access('nonuniformEXT(i + 1)')} - ${access('same')}`);
      for (const words of bothWays(source, 'fragment')) {
        const marked = decoratedWith(words, Decoration.NonUniform);
        expect(operandsOf(words, op).map(([, , resource]) => marked.includes(resource))).toEqual([true, false]);
        expect(operandsOf(words, Spv.Capability).flat()).toEqual(
          expect.arrayContaining([Capability.ShaderNonUniform, Capability[`${kind}ArrayNonUniformIndexing`]]),
        );
      }
    });

    it("is on a load's pointer, where the module has it nowhere else", () => {
      const words = again(
        kernel('%at = AccessChain %toWord %all %x %0; %a = Load %uint %at; Store %out %a; Return', {
          head: 'Capability Capability.ShaderNonUniform; Capability Capability.StorageBufferArrayNonUniformIndexing',
          decorations: 'Decorate %all Decoration.Binding 1; Decorate %at Decoration.NonUniform',
          declarations: `%Blocks = TypeArray %Block %4; %toBlocks = TypePointer StorageClass.StorageBuffer %Blocks
            %all = Variable %toBlocks StorageClass.StorageBuffer`,
        }),
      );
      const marked = decoratedWith(words, Decoration.NonUniform);
      expect(operandsOf(words, Spv.Load).map(([, , pointer]) => marked.includes(pointer))).toEqual([false, true]);
    });
  });

  describe('a control', () => {
    const [NONE, UNROLL, DONT_UNROLL] = [0, 1, 2];
    const [FLATTEN, DONT_FLATTEN] = [1, 2];

    const loopControls = (control, count) => {
      const words = kernel(`Branch %top
        %top = Label; %i = Phi %uint %0 %entry %next %step; %value = Phi %uint %x %entry %square %step
        %c = ULessThan %bool %i ${count}; LoopMerge %end %step ${control}; BranchConditional %c %step %end
        %step = Label; %square = IMul %uint %value %value; %next = IAdd %uint %i %1; Branch %top
        %end = Label; Store %out %value; Return`);
      return operandsOf(again(words, { unroll: 4 }), Spv.LoopMerge).map(([, , mask]) => mask);
    };

    const selectionControls = (control, arm) => {
      const words = kernel(`%c = IEqual %bool %x %1; SelectionMerge %end ${control}; BranchConditional %c %then %end
        %then = Label; ${arm}; Branch %end
        %end = Label; %value = Phi %uint %y %then %3 %entry; Store %out %value; Return`);
      return operandsOf(again(words), Spv.SelectionMerge).map(([, mask]) => mask);
    };

    it.each([NONE, UNROLL, DONT_UNROLL])('of %i is passed on with a loop that has no count', (control) =>
      expect(loopControls(control, '%x')).toEqual([control]),
    );

    it('keeps a loop from being unrolled', () => {
      if (optimize === 'speed') expect(loopControls(NONE, '%2')).toEqual([]);
      expect(loopControls(DONT_UNROLL, '%2')).toEqual([DONT_UNROLL]);
    });

    it.each([NONE, FLATTEN, DONT_FLATTEN])('of %i is passed on with a branch that has an effect', (control) =>
      expect(selectionControls(control, '%y = AtomicIAdd %uint %out %1 %0 %1')).toEqual([control]),
    );

    it('keeps a branch from being flattened', () => {
      if (optimize === 'size') expect(selectionControls(NONE, '%y = IAdd %uint %x %x')).toEqual([]);
      expect(selectionControls(DONT_FLATTEN, '%y = IAdd %uint %x %x')).toEqual([DONT_FLATTEN]);
    });
  });

  it.each(['UMulExtended', 'SMulExtended', 'IAddCarry', 'ISubBorrow'])('%s is not expanded', (name) => {
    const words = kernel(
      `%pair = ${name} %Pair %x %10; %high = CompositeExtract %uint %pair 1; Store %out %high; Return`,
      {
        declarations: '%Pair = TypeStruct %uint %uint',
      },
    );
    const computations = instructionsOf(again(words)).filter(([op]) => op >= Spv.ConvertFToU && op <= Spv.BitCount);
    expect(computations.map(([op]) => Spv[op])).toEqual([name]);
  });
});
