// How the IR's enums and plain operations correspond to SPIR-V's, for the reader and the writer alike.
import { Builtin } from '../../assembly/shared/attributes';
import { Op } from '../../assembly/shared/ops';
import {
  BuiltIn,
  Capability,
  Decoration,
  Dim,
  ExecutionModel,
  GroupOperation,
  ImageFormat,
  Spv,
  Std450,
  StorageClass,
} from '../../assembly/shared/spirv-grammar';
import { isFloat, Space, scalarOf, Type } from '../../assembly/shared/types';

/** An entry for floats, signed integers, unsigned integers and bools. Those left out are the same as the last. */
export type ByScalar<Code> = readonly Code[];

export function forScalar<Code>(codes: ByScalar<Code>, type: Type): Code {
  const index = isFloat(type) ? 0 : scalarOf(type) === Type.I32 ? 1 : scalarOf(type) === Type.U32 ? 2 : 3;
  return codes[Math.min(index, codes.length - 1)];
}

/** Operations whose operands are SPIR-V's own, in order. */
export const INSTRUCTIONS: Partial<Record<Op, ByScalar<Spv>>> = {
  [Op.Add]: [Spv.FAdd, Spv.IAdd],
  [Op.Sub]: [Spv.FSub, Spv.ISub],
  [Op.Mul]: [Spv.FMul, Spv.IMul],
  [Op.Div]: [Spv.FDiv, Spv.SDiv, Spv.UDiv],
  [Op.Rem]: [Spv.FRem, Spv.SRem, Spv.UMod],
  [Op.Mod]: [Spv.FMod],
  [Op.Negate]: [Spv.FNegate, Spv.SNegate],
  [Op.And]: [Spv.Nop, Spv.BitwiseAnd, Spv.BitwiseAnd, Spv.LogicalAnd],
  [Op.Or]: [Spv.Nop, Spv.BitwiseOr, Spv.BitwiseOr, Spv.LogicalOr],
  [Op.Xor]: [Spv.Nop, Spv.BitwiseXor, Spv.BitwiseXor, Spv.LogicalNotEqual],
  [Op.Not]: [Spv.Nop, Spv.Not, Spv.Not, Spv.LogicalNot],
  [Op.ShiftLeft]: [Spv.Nop, Spv.ShiftLeftLogical],
  [Op.ShiftRight]: [Spv.Nop, Spv.ShiftRightArithmetic, Spv.ShiftRightLogical],
  [Op.Equal]: [Spv.FOrdEqual, Spv.IEqual, Spv.IEqual, Spv.LogicalEqual],
  [Op.NotEqual]: [Spv.FUnordNotEqual, Spv.INotEqual, Spv.INotEqual, Spv.LogicalNotEqual],
  [Op.Less]: [Spv.FOrdLessThan, Spv.SLessThan, Spv.ULessThan],
  [Op.LessEqual]: [Spv.FOrdLessThanEqual, Spv.SLessThanEqual, Spv.ULessThanEqual],
  [Op.Greater]: [Spv.FOrdGreaterThan, Spv.SGreaterThan, Spv.UGreaterThan],
  [Op.GreaterEqual]: [Spv.FOrdGreaterThanEqual, Spv.SGreaterThanEqual, Spv.UGreaterThanEqual],
  [Op.CountOneBits]: [Spv.Nop, Spv.BitCount],
  [Op.ReverseBits]: [Spv.Nop, Spv.BitReverse],
  [Op.ExtractBits]: [Spv.Nop, Spv.BitFieldSExtract, Spv.BitFieldUExtract],
  [Op.InsertBits]: [Spv.Nop, Spv.BitFieldInsert],
  [Op.Bitcast]: [Spv.Bitcast],
  [Op.Dot]: [Spv.Dot],
  [Op.OuterProduct]: [Spv.OuterProduct],
  [Op.Transpose]: [Spv.Transpose],
  [Op.QuantizeToF16]: [Spv.QuantizeToF16],
  [Op.IsNan]: [Spv.IsNan],
  [Op.IsInf]: [Spv.IsInf],
  [Op.All]: [Spv.All],
  [Op.Any]: [Spv.Any],
  [Op.Dpdx]: [Spv.DPdx],
  [Op.Dpdy]: [Spv.DPdy],
  [Op.Fwidth]: [Spv.Fwidth],
  [Op.DpdxCoarse]: [Spv.DPdxCoarse],
  [Op.DpdyCoarse]: [Spv.DPdyCoarse],
  [Op.FwidthCoarse]: [Spv.FwidthCoarse],
  [Op.DpdxFine]: [Spv.DPdxFine],
  [Op.DpdyFine]: [Spv.DPdyFine],
  [Op.FwidthFine]: [Spv.FwidthFine],
};

