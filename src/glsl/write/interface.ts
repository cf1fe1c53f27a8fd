// What a shader's global variables say about its interface, and which of that GLSL ES can express.
import { Builtin, Interpolation, Sampling } from '../../../assembly/shared/attributes';
import { columnsOf, isMatrix, Kind, lanesOf, Space, Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import { type Member, roundUp, type TypeTable } from '../../ir/types';
import type { Target } from '../../legalize/glsl-output';

type Predeclared = readonly [name: string, extension?: string];

const BUILTINS: Partial<Record<Builtin, Predeclared>> = {
  [Builtin.VertexIndex]: ['gl_VertexID'],
  [Builtin.InstanceIndex]: ['gl_InstanceID'],
  [Builtin.FrontFacing]: ['gl_FrontFacing'],
  [Builtin.FragDepth]: ['gl_FragDepth'],
  [Builtin.PointSize]: ['gl_PointSize'],
  [Builtin.PointCoord]: ['gl_PointCoord'],
  [Builtin.FragColor]: ['gl_FragColor'],
  [Builtin.FragData]: ['gl_FragData'],
  [Builtin.DepthRange]: ['gl_DepthRange'],
  [Builtin.DrawIndex]: ['gl_DrawID', 'GL_ANGLE_multi_draw'],
  [Builtin.ViewIndex]: ['gl_ViewID_OVR', 'GL_OVR_multiview2'],
};

export function builtinVariable(builtin: Builtin, { isEs100, isVertex }: Target): Predeclared | undefined {
  if (builtin === Builtin.Position) return [isVertex ? 'gl_Position' : 'gl_FragCoord'];
  return builtin === Builtin.FragDepth && isEs100 ? ['gl_FragDepthEXT', 'GL_EXT_frag_depth'] : BUILTINS[builtin];
}

/** Those of an input or output, or `undefined` for an interpolation that GLSL ES lacks. */
export function stageQualifiers(
  space: Space,
  { location, interpolation, sampling, invariant, blendSource }: Attributes,
  { isEs100, isVertex }: Target,
  compact: boolean,
): string | undefined {
  if (interpolation === Interpolation.Linear || sampling === Sampling.Sample || blendSource) return undefined;
  const isVarying = (space === Space.Output) === isVertex;
  const storage = isEs100 ? (isVarying ? 'varying ' : 'attribute ') : space === Space.Input ? 'in ' : 'out ';
  const invariance = invariant && (isEs100 || space === Space.Output) ? 'invariant ' : '';
  if (isVarying) {
    const flat = interpolation === Interpolation.Flat ? 'flat ' : '';
    return `${invariance}${flat}${sampling === Sampling.Centroid ? 'centroid ' : ''}${storage}`;
  }
  if (location === undefined) return invariance + storage;
  return (compact ? `layout(location=${location})` : `layout(location = ${location}) `) + storage;
}

/** Whether a member of a block is, or holds, a matrix that is stored by rows. */
export function isRowMajor(types: TypeTable, { type, attributes }: Member): boolean {
  while (types.get(type).kind === Kind.Array) type = types.elementOf(type);
  const info = types.get(type);
  return info.kind === Kind.Struct ? info.members.some((member) => isRowMajor(types, member)) : !!attributes.rowMajor;
}

/** The size of a type under `std140`, or NaN if its offsets and strides are not those of that layout. */
export function std140Size(types: TypeTable, type: Type, attributes: Attributes = {}): number {
  const info = types.get(type);
  if (info.kind === Kind.Array) {
    const stride = roundUp(16, std140Size(types, info.element, attributes));
    return stride === info.stride ? stride * info.length : Number.NaN;
  }
  if (info.kind === Kind.Struct) {
    let end = 0;
    for (const member of info.members) {
      const isPlain = member.type < Type.FirstInTable && !isMatrix(member.type);
      if (roundUp(isPlain ? types.alignOf(member.type) : 16, end) !== member.offset) return Number.NaN;
      end = member.offset + std140Size(types, member.type, member.attributes);
    }
    return roundUp(16, end);
  }
  if (!isMatrix(type)) return 4 * lanesOf(type);
  if ((attributes.matrixStride ?? types.alignOf(type)) !== 16) return Number.NaN;
  return 16 * (attributes.rowMajor ? lanesOf(type) : columnsOf(type));
}
