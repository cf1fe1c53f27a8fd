// The words for assembly/shared/problems/glsl.ts.
import { GlslProblem, Lack } from '../../../assembly/shared/problems/glsl';
import { BUILTIN_NAMES, OP_NAMES, SPACE_NAMES } from '../../ir/enum-names';
import type { Wording, Wordings } from '../wording';
import { TEXT_WORDINGS } from './text';

const lacks = (what: string): Wording => ({ message: `GLSL ES has no ${what}` });

export const GLSL_WORDINGS: Wordings = /* @__PURE__ */ ((): Wordings => {
  const things: Record<number, string> = {
    [Lack.Halves]: 'f16',
    [Lack.Atomics]: 'atomics',
    [Lack.OpenArrays]: 'arrays whose length is not a constant',
    [Lack.SeparateSamplers]: 'separate samplers',
    [Lack.SeparateTextures]: 'textures without a sampler',
    [Lack.StorageTextures]: 'storage textures',
    [Lack.MultisampledTextures]: 'multisampled textures',
    [Lack.OneDimensionalTextures]: '1D textures',
    [Lack.CubeArrays]: 'arrays of cube maps',
    [Lack.OtherLayouts]: 'layout for a uniform block but std140',
    [Lack.BlockValues]: 'values of the type of a uniform block',
    [Lack.InterfaceType]: 'inputs and outputs of such a type',
    [Lack.SecondBlendSource]: 'second source for blending',
    [Lack.Interpolation]: 'linear or per-sample interpolation',
    [Lack.MixedInterpolation]: 'varyings whose members differ in interpolation',
    [Lack.IndexedOutput]: 'run-time index into a fragment output',
    [Lack.IndexedBlocks]: 'run-time index into an array of uniform blocks',
    [Lack.IndexedSamplers]: 'run-time index into structs or arrays that hold samplers',
    [Lack.Comparison]: 'such comparison for a cube map or an array of textures',
    [Lack.Barriers]: 'barriers',
    [Lack.Switches]: 'switch before version 3.00',
    [Lack.UncountedLoops]: 'loops without a counter before version 3.00',
  };
  return {
    ...TEXT_WORDINGS,
    [GlslProblem.Lacks]: ([lack]) => lacks(things[lack]),
    [GlslProblem.LacksOperation]: ([op]) => lacks(OP_NAMES[op]),
    [GlslProblem.LacksSpace]: ([space]) => lacks(`${SPACE_NAMES[space]} variables`),
    [GlslProblem.LacksBuiltin]: ([builtin, variable], name) =>
      lacks(name(variable).startsWith('gl_') ? name(variable) : BUILTIN_NAMES[builtin].replaceAll('_', ' ')),
    [GlslProblem.Override]: ([override], name) => lacks(`overrides, and '${name(override)}' has no value`),
    [GlslProblem.ComputeShader]: () => ({ message: 'GLSL ES 3.00 has no compute shaders' }),
    [GlslProblem.VariableIndex]: () => ({ message: 'GLSL ES 1.00 takes only constants and loop counters in an index' }),
    [GlslProblem.TakenName]: ([taken], name) => ({
      message: `GLSL ES needs the name '${name(taken)}' for itself`,
      help: 'rename it',
    }),
  };
})();
