// Texture functions. GLSL gathers the coordinates, the layer and the reference in one vector.
import { Op } from '../../../assembly/shared/ops';
import { Dimension, lanesOf, TextureFlag, Type, vectorOf } from '../../../assembly/shared/types';
import { isZero } from '../../ir/constants';
import { OP_NAMES } from '../../ir/enum-names';
import type { NodeId } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import { writeGathered } from './constructors';
import type { ExpressionWriter } from './expressions';

interface Sampling {
  suffix: '' | 'Lod' | 'Grad';
  /** How many operands give the bias, level or gradients. */
  extras: number;
}

const IMPLICIT: Sampling = { suffix: '', extras: 0 };
const BIAS: Sampling = { suffix: '', extras: 1 };
const LEVEL: Sampling = { suffix: 'Lod', extras: 1 };
const GRADIENTS: Sampling = { suffix: 'Grad', extras: 2 };

const SAMPLINGS: Partial<Record<Op, Sampling>> = {
  [Op.TextureSample]: IMPLICIT,
  [Op.TextureSampleBias]: BIAS,
  [Op.TextureSampleLevel]: LEVEL,
  [Op.TextureSampleGrad]: GRADIENTS,
  [Op.TextureSampleCompare]: IMPLICIT,
  [Op.TextureSampleCompareBias]: BIAS,
  [Op.TextureSampleCompareLevel]: { suffix: 'Lod', extras: 0 },
  [Op.TextureSampleCompareLod]: LEVEL,
  [Op.TextureSampleCompareGrad]: GRADIENTS,
};

export function writeTextureCall(writer: ExpressionWriter, node: NodeId, op: Op): void {
  const { module, out } = writer;
  const [handle, ...operands] = module.operands(node);
  const texture = module.types.get(module.type(handle)) as TextureType;
  const layers = texture.flags & TextureFlag.Arrayed ? 1 : 0;
  const open = (name: string): void => {
    out.word(name);
    out.text('(');
    writer.value(handle);
    out.spaced(', ');
  };
  const gather = (scalar: Type, parts: NodeId[]): void => {
    const lanes = parts.reduce((sum, part) => sum + lanesOf(module.type(part)), 0);
    writeGathered(writer, vectorOf(scalar, lanes), parts);
  };

  const sampling = SAMPLINGS[op];
  if (sampling) {
    const count = 1 + layers + (texture.flags & TextureFlag.Depth ? 1 : 0);
    const [name, rest] = sampleCall(writer, texture, sampling, operands.slice(1 + count));
    open(name);
    gather(Type.F32, operands.slice(1, 1 + count));
    for (const argument of rest) {
      out.spaced(', ');
      if (typeof argument === 'number') writer.value(argument);
      else writer.constants.zero(argument.zeroOf);
    }
    out.text(')');
  } else if (op === Op.TextureLoad) {
    open('texelFetch');
    gather(Type.I32, operands.slice(0, 1 + layers));
    out.spaced(', ');
    gather(Type.I32, operands.slice(1 + layers));
    out.text(')');
  } else if (op === Op.TextureDimensions || op === Op.TextureNumLayers) {
    open('textureSize');
    if (operands.length > 0) gather(Type.I32, operands);
    else out.text('0');
    out.text(op === Op.TextureNumLayers ? ').z' : layers ? ').xy' : ')');
  } else {
    writer.types.refuse(OP_NAMES[op]);
  }
}

type Argument = NodeId | { zeroOf: Type };

/** The function, and its arguments after the coordinates. */
function sampleCall(
  writer: ExpressionWriter,
  { dimension, flags }: TextureType,
  { suffix, extras }: Sampling,
  operands: NodeId[],
): [name: string, rest: Argument[]] {
  const { isEs100, isVertex } = writer.target;
  const isCube = dimension === Dimension.Cube;
  const isArrayShadow = flags & TextureFlag.Depth && flags & TextureFlag.Arrayed;
  const offset = operands.slice(extras);
  let rest: Argument[] = operands.slice(0, extras);
  if (suffix === 'Lod' && (extras === 0 || isZero(writer.module, operands[0]))) {
    const gradient = { zeroOf: vectorOf(Type.F32, isCube ? 3 : 2) };
    if (isVertex && !(isArrayShadow && offset.length > 0)) [suffix, rest] = ['', []];
    else if (isArrayShadow || (flags & TextureFlag.Depth && isCube)) [suffix, rest] = ['Grad', [gradient, gradient]];
    else rest = [{ zeroOf: Type.F32 }];
  }
  const isMissing = isArrayShadow ? suffix !== 'Grad' && operands.length > 0 : suffix === 'Lod' && isCube;
  if (flags & TextureFlag.Depth && isMissing && rest.length + offset.length > 0) {
    writer.types.refuse('such comparison for a cube map or an array of textures');
  }
  if (!isEs100) {
    return [
      `texture${suffix}${offset.length > 0 ? 'Offset' : ''}`,
      suffix ? [...rest, ...offset] : [...offset, ...rest],
    ];
  }
  const isExtension = suffix === 'Grad' || (suffix === 'Lod' && !isVertex);
  if (isExtension) writer.extensions.add('GL_EXT_shader_texture_lod');
  return [`texture${isCube ? 'Cube' : '2D'}${suffix}${isExtension ? 'EXT' : ''}`, rest];
}