/** The same, in the extended set `GLSL.std.450`. */
export const EXTENDED: Partial<Record<Op, ByScalar<Std450>>> = {
  [Op.Abs]: [Std450.FAbs, Std450.SAbs],
  [Op.Sign]: [Std450.FSign, Std450.SSign],
  [Op.Min]: [Std450.FMin, Std450.SMin, Std450.UMin],
  [Op.Max]: [Std450.FMax, Std450.SMax, Std450.UMax],
  [Op.Clamp]: [Std450.FClamp, Std450.SClamp, Std450.UClamp],
  [Op.FirstLeadingBit]: [Std450.FindSMsb, Std450.FindSMsb, Std450.FindUMsb],
  [Op.FirstTrailingBit]: [Std450.FindILsb],
  [Op.Round]: [Std450.RoundEven],
  [Op.Mix]: [Std450.FMix],
  [Op.Smoothstep]: [Std450.SmoothStep],
  [Op.Inverse]: [Std450.MatrixInverse],
  [Op.Pack4x8snorm]: [Std450.PackSnorm4x8],
  [Op.Pack4x8unorm]: [Std450.PackUnorm4x8],
  [Op.Pack2x16snorm]: [Std450.PackSnorm2x16],
  [Op.Pack2x16unorm]: [Std450.PackUnorm2x16],
  [Op.Pack2x16float]: [Std450.PackHalf2x16],
  [Op.Unpack4x8snorm]: [Std450.UnpackSnorm4x8],
  [Op.Unpack4x8unorm]: [Std450.UnpackUnorm4x8],
  [Op.Unpack2x16snorm]: [Std450.UnpackSnorm2x16],
  [Op.Unpack2x16unorm]: [Std450.UnpackUnorm2x16],
  [Op.Unpack2x16float]: [Std450.UnpackHalf2x16],
  [Op.Floor]: [Std450.Floor],
  [Op.Ceil]: [Std450.Ceil],
  [Op.Trunc]: [Std450.Trunc],
  [Op.Fract]: [Std450.Fract],
  [Op.Degrees]: [Std450.Degrees],
  [Op.Radians]: [Std450.Radians],
  [Op.Sqrt]: [Std450.Sqrt],
  [Op.InverseSqrt]: [Std450.InverseSqrt],
  [Op.Exp]: [Std450.Exp],
  [Op.Exp2]: [Std450.Exp2],
  [Op.Log]: [Std450.Log],
  [Op.Log2]: [Std450.Log2],
  [Op.Sin]: [Std450.Sin],
  [Op.Cos]: [Std450.Cos],
  [Op.Tan]: [Std450.Tan],
  [Op.Asin]: [Std450.Asin],
  [Op.Acos]: [Std450.Acos],
  [Op.Atan]: [Std450.Atan],
  [Op.Sinh]: [Std450.Sinh],
  [Op.Cosh]: [Std450.Cosh],
  [Op.Tanh]: [Std450.Tanh],
  [Op.Asinh]: [Std450.Asinh],
  [Op.Acosh]: [Std450.Acosh],
  [Op.Atanh]: [Std450.Atanh],
  [Op.Normalize]: [Std450.Normalize],
  [Op.Pow]: [Std450.Pow],
  [Op.Atan2]: [Std450.Atan2],
  [Op.Step]: [Std450.Step],
  [Op.Cross]: [Std450.Cross],
  [Op.Reflect]: [Std450.Reflect],
  [Op.Refract]: [Std450.Refract],
  [Op.Fma]: [Std450.Fma],
  [Op.FaceForward]: [Std450.FaceForward],
  [Op.Ldexp]: [Std450.Ldexp],
  [Op.Distance]: [Std450.Distance],
  [Op.Length]: [Std450.Length],
  [Op.Determinant]: [Std450.Determinant],
};

