// The lookups that WGSL lacks: of integer textures, and of depth textures at a chosen level.
import { has, Op, Trait } from '../../../assembly/shared/ops';
import { Flag } from '../../../assembly/shared/stream';
import { isFloat, TextureFlag, Type } from '../../../assembly/shared/types';
import type { NodeId } from '../../ir/node';
import type { TextureType } from '../../ir/types';
import type { Rewriter } from '../rewriter';
import { compares } from './handle-kinds';

/** For each lookup that chooses its level: the one that does not, and how many operands made the choice. */
const PLAINER: Partial<Record<Op, readonly [Op, number]>> = {
  [Op.TextureSampleBias]: [Op.TextureSample, 1],
  [Op.TextureSampleGrad]: [Op.TextureSampleLevel, 2],
  [Op.TextureSampleCompareBias]: [Op.TextureSampleCompare, 1],
  [Op.TextureSampleCompareLod]: [Op.TextureSampleCompareLevel, 1],
  [Op.TextureSampleCompareGrad]: [Op.TextureSampleCompareLevel, 2],
};

export interface Lookup {
  /** The module goes on to GLSL, which has every lookup. */
  keepsLevels: boolean;
  hasOneLevel: boolean;
}

/** Copies an operation on a texture, whose new `operands` have WGSL's types. */
export function rewriteLookup(rewriter: Rewriter, node: NodeId, operands: NodeId[], lookup: Lookup): NodeId {
  const { module, out } = rewriter;
  const type = module.type(node);
  let op = module.op(node);
  const { flags, element } = out.types.get(out.type(operands[0])) as TextureType;
  if (!isFloat(element) && filters(op) && !lookup.keepsLevels)
    rewriter.refuse(node, 'WGSL cannot sample an integer texture', 'use texelFetch');
  if (!(flags & TextureFlag.Depth)) return rewriter.copy(node, type, operands);

  // A depth texture gives one number in WGSL, to which Vulkan adds (0, 0, 1).
  if (op === Op.TextureGather && module.immediate(node) > 0)
    return out.filled(type, Number(module.immediate(node) === 3));
  const level = 3 + Number((flags & TextureFlag.Arrayed) !== 0) + Number(compares(op));
  const [plainer, count] = (!lookup.keepsLevels && PLAINER[op]) || [];
  if (plainer) {
    const dropped = operands.splice(level, count as number, ...(op === Op.TextureSampleGrad ? [out.float(0)] : []));
    if (!lookup.hasOneLevel && dropped.some((operand) => operand !== out.zero(out.type(operand)))) {
      rewriter.refuse(
        node,
        'WGSL cannot give this lookup in a depth texture its level, bias or gradient',
        "if the texture has one mip level and one filter, list its name in 'singleLevel', or set that to true for all",
      );
    }
    op = plainer;
    if (op === Op.TextureSampleCompareLevel) out.flags &= ~Flag.Filter;
  }
  if (op === Op.TextureSampleLevel && !lookup.keepsLevels)
    operands[level] = out.convert(out.apply(Op.Round, operands[level]), Type.I32);
  const givesTexel = type !== Type.F32 && (filters(op) || op === Op.TextureLoad);
  const result = out.name(out.emit(op, givesTexel ? Type.F32 : type, operands), module.name(node));
  return givesTexel ? out.emit(Op.Construct, type, [result, out.float(0), out.float(0), out.float(1)]) : result;
}

const filters = (op: Op): boolean =>
  has(op, Trait.Samples) && op !== Op.TextureGather && op !== Op.TextureGatherCompare;
