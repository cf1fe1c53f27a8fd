// The words for assembly/shared/problems/stages.ts.
import { Builtin, FIRST_BUILTIN_NOT_IN_WGSL } from '../../../assembly/shared/attributes';
import { StageProblem } from '../../../assembly/shared/problems/stages';
import { OperationSet } from '../../../assembly/shared/settings';
import { isFloat, scalarBytes } from '../../../assembly/shared/types';
import { BUILTIN_NAMES } from '../../ir/enum-names';
import type { Wording, Wordings } from '../wording';

const POINTS = `WebGPU's points are one pixel wide; choose one:
points: 'quads' to link both stages and draw each point as an instanced quad
points: 'none' if no points are drawn with this shader`;

const BUILTIN_HELP: Partial<Record<Builtin, string>> = {
  [Builtin.PointSize]: POINTS,
  [Builtin.PointCoord]: POINTS,
  [Builtin.DrawIndex]: 'pass the index in a uniform, or as the first instance',
};

const Y_CHOICES = `choose one:
flipY: 'canvas' to draw upright on a canvas, with the uniform sinterTargetHeight set to its height
flipY: 'texture' to draw to a texture, with the front face reversed
flipY: 'uniform' to do either, as the uniform sinterFlipSign says
flipY: 'none' if the host deals with it`;

const VERTEX_CHOICES = `choose one:
provokingVertex: 'first' if the host makes up for it, by the order of the vertices or with WEBGL_provoking_vertex
provokingVertex: 'either' if all the vertices of a primitive give the same value`;

const GLSL_NAMES: Partial<Record<Builtin, string>> = {
  [Builtin.DrawIndex]: 'gl_DrawID',
  [Builtin.CullDistances]: 'gl_CullDistance',
};

const glslNameOf = (builtin: Builtin): string =>
  GLSL_NAMES[builtin] ?? `gl_${BUILTIN_NAMES[builtin].replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase())}`;

const GIVE_VALUE = "give it a value in 'overrides'";

const dependsOnY = (what: string): Wording => ({
  message: `${what} depends on the direction of Y, which is upwards only in OpenGL and WebGL`,
  help: Y_CHOICES,
});

const cannotStay = (name: string): Wording => ({
  message: `GLSL ES cannot keep '${name}' as a constant that the host sets`,
  help: GIVE_VALUE,
});

const lacks = (what: string): Wording => ({ message: `GLSL ES 3.00 has no ${what}` });

const mismatch = (message: string, help?: string): Wording => ({ code: 'link', message, help });

export const STAGES_WORDINGS: Wordings = {
  [StageProblem.NoEntryPoint]: () => ({ message: 'a GLSL shader needs an entry point, and this module has none' }),
  [StageProblem.SecondEntryPoint]: () => ({
    message: 'a GLSL shader has only one entry point',
    help: 'choose one by name or by stage',
  }),
  [StageProblem.ComputeStage]: () => lacks('compute shaders'),

  [StageProblem.UnsetOverride]: ([override], name) => cannotStay(name(override)),
  [StageProblem.FixedOverride]: ([override], name) => ({ ...cannotStay(name(override)), code: 'fixed-constant' }),
  [StageProblem.OverrideWithoutDefault]: ([override], name) => ({
    message: `GLSL ES has no overrides, and '${name(override)}' has no default`,
    help: 'give it a value',
  }),

  [StageProblem.PositionDependsOnY]: () => dependsOnY("the fragment's position"),
  [StageProblem.DerivativeDependsOnY]: () => dependsOnY('this derivative'),
  [StageProblem.ProvokingVertex]: () => ({
    message: "this flat value comes from a primitive's last vertex in OpenGL and WebGL, and elsewhere from its first",
    help: VERTEX_CHOICES,
  }),
  [StageProblem.HostNameTaken]: ([uniform], name) => ({
    message: `the translation needs the name '${name(uniform)}' for a uniform of its own`,
    help: 'rename the uniform',
  }),

  [StageProblem.MissingWidth]: ([scalar, operations]) => {
    const target =
      operations === OperationSet.Wgsl ? 'WGSL' : operations === OperationSet.Spirv ? 'the AMD back end' : 'GLSL ES';
    return { message: `${target} has no ${8 * scalarBytes(scalar)}-bit ${isFloat(scalar) ? 'floats' : 'integers'}` };
  },

  [StageProblem.MissingVarying]: ([input], name) =>
    mismatch(`the fragment stage reads '${name(input)}', which the vertex stage does not declare`),
  [StageProblem.DifferentVarying]: ([input], name) =>
    mismatch(
      `the fragment stage reads '${name(input)}', which the vertex stage declares with another type or interpolation`,
    ),
  [StageProblem.DifferentUniform]: ([uniform], name) =>
    mismatch(`the uniform '${name(uniform)}' has another type in the vertex stage`),
  [StageProblem.DifferentlySpelledVarying]: ([input], name) =>
    mismatch(
      `GLSL ES joins varyings by name, and the vertex stage declares '${name(input)}' otherwise`,
      'give its members the same names and qualifiers in both',
    ),
  [StageProblem.VaryingNameTaken]: ([taken], name) =>
    mismatch(`GLSL ES needs the name '${name(taken)}' for a varying`, 'rename one of them'),
};