export const ATOMICS: Partial<Record<Op, ByScalar<Spv>>> = {
  [Op.AtomicLoad]: [Spv.AtomicLoad],
  [Op.AtomicStore]: [Spv.AtomicStore],
  [Op.AtomicAdd]: [Spv.AtomicIAdd],
  [Op.AtomicSub]: [Spv.AtomicISub],
  [Op.AtomicMax]: [Spv.Nop, Spv.AtomicSMax, Spv.AtomicUMax],
  [Op.AtomicMin]: [Spv.Nop, Spv.AtomicSMin, Spv.AtomicUMin],
  [Op.AtomicAnd]: [Spv.AtomicAnd],
  [Op.AtomicOr]: [Spv.AtomicOr],
  [Op.AtomicXor]: [Spv.AtomicXor],
  [Op.AtomicExchange]: [Spv.AtomicExchange],
  [Op.AtomicCompareExchangeWeak]: [Spv.AtomicCompareExchange],
};

const SUM = [Spv.GroupNonUniformFAdd, Spv.GroupNonUniformIAdd];
const PRODUCT = [Spv.GroupNonUniformFMul, Spv.GroupNonUniformIMul];

/** With the capability, and the group operation or the quad's direction. */
export type SubgroupOperation = readonly [ByScalar<Spv>, Capability, number?];

