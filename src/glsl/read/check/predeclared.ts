// The `gl_` variables and constants. Each is declared when the source first names it.
import { Builtin } from '../../../../assembly/shared/attributes';
import { Op } from '../../../../assembly/shared/ops';
import { Access, Space, Type, vectorOf } from '../../../../assembly/shared/types';
import { isComposite, lanes, type Value } from '../../../constants/value';
import { NO_ATTRIBUTES } from '../../../ir/attributes';
import { BUILTIN_NAMES } from '../../../ir/enum-names';
import { Meaning, type Node, Precision, Variable } from '../program';
import { Token } from '../tokens';
import type { Checker } from './checker';
import { basicTypeNamed } from './types';
import { convert } from './values';

/**
 * A row has: the name; the stages (a capital where it is an output); the versions (1 for 100, 3 for 300, 4 for Vulkan's);
 * the type; the builtin; and the extension that WebGL needs for it.
 */
const VARIABLES = `Position V 134 vec4 position
PointSize V 134 float point_size
ClipDistance Vf 34 float[] clip_distances GL_ANGLE_clip_cull_distance
CullDistance Vf 34 float[] cull_distances GL_ANGLE_clip_cull_distance
VertexID v 34 int vertex_index
VertexIndex v 4 int vertex_index
InstanceID v 3 int instance_index
InstanceIndex v 4 int instance_index
DrawID v 134 int draw_index GL_ANGLE_multi_draw
DrawIDARB v 4 int draw_index
BaseVertex v 4 int base_vertex
BaseVertexARB v 4 int base_vertex
BaseInstance v 4 int base_instance
BaseInstanceARB v 4 int base_instance
ViewID_OVR vf 3 uint view_index GL_OVR_multiview2
ViewIndex vf 4 int view_index
FragCoord f 134 vec4 position
FrontFacing f 134 bool front_facing
PointCoord f 134 vec2 point_coord
FragColor F 1 vec4 frag_color
FragData F 1 vec4[] frag_data
FragDepthEXT F 1 float frag_depth GL_EXT_frag_depth
FragDepth F 34 float frag_depth
PrimitiveID f 4 int primitive_index
SampleID f 4 int sample_index
SamplePosition f 4 vec2 sample_position
SampleMaskIn f 4 int[] sample_mask
SampleMask F 4 int[] sample_mask
HelperInvocation f 4 bool helper_invocation
NumWorkGroups c 4 uvec3 num_workgroups
WorkGroupID c 4 uvec3 workgroup_id
LocalInvocationID c 4 uvec3 local_invocation_id
GlobalInvocationID c 4 uvec3 global_invocation_id
LocalInvocationIndex c 4 uint local_invocation_index
SubgroupSize vfc 4 uint subgroup_size
SubgroupInvocationID vfc 4 uint subgroup_invocation_id
SubgroupID c 4 uint subgroup_id
NumSubgroups c 4 uint num_subgroups`;

const MOST_DRAW_BUFFERS = 8;
const MOST_DISTANCES = 8;
/** A shader that is wrong at the least limits is checked again at this many times as much. */
const HEADROOM = 16;

/** The least that each version promises: ES 1.00's, ES 3.00's and Vulkan's. */
const LIMITS: Record<string, (Value | undefined)[]> = {
  gl_MaxVertexAttribs: [8, 16, 16],
  gl_MaxVertexUniformVectors: [128, 256, 256],
  gl_MaxVaryingVectors: [8],
  gl_MaxVertexOutputVectors: [undefined, 16, 16],
  gl_MaxFragmentInputVectors: [undefined, 15, 15],
  gl_MaxVertexTextureImageUnits: [0, 16, 16],
  gl_MaxCombinedTextureImageUnits: [8, 32, 48],
  gl_MaxTextureImageUnits: [8, 16, 16],
  gl_MaxFragmentUniformVectors: [16, 224, 224],
  gl_MaxDrawBuffers: [1, 4, 4],
  gl_MinProgramTexelOffset: [undefined, -8, -8],
  gl_MaxProgramTexelOffset: [undefined, 7, 7],
  gl_MaxSamples: [undefined, undefined, 4],
  gl_MaxComputeWorkGroupCount: [undefined, undefined, [65535, 65535, 65535]],
  gl_MaxComputeWorkGroupSize: [undefined, undefined, [128, 128, 64]],
  gl_MaxComputeUniformComponents: [undefined, undefined, 1024],
  gl_MaxComputeTextureImageUnits: [undefined, undefined, 16],
};

export function predeclared(c: Checker, token: number): Variable | undefined {
  const name = c.textAt(token);
  if (!name.startsWith('gl_')) return undefined;
  const variable = limit(c, name) ?? depthRange(c, name) ?? stageVariable(c, token);
  if (variable) c.scopes.predeclare(token, variable);
  else if (!c.isWebGl) c.fail('unsupported', `'${name}' is not supported`);
  return variable;
}