/** These never arise from GLSL to GLSL, so `sinter/glsl` does without them. */
export const TRANSLATED_STAGES_WORDINGS: Wordings = {
  [StageProblem.EntryPointName]: ([entry], name) => ({ message: `WGSL cannot name an entry point '${name(entry)}'` }),
  [StageProblem.EarlyTests]: () => ({ message: 'WGSL cannot ask for early fragment tests' }),
  [StageProblem.TransformFeedback]: () => ({ message: 'only SPIR-V can ask for transform feedback' }),
  [StageProblem.BuiltinNotInWgsl]: ([builtin]) => ({
    message: `WGSL has nothing like ${glslNameOf(builtin)}`,
    help: BUILTIN_HELP[builtin as Builtin],
  }),
  [StageProblem.BaseIsOverride]: ([builtin, override], name) => ({
    code: 'base-index',
    message: `WebGPU does not give a shader ${glslNameOf(builtin)}, so set the override ${name(override)} where it is not 0`,
    help: "set baseIndices: 'override' to say that the host does, or baseIndices: 'uniform' to give it for each draw",
  }),
  [StageProblem.PrimitiveOfQuad]: () => ({ message: 'a point that is drawn as a quad has no gl_PrimitiveID' }),
  [StageProblem.BuiltinNotInGlsl]: ([builtin]) =>
    lacks(builtin < FIRST_BUILTIN_NOT_IN_WGSL ? `@builtin(${BUILTIN_NAMES[builtin]})` : glslNameOf(builtin)),
  [StageProblem.HugeLocation]: () => lacks('location as high as this'),
  [StageProblem.SharedLocation]: () => ({ message: 'only in SPIR-V can inputs and outputs share a location' }),
  [StageProblem.BlendSource]: () => lacks('@blend_src'),
  [StageProblem.LinearInterpolation]: () => lacks('linear interpolation'),
  [StageProblem.SampleInterpolation]: () => lacks('interpolation by sample'),
  [StageProblem.LocationTaken]: ([variable, location], name) => ({
    message: `location ${location}, given for '${name(variable)}', is taken`,
  }),
  [StageProblem.OverlappingLocation]: ([other, location], name) => ({
    code: 'invalid-interface',
    message: `'${name(other)}' is already at location ${location}`,
  }),
  [StageProblem.ManyInputs]: ([count, limit]) => ({
    message: `this stage has ${count} inputs, and a WebGPU device allows ${limit} by default`,
    help: "pack them, or raise the device's limit",
  }),

  [StageProblem.DerivedOverrideWithId]: ([override], name) => ({
    message: `SPIR-V cannot tell whether '${name(override)}' was set, so it cannot both have an @id and follow other overrides`,
    help: `${GIVE_VALUE}, or take away its @id or its default`,
  }),
  [StageProblem.SharedOverrideId]: ([override], name) => ({
    message: `WGSL cannot give '${name(override)}' the ID of another constant with another default or type`,
    help: GIVE_VALUE,
  }),

  [StageProblem.BarrierScope]: () => ({ message: 'WGSL has no barrier but one at which the whole workgroup waits' }),
  [StageProblem.FenceForOtherWorkgroups]: () => ({
    message: 'WGSL cannot order coherent memory for other workgroups, which atomics may tell that it is ready',
    help: 'if only this workgroup reads it, use groupMemoryBarrier()',
  }),
  [StageProblem.FenceAroundAtomics]: () => ({
    message: 'WGSL cannot order memory around atomics without a barrier() beside',
  }),
};