export const SUBGROUP_OPERATIONS: Partial<Record<Op, SubgroupOperation>> = {
  [Op.SubgroupElect]: [[Spv.GroupNonUniformElect], Capability.GroupNonUniform],
  [Op.SubgroupBallot]: [[Spv.GroupNonUniformBallot], Capability.GroupNonUniformBallot],
  [Op.SubgroupAll]: [[Spv.GroupNonUniformAll], Capability.GroupNonUniformVote],
  [Op.SubgroupAny]: [[Spv.GroupNonUniformAny], Capability.GroupNonUniformVote],
  [Op.SubgroupAllEqual]: [[Spv.GroupNonUniformAllEqual], Capability.GroupNonUniformVote],
  [Op.SubgroupAdd]: [SUM, Capability.GroupNonUniformArithmetic, GroupOperation.Reduce],
  [Op.SubgroupExclusiveAdd]: [SUM, Capability.GroupNonUniformArithmetic, GroupOperation.ExclusiveScan],
  [Op.SubgroupInclusiveAdd]: [SUM, Capability.GroupNonUniformArithmetic, GroupOperation.InclusiveScan],
  [Op.SubgroupMul]: [PRODUCT, Capability.GroupNonUniformArithmetic, GroupOperation.Reduce],
  [Op.SubgroupExclusiveMul]: [PRODUCT, Capability.GroupNonUniformArithmetic, GroupOperation.ExclusiveScan],
  [Op.SubgroupInclusiveMul]: [PRODUCT, Capability.GroupNonUniformArithmetic, GroupOperation.InclusiveScan],
  [Op.SubgroupAnd]: [[Spv.GroupNonUniformBitwiseAnd], Capability.GroupNonUniformArithmetic, GroupOperation.Reduce],
  [Op.SubgroupOr]: [[Spv.GroupNonUniformBitwiseOr], Capability.GroupNonUniformArithmetic, GroupOperation.Reduce],
  [Op.SubgroupXor]: [[Spv.GroupNonUniformBitwiseXor], Capability.GroupNonUniformArithmetic, GroupOperation.Reduce],
  [Op.SubgroupMin]: [
    [Spv.GroupNonUniformFMin, Spv.GroupNonUniformSMin, Spv.GroupNonUniformUMin],
    Capability.GroupNonUniformArithmetic,
    GroupOperation.Reduce,
  ],
  [Op.SubgroupMax]: [
    [Spv.GroupNonUniformFMax, Spv.GroupNonUniformSMax, Spv.GroupNonUniformUMax],
    Capability.GroupNonUniformArithmetic,
    GroupOperation.Reduce,
  ],
  [Op.SubgroupBroadcastFirst]: [[Spv.GroupNonUniformBroadcastFirst], Capability.GroupNonUniformBallot],
  [Op.SubgroupBroadcast]: [[Spv.GroupNonUniformBroadcast], Capability.GroupNonUniformBallot],
  [Op.SubgroupShuffle]: [[Spv.GroupNonUniformShuffle], Capability.GroupNonUniformShuffle],
  [Op.SubgroupShuffleXor]: [[Spv.GroupNonUniformShuffleXor], Capability.GroupNonUniformShuffle],
  [Op.SubgroupShuffleUp]: [[Spv.GroupNonUniformShuffleUp], Capability.GroupNonUniformShuffleRelative],
  [Op.SubgroupShuffleDown]: [[Spv.GroupNonUniformShuffleDown], Capability.GroupNonUniformShuffleRelative],
  [Op.QuadBroadcast]: [[Spv.GroupNonUniformQuadBroadcast], Capability.GroupNonUniformQuad],
  [Op.QuadSwapX]: [[Spv.GroupNonUniformQuadSwap], Capability.GroupNonUniformQuad, 0],
  [Op.QuadSwapY]: [[Spv.GroupNonUniformQuadSwap], Capability.GroupNonUniformQuad, 1],
  [Op.QuadSwapDiagonal]: [[Spv.GroupNonUniformQuadSwap], Capability.GroupNonUniformQuad, 2],
};

/** With the capability that it needs. An input position is `FragCoord`. */
export const BUILTINS: Partial<Record<Builtin, readonly [BuiltIn, Capability?]>> = {
  [Builtin.Position]: [BuiltIn.Position],
  [Builtin.VertexIndex]: [BuiltIn.VertexIndex],
  [Builtin.InstanceIndex]: [BuiltIn.InstanceIndex],
  [Builtin.ClipDistances]: [BuiltIn.ClipDistance, Capability.ClipDistance],
  [Builtin.CullDistances]: [BuiltIn.CullDistance, Capability.CullDistance],
  [Builtin.FrontFacing]: [BuiltIn.FrontFacing],
  [Builtin.FragDepth]: [BuiltIn.FragDepth],
  [Builtin.PrimitiveIndex]: [BuiltIn.PrimitiveId, Capability.Geometry],
  [Builtin.SampleIndex]: [BuiltIn.SampleId, Capability.SampleRateShading],
  [Builtin.SamplePosition]: [BuiltIn.SamplePosition, Capability.SampleRateShading],
  [Builtin.SampleMask]: [BuiltIn.SampleMask],
  [Builtin.LocalInvocationId]: [BuiltIn.LocalInvocationId],
  [Builtin.LocalInvocationIndex]: [BuiltIn.LocalInvocationIndex],
  [Builtin.GlobalInvocationId]: [BuiltIn.GlobalInvocationId],
  [Builtin.WorkgroupId]: [BuiltIn.WorkgroupId],
  [Builtin.NumWorkgroups]: [BuiltIn.NumWorkgroups],
  [Builtin.SubgroupInvocationId]: [BuiltIn.SubgroupLocalInvocationId, Capability.GroupNonUniform],
  [Builtin.SubgroupSize]: [BuiltIn.SubgroupSize, Capability.GroupNonUniform],
  [Builtin.SubgroupId]: [BuiltIn.SubgroupId, Capability.GroupNonUniform],
  [Builtin.NumSubgroups]: [BuiltIn.NumSubgroups, Capability.GroupNonUniform],
  [Builtin.PointSize]: [BuiltIn.PointSize],
  [Builtin.PointCoord]: [BuiltIn.PointCoord],
  [Builtin.DrawIndex]: [BuiltIn.DrawIndex, Capability.DrawParameters],
  [Builtin.BaseVertex]: [BuiltIn.BaseVertex, Capability.DrawParameters],
  [Builtin.BaseInstance]: [BuiltIn.BaseInstance, Capability.DrawParameters],
  [Builtin.ViewIndex]: [BuiltIn.ViewIndex, Capability.MultiView],
  [Builtin.HelperInvocation]: [BuiltIn.HelperInvocation],
};

