// The words for assembly/shared/problems/resources.ts.
import { ResourceProblem } from '../../../assembly/shared/problems/resources';
import { FORMAT_SHIFT } from '../../../assembly/shared/stream';
import { Kind } from '../../../assembly/shared/types';
import { OP_NAMES, TEXEL_FORMAT_NAMES } from '../../ir/enum-names';
import { SCALAR_NAMES, textureTypeName } from '../../ir/type-names';
import type { Wordings } from '../wording';

const excess = (what: string, [count, limit]: readonly number[]): string =>
  `this stage has ${count} ${what}, and a WebGPU device allows ${limit} by default`;

export const RESOURCES_WORDINGS: Wordings = {
  [ResourceProblem.TooLarge]: () => ({ message: 'this is too large to be taken apart for the target' }),
  [ResourceProblem.IndexedStructs]: () => ({
    message: 'an array of structs that hold samplers needs a constant index',
  }),

  [ResourceProblem.MissingTexture]: ([element, dimension, detail, access]) => {
    const [flags, format] = [detail & ((1 << FORMAT_SHIFT) - 1), detail >> FORMAT_SHIFT];
    const name = textureTypeName({ kind: Kind.Texture, element, dimension, flags, format, access });
    return { message: `GLSL ES 3.00 has nothing like ${name}` };
  },
  [ResourceProblem.MissingLookup]: ([op]) => ({ message: `GLSL ES 3.00 has nothing like ${OP_NAMES[op]}` }),
  [ResourceProblem.SeparateInStruct]: () => ({
    message: 'GLSL ES 3.00 cannot combine a texture or sampler that is in a struct',
  }),
};

/** These never arise from GLSL to GLSL, so `sinter/glsl` does without them. */
export const TRANSLATED_RESOURCES_WORDINGS: Wordings = {
  [ResourceProblem.ArrayOfBlocks]: () => ({ message: 'an array of blocks cannot be laid out for the target' }),
  [ResourceProblem.UnfitLayout]: ([struct], name) => ({
    message: `WGSL cannot lay out '${name(struct)}' with the offsets and strides that it has`,
  }),
  [ResourceProblem.PointerArgument]: () => ({
    message: 'the target cannot have this pointer into shared memory as a parameter',
  }),
  [ResourceProblem.Misaligned]: () => ({
    message: 'this number does not lie at a multiple of its size, so the target cannot reach it',
  }),
  [ResourceProblem.UnfitAtomic]: () => ({
    message: 'WGSL cannot do this atomic operation in a buffer that holds narrow integers, or that has several views',
    help: 'keep the value in a buffer of its own',
  }),
  [ResourceProblem.LargePushConstants]: ([size, limit]) => ({
    code: 'large-push-constants',
    message: `these ${size} bytes of push constants become a uniform buffer, since WebGPU has room for ${limit} by default`,
    help: "set pushConstants: 'uniform' to say so, or pushConstants: 'immediate' for a device with more",
  }),
  [ResourceProblem.WrittenBesideVertex]: ([block], name) => ({
    message: `in WebGPU the fragment stage cannot write to '${name(block)}', since the vertex stage reads it`,
    help: 'use two buffers',
  }),

  [ResourceProblem.MixedArray]: ([array], name) => ({
    message: `WGSL has to know which elements of '${name(array)}' are depth textures`,
    help: 'put those in an array of their own',
  }),
  [ResourceProblem.TooManyCopies]: () => ({
    message: 'WGSL would need too many copies of this, one for each kind of texture',
  }),
  [ResourceProblem.FilteredIntegers]: () => ({
    message: 'WGSL cannot sample an integer texture',
    help: 'use texelFetch',
  }),
  [ResourceProblem.DepthLevel]: () => ({
    message: 'WGSL cannot give this lookup in a depth texture its level, bias or gradient',
    help: "if the texture has one mip level and one filter, list its name in 'singleLevel', or set that to true for all",
  }),
  [ResourceProblem.TooManySamplers]: (counts) => ({
    message: excess('samplers', counts),
    help: 'give several the same samplerBinding',
  }),
  [ResourceProblem.TooManyTextures]: (counts) => ({
    message: excess('textures', counts),
    help: 'raise maxSampledTexturesPerShaderStage',
  }),
  [ResourceProblem.ReadWriteFormat]: () => ({
    message: 'a WebGPU device cannot both read and write an image of this format by default',
    help: 'use two images',
  }),
  [ResourceProblem.UnfitFormat]: ([image, format, texel], name) => ({
    message: `the format ${TEXEL_FORMAT_NAMES[format]} does not suit '${name(image)}', whose texels are ${SCALAR_NAMES[texel]}`,
    help: "give each image its own in 'imageFormats'",
  }),

  [ResourceProblem.WrittenStorage]: () => ({ message: 'GLSL ES 3.00 has no storage buffers that can be written' }),
  [ResourceProblem.ImmediateData]: () => ({
    message: 'GLSL ES 3.00 has no immediate data',
    help: 'use a uniform buffer',
  }),
  [ResourceProblem.LengthOfTexture]: () => ({
    message: 'a buffer that is read from a texture has no length',
    help: 'pass it in a uniform',
  }),
};
