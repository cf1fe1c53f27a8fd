// The words for assembly/shared/problems/legality.ts.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Content, LegalityProblem as Problem } from '../../../assembly/shared/problems/legality';
import { Space, TextureFlag } from '../../../assembly/shared/types';
import { BUILTIN_NAMES, STAGE_NAMES } from '../../ir/enum-names';
import type { Wording, Wordings } from '../wording';

const unchecked = (op: Op, need: string): Wording => ({
  code: has(op, Trait.Derivative) ? 'derivative-uniformity' : 'subgroup-uniformity',
  message: `this ${has(op, Trait.Texture) ? 'texture lookup' : has(op, Trait.Derivative) ? 'derivative' : 'subgroup operation'} ${need}`,
  help: 'its result is undefined; the output turns the check off',
});

/** SPIR-V need not name anything. */
const quoted = (name: string, otherwise = 'a variable'): string => (name ? `'${name}'` : otherwise);

function describeTexture(dimension: number, flags: TextureFlag): string {
  const word = (flag: TextureFlag, text: string): string => (flags & flag ? text : '');
  const kind = flags & TextureFlag.Storage ? 'image' : `${word(TextureFlag.Depth, 'shadow ')}texture`;
  const shape = ['1D', '2D', '3D', 'cube'][dimension];
  return `${word(TextureFlag.Multisampled, 'multisampled ')}${shape} ${word(TextureFlag.Arrayed, 'array ')}${kind}`;
}

function describeOperation(op: Op): string {
  if (has(op, Trait.Derivative)) return 'take derivatives';
  if (has(op, Trait.Discards)) return 'discard';
  return `use ${op === Op.Barrier ? 'barriers' : has(op, Trait.Atomic) ? 'atomics' : 'subgroup operations'}`;
}

export const LEGALITY_WORDINGS: Wordings = /* @__PURE__ */ ((): Wordings => {
  const memories: Partial<Record<Space, string>> = {
    [Space.Private]: 'a global variable',
    [Space.Workgroup]: 'shared memory',
    [Space.Uniform]: 'a uniform buffer',
    [Space.Storage]: 'such a storage buffer',
    [Space.Immediate]: 'push constants',
  };
  const contents: Record<Content, string> = {
    [Content.Bool]: 'a bool',
    [Content.Array]: 'an array',
    [Content.Atomic]: 'an atomic',
    [Content.RuntimeArray]: 'an array without a length',
    [Content.OverrideArray]: 'an array that a specialisation constant sizes',
    [Content.NestedOpenArray]: 'an inner array without a fixed length',
  };
  return {
    [Problem.DivergentCall]: ([op]) => unchecked(op, 'must be in uniform control flow'),
    [Problem.VaryingDistance]: ([op]) => unchecked(op, 'needs its second argument to be uniform'),
    [Problem.DivergentBarrier]: () => ({
      message: 'WGSL needs a barrier to be in uniform control flow, and cannot show that this one is',
      help: 'move it out of any branch or loop that depends on the invocation or on writable memory',
    }),
    [Problem.TooComplex]: () => ({
      code: 'limit',
      message: "this shader is too complex to check against WGSL's rules",
    }),

    [Problem.TextureType]: ([dimension, flags]) => ({ message: `WGSL has no ${describeTexture(dimension, flags)}` }),
    [Problem.NoFormat]: ([image], name) => ({
      message: `WGSL needs the format of ${quoted(name(image), 'an image')}`,
      help: "give it in 'imageFormats', such as rgba8unorm, or declare it with one",
    }),
    [Problem.ForbiddenContent]: ([variable, space, content], name) => ({
      message: `in WGSL, ${memories[space as Space]} cannot hold ${contents[content as Content]}, as ${quoted(name(variable), 'this')} does`,
    }),
    [Problem.SharedBinding]: ([one, other, group, binding], name) => ({
      message: `WGSL cannot give ${quoted(name(other))} and ${quoted(name(one), 'another')} the same binding (set ${group}, binding ${binding})`,
    }),
    [Problem.SecondPushConstants]: () => ({ message: 'in WGSL, a stage has only one block of push constants' }),
    [Problem.VariableInStage]: ([variable, stage, isShared], name) => ({
      message: `in WGSL, a ${STAGE_NAMES[stage]} shader cannot use ${isShared ? 'shared' : 'writable'} memory, such as ${quoted(name(variable), 'this')}`,
      help: isShared ? undefined : 'declare it readonly',
    }),

    [Problem.OperationInStage]: ([op, stage]) => ({
      message: `in WGSL, a ${STAGE_NAMES[stage]} shader cannot ${describeOperation(op)}`,
    }),
    [Problem.OneDimensionalLookup]: () => ({
      message: 'WGSL cannot sample a 1D texture with a bias, a gradient or an offset',
    }),
    [Problem.MismatchedLookup]: () => ({
      message: 'WGSL cannot use one sampler both with and without a depth comparison',
    }),
    [Problem.Offset]: () => ({ message: 'WGSL needs a texel offset to be a constant from -8 to 7' }),
    [Problem.Lane]: ([lanes]) => ({
      message: `WGSL needs the lane of a broadcast to be a constant below ${lanes}`,
      help: 'use subgroupShuffle',
    }),
    [Problem.ExchangedBool]: () => ({
      message: 'WGSL cannot pass a bool between the invocations of a subgroup',
      help: 'convert it to a number',
    }),
    [Problem.TooManyParameters]: ([limit]) => ({
      message: `with each texture and sampler passed apart, this call has more than WGSL's ${limit} arguments`,
    }),
    [Problem.AliasedArgument]: () => ({
      message: 'WGSL cannot give a function two ways to one variable if it writes to it',
      help: 'pass a copy',
    }),

    [Problem.BuiltinInStage]: ([builtin, stage, isOutput]) => ({
      message: `in WGSL, a ${STAGE_NAMES[stage]} shader cannot ${isOutput ? 'write' : 'read'} the ${BUILTIN_NAMES[builtin].replaceAll('_', ' ')}`,
    }),
    [Problem.TooManyInputs]: ([limit]) => ({ message: `WGSL cannot give a stage more than ${limit} inputs` }),
    [Problem.TooManyClipDistances]: ([limit]) => ({ message: `WGSL has at most ${limit} clip distances` }),
    [Problem.SharedPort]: ([one, other], name) => ({
      message: `WGSL cannot give ${quoted(name(other))} and ${quoted(name(one), 'another')} the same location or builtin`,
    }),
    [Problem.PortType]: ([port], name) => ({
      message: `WGSL cannot pass ${quoted(name(port))} in or out of this stage`,
    }),
    [Problem.BlendSources]: () => ({
      message: 'for dual-source blending, WGSL needs exactly two outputs of one type, both at location 0',
    }),
    [Problem.OverrideId]: ([limit]) => ({
      message: `in WGSL, the ID of a specialisation constant is at most ${limit}`,
    }),
    [Problem.SharedName]: ([shared], name) => ({
      message: `WGSL cannot have two entry points or specialisation constants named '${name(shared)}'`,
    }),
  };
})();