/** The attributes of an input or output that are a decoration's one operand. */
export const PLACING_DECORATIONS = [
  ['location', Decoration.Location],
  ['blendSource', Decoration.Index],
  ['component', Decoration.Component],
  ['feedbackBuffer', Decoration.XfbBuffer],
  ['feedbackStride', Decoration.XfbStride],
  ['feedbackOffset', Decoration.Offset],
] as const;

export const STORAGE_CLASSES: Record<Space, StorageClass> = {
  [Space.Function]: StorageClass.Function,
  [Space.Private]: StorageClass.Private,
  [Space.Workgroup]: StorageClass.Workgroup,
  [Space.Uniform]: StorageClass.Uniform,
  [Space.Storage]: StorageClass.StorageBuffer,
  [Space.Immediate]: StorageClass.PushConstant,
  [Space.Input]: StorageClass.Input,
  [Space.Output]: StorageClass.Output,
};

/** Indexed by `Stage`. */
export const EXECUTION_MODELS = [ExecutionModel.Vertex, ExecutionModel.Fragment, ExecutionModel.GLCompute];

/** Indexed by `Dimension`. */
export const DIMS = [Dim.D1, Dim.D2, Dim.D3, Dim.Cube];

/** Indexed by `TexelFormat`. SPIR-V has no name for BGRA. */
export const IMAGE_FORMATS = [
  ImageFormat.Unknown,
  ImageFormat.R8,
  ImageFormat.R8Snorm,
  ImageFormat.R8ui,
  ImageFormat.R8i,
  ImageFormat.Rg8,
  ImageFormat.Rg8Snorm,
  ImageFormat.Rg8ui,
  ImageFormat.Rg8i,
  ImageFormat.Rgba8,
  ImageFormat.Rgba8Snorm,
  ImageFormat.Rgba8ui,
  ImageFormat.Rgba8i,
  ImageFormat.Unknown,
  ImageFormat.R16,
  ImageFormat.R16Snorm,
  ImageFormat.R16ui,
  ImageFormat.R16i,
  ImageFormat.R16f,
  ImageFormat.Rg16,
  ImageFormat.Rg16Snorm,
  ImageFormat.Rg16ui,
  ImageFormat.Rg16i,
  ImageFormat.Rg16f,
  ImageFormat.Rgba16,
  ImageFormat.Rgba16Snorm,
  ImageFormat.Rgba16ui,
  ImageFormat.Rgba16i,
  ImageFormat.Rgba16f,
  ImageFormat.R32ui,
  ImageFormat.R32i,
  ImageFormat.R32f,
  ImageFormat.Rg32ui,
  ImageFormat.Rg32i,
  ImageFormat.Rg32f,
  ImageFormat.Rgba32ui,
  ImageFormat.Rgba32i,
  ImageFormat.Rgba32f,
  ImageFormat.Rgb10A2,
  ImageFormat.Rgb10a2ui,
  ImageFormat.R11fG11fB10f,
];

/** What WGSL's interface says and SPIR-V's cannot, at the end of a debug name. */
export const NAME_NOTES = { byName: '(by name)', either: '(flat, either)' } as const;