/** The variable that a redeclaration is about. */
export function redeclared(c: Checker, token: number): Variable {
  const entity = c.scopes.find(token) ?? predeclared(c.only(token), token);
  if (entity?.meaning === Meaning.Variable) return entity;
  return c.only(token).fail('unknown-name', `there is no variable '${c.textAt(token)}'`);
}

const hasDrawBuffers = (c: Checker): boolean => c.dialect.extensions.includes('GL_EXT_draw_buffers');

function limit(c: Checker, name: string): Variable | undefined {
  const least =
    name === 'gl_MaxDrawBuffers' && hasDrawBuffers(c) ? 4 : LIMITS[name]?.[[100, 300, 450].indexOf(c.version)];
  if (least === undefined) return undefined;
  c.obstruct(`only the device knows '${name}'`);
  const isMore = c.preprocessor.setting.ask(name, false);
  const value = isMore && typeof least === 'number' ? (least || 1) * HEADROOM : least;
  const help = "the 'defines' option can give it another value";
  c.warn('fixed-constant', `'${name}' depends on the device, so a check or a translation takes it to be ${value}`, {
    help,
  });
  const variable = new Variable(
    name,
    vectorOf(Type.I32, lanes(value).length),
    isComposite(value) ? Precision.High : Precision.Medium,
  );
  variable.node = c.constant(variable.type, value);
  return variable;
}

function depthRange(c: Checker, name: string): Variable | undefined {
  if (name !== 'gl_DepthRange' || !c.isWebGl) return undefined;
  if (c.dialect.mayLackHighp) c.obstruct(`only the device knows the precision of '${name}'`);
  const members = ['near', 'far', 'diff'].map((member) => ({
    name: member,
    type: Type.F32,
    attributes: NO_ATTRIBUTES,
  }));
  const variable = new Variable(
    name,
    c.types.struct('gl_DepthRangeParameters', members),
    Precision.None,
    Space.Uniform,
  );
  return declare(c, variable, Builtin.DepthRange);
}

function stageVariable(c: Checker, token: number): Variable | undefined {
  const name = c.textAt(token);
  const row = VARIABLES.split('\n').find((line) => line.startsWith(`${name.slice(3)} `));
  const [, stages, versions, typeName, builtinName, extension] = row?.split(' ') ?? [];
  if (!versions?.includes(`${c.version}`[0])) return undefined;
  const letter = 'vfc'[c.stage];
  if (!stages.toLowerCase().includes(letter)) c.fail('wrong-stage', `this stage has no '${name}'`);
  if (extension && c.isWebGl) c.needExtension(extension, `'${name}'`);

  const builtin: Builtin = BUILTIN_NAMES.indexOf(builtinName);
  const element = basicTypeNamed(typeName.replace('[]', '')) as Type;
  const type = typeName.endsWith('[]') ? c.types.array(element, lengthOf(c, builtin, token)) : element;
  const isMedium = [Builtin.FragColor, Builtin.FragData, Builtin.PointCoord].includes(builtin) && c.dialect.es;
  const precision =
    type === Type.Bool
      ? Precision.None
      : isMedium || (c.version === 100 && (name === 'gl_FragCoord' || builtin === Builtin.PointSize))
        ? Precision.Medium
        : Precision.High;
  const rival =
    builtin === Builtin.FragColor ? 'gl_FragData' : builtin === Builtin.FragData ? 'gl_FragColor' : undefined;
  if (c.globals.some((other) => other.name === rival))
    c.error('invalid-interface', `a shader cannot use both ${name} and ${rival}`);
  return declare(c, new Variable(name, type, precision, stages.includes(letter) ? Space.Input : Space.Output), builtin);
}

/** An array of distances is as long as its indices need, if they are all plain numbers. */
function lengthOf(c: Checker, builtin: Builtin, token: number): number {
  if (builtin === Builtin.FragData) return hasDrawBuffers(c) ? MOST_DRAW_BUFFERS : 1;
  if (builtin === Builtin.SampleMask) return 1;
  let length = 1;
  for (let at = token; at < c.tokens.count - 3; at++) {
    if (c.tokens.at(at) !== c.tokens.at(token) || c.kindAt(at + 2) === Token.RightBracket) continue;
    length = Math.max(
      length,
      c.kindAt(at + 3) === Token.RightBracket ? +c.textAt(at + 2) + 1 || MOST_DISTANCES : MOST_DISTANCES,
    );
  }
  return Math.min(length, MOST_DISTANCES);
}

function declare(c: Checker, variable: Variable, builtin: Builtin): Variable {
  variable.attributes = { builtin };
  if (variable.space !== Space.Output) {
    variable.access = Access.Read;
    variable.readOnlyAs = 'an input';
  }
  return c.define(variable, Op.Global);
}

/** `gl_WorkGroupSize`, which specialisation constants may give. */
export function workgroupSize(c: Checker): Node {
  const sizeOf = (size: Node) => (c.tape.op(size) === Op.Override ? convert(c, c.load(size), Type.U32) : size);
  const sizes = [0, 1, 2].map((axis) => sizeOf(c.workgroupSize[axis] ?? c.constant(Type.U32, 1)));
  return c.add(Op.Construct, vectorOf(Type.U32, 3), sizes);
}
