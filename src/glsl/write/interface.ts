// What a shader's global variables say about its interface, and which of that GLSL ES can express.
import { Builtin, Interpolation, Sampling } from '../../../assembly/shared/attributes';
import { columnsOf, isInteger, isMatrix, Kind, lanesOf, Space, Type } from '../../../assembly/shared/types';
import type { Attributes } from '../../ir/attributes';
import { type Member, roundUp, type TypeTable } from '../../ir/types';
import type { Target } from '../../legalize/glsl-output';
import type { ExpressionWriter } from './expressions';
import type { TypeWriter } from './types';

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

/** The qualifiers of an input or output. */
export function stageQualifiers(writer: ExpressionWriter, space: Space, type: Type, attributes: Attributes): string {
  const { module, out, types, target } = writer;
  const isVarying = (space === Space.Output) === target.isVertex;
  const info = module.types.get(type);
  const members = info.kind === Kind.Struct ? info.members : [];
  const parts = info.kind === Kind.Array ? [info.element] : members.map((member) => member.type);
  const mayHaveParts = isVarying || (space === Space.Output && info.kind === Kind.Array);
  if (parts.some((part) => !mayHaveParts || part >= Type.FirstInTable))
    types.refuse('inputs and outputs of such a type');
  if (attributes.blendSource) types.refuse('second source for blending');

  const invariance = attributes.invariant && (target.isEs100 || space === Space.Output) ? 'invariant ' : '';
  if (target.isEs100) return invariance + (isVarying ? 'varying ' : 'attribute ');
  const storage = space === Space.Input ? 'in ' : 'out ';
  if (isVarying) {
    const [interpolation, other] = new Set(
      members.length > 0
        ? members.map((member) => interpolationOf(types, member.type, { ...attributes, ...member.attributes }))
        : [interpolationOf(types, parts[0] ?? type, attributes)],
    );
    if (other !== undefined) types.refuse('varyings whose members differ in interpolation');
    return invariance + interpolation + storage;
  }
  const { location } = attributes;
  if (location === undefined) return invariance + storage;
  return (out.compact ? `layout(location=${location})` : `layout(location = ${location}) `) + storage;
}

function interpolationOf(types: TypeWriter, type: Type, { interpolation, sampling }: Attributes): string {
  if (interpolation === Interpolation.Linear || sampling === Sampling.Sample)
    types.refuse('linear or per-sample interpolation');
  const flat = interpolation === Interpolation.Flat || isInteger(type) ? 'flat ' : '';
  return sampling === Sampling.Centroid ? `${flat}centroid ` : flat;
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
