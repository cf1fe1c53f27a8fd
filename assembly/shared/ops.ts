// Every opcode, with its operands and properties. An operation means what WGSL's does at run time.
// Opcodes that share a description stand together, and `describe` below covers each run of them.

export const enum Op {
  None,

  // Module level. Constants are interned and belong to no function, wherever they stand in the stream.
  /** A scalar, with its bits in the immediate. A bool is 0 or 1; an f16 is held as the f32 of the same value. */
  Const,
  /** (element...) A constant vector, matrix (by columns), array or struct. */
  Composite,
  /** An array or struct of zeros. Other zeros are spelled out. */
  Zero,
  /** Any value of its type. */
  Undef,
  /** (default?) The immediate is an attribute set, here and in the next four. */
  Override,
  /** (initial?) A pointer to a module-scope variable, or a texture or sampler itself. */
  Global,
  /** (function, x, y, z, subgroup size, global...) Sizes may be absent (0). Lists what the source statically uses. */
  EntryPoint,
  /** Its type and attributes are those of the result. Parameters follow, then the body, then `End`. */
  Function,
  Param,

  // Markers. Each starts a block, except `Switch`, which its first case follows at once.
  /** (condition) Always has an `Else`. */
  If,
  /** (selector) Has exactly one `Default`. */
  Switch,
  /** (initial...) One operand for each phi of the header. Always has a `Continuing`. */
  Loop,
  Else,
  /** (constant...) */
  Case,
  /** (constant...) The default case, which other selectors may share. */
  Default,
  /** The part of a loop between `Continue` and `Repeat`. Nothing jumps out of it. */
  Continuing,
  End,
  /** Follows `Loop`, `Continuing` or `End`. The n-th phi takes the n-th operand of the jump that arrived. */
  Phi,

  // Terminators: every arm of a construct, and every function, ends in one.
  /** (value...) From the end of an arm to the end of its `If`. */
  Exit,
  /** (value...) To the end of the innermost loop or switch. */
  Break,
  /** (value...) To the continuing part of the innermost loop. */
  Continue,
  /** (value...) From the end of the continuing part to the header. */
  Repeat,
  /** (value?) */
  Return,
  /** Stands alone in each block that no jump reaches, and nowhere else. */
  Unreachable,

  /** (function, argument...) */
  Call,
  /** The immediate says what becomes of the invocation: see `Discarding`. */
  Discard,

  /** (initial) A pointer to a new variable, which is set each time control passes here. */
  Local,
  /** (pointer) The struct member that the immediate numbers. */
  Member,
  /** (pointer, index) An array element, matrix column or vector component. */
  Element,
  /** (pointer) */
  Load,
  /** (pointer, value) */
  Store,
  /** (pointer) */
  ArrayLength,

  /** (part...) A vector from scalars and vectors, a matrix from columns, an array or a struct. Never converts. */
  Construct,
  /** (scalar) */
  Splat,
  /** (composite) The element that the immediate numbers. */
  Extract,
  /** (vector) Two to four components; the immediate holds two bits for each, the first lowest. */
  Swizzle,
  /** (composite, index) */
  Index,
  /** (if false, if true, condition) Scalars and vectors only. A scalar condition may choose between vectors. */
  Select,
  /** To another scalar type, by component. A float clamps to an integer's range and truncates. Not for matrices. */
  Convert,
  Bitcast,

  // In these six, one operand may be a scalar and the other a vector. Integers wrap.
  /** Also matrix + matrix. */
  Add,
  /** By component. Also matrix * scalar, in either order. */
  Mul,
  /** Also matrix - matrix. */
  Sub,
  /** For integers, x / 0 and MIN / -1 are x. */
  Div,
  /** Has the sign of the dividend. For integers, x % 0 and MIN % -1 are 0. */
  Rem,
  /** GLSL's `mod`, for floats: has the sign of the divisor. */
  Mod,
  /** matrix * matrix, matrix * vector or vector * matrix. */
  MatrixMul,
  /** (column, row) GLSL's `outerProduct`: column i of the result is `column * row[i]`. */
  OuterProduct,
  /** GLSL's `matrixCompMult`: two matrices of one type, multiplied by component. */
  MatrixCompMult,

  /** By bit or, for bools, logical with both operands evaluated. So are the next two, and `Not`. */
  And,
  Or,
  Xor,
  Min,
  Max,
  /** (value, u32 count) The count is taken modulo 32, here and in `ShiftRight`. */
  ShiftLeft,
  /** Keeps the sign of an i32. */
  ShiftRight,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,

  // From here on, an opcode is the WGSL builtin of the same name, with its arguments, unless a comment differs.
  /** Unary minus. */
  Negate,
  /** `~` and `!`. */
  Not,
  Abs,
  Sign,
  Saturate,
  Floor,
  Ceil,
  Round,
  Trunc,
  Fract,
  Degrees,
  Radians,
  QuantizeToF16,
  /** `modf(x).fract`; the whole part is `Trunc`. */
  ModfFraction,
  /** `frexp(x).fract` */
  FrexpFraction,
  CountLeadingZeros,
  CountTrailingZeros,
  CountOneBits,
  FirstLeadingBit,
  FirstTrailingBit,
  ReverseBits,

  Sqrt,
  InverseSqrt,
  Exp,
  Exp2,
  Log,
  Log2,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  Asinh,
  Acosh,
  Atanh,
  Normalize,

  Pow,
  Atan2,
  Step,
  Cross,
  Reflect,

  Clamp,
  Fma,
  Smoothstep,
  FaceForward,

  Mix,
  Refract,
  Ldexp,
  ExtractBits,
  InsertBits,

  Dot,
  Distance,
  Dot4U8Packed,
  Dot4I8Packed,

  /** `frexp(x).exp` */
  FrexpExponent,
  /** GLSL's `isnan` and `isinf`. */
  IsNan,
  IsInf,
  All,
  Any,
  Length,
  Determinant,
  Transpose,
  /** GLSL's `inverse`, of a square matrix. Any value if the matrix is singular. */
  Inverse,
  Pack4x8snorm,
  Pack4x8unorm,
  Pack4xI8,
  Pack4xU8,
  Pack4xI8Clamp,
  Pack4xU8Clamp,
  Pack2x16snorm,
  Pack2x16unorm,
  Pack2x16float,
  Unpack4x8snorm,
  Unpack4x8unorm,
  Unpack4xI8,
  Unpack4xU8,
  Unpack2x16snorm,
  Unpack2x16unorm,
  Unpack2x16float,

  Dpdx,
  DpdxCoarse,
  DpdxFine,
  Dpdy,
  DpdyCoarse,
  DpdyFine,
  Fwidth,
  FwidthCoarse,
  FwidthFine,

  // The texture is the first operand. A combined texture is also its own sampler operand. Offsets are constants.
  TextureSample,
  TextureSampleBias,
  TextureSampleCompare,
  /** GLSL's: `TextureSampleCompare` with a bias after the reference. */
  TextureSampleCompareBias,
  TextureSampleLevel,
  TextureSampleGrad,
  TextureSampleCompareLevel,
  /** GLSL's: `TextureSampleCompareLevel` with a level, or with two gradients, after the reference. */
  TextureSampleCompareLod,
  TextureSampleCompareGrad,
  TextureSampleBaseClampToEdge,
  /** The component is the immediate. */
  TextureGather,
  TextureGatherCompare,
  TextureDimensions,
  TextureNumLayers,
  TextureNumLevels,
  TextureNumSamples,
  TextureLoad,
  TextureStore,

  AtomicLoad,
  AtomicStore,
  AtomicAdd,
  AtomicSub,
  AtomicMax,
  AtomicMin,
  AtomicAnd,
  AtomicOr,
  AtomicXor,
  AtomicExchange,
  /** Gives the old value. */
  AtomicCompareExchangeWeak,
  /** (an `AtomicCompareExchangeWeak`) Whether it stored. */
  AtomicExchanged,

  StorageBarrier,
  TextureBarrier,
  /** An immediate other than 0 makes it one of SPIR-V's other barriers: see src/ir/barriers.ts. */
  WorkgroupBarrier,
  WorkgroupUniformLoad,

  SubgroupElect,
  SubgroupBallot,
  SubgroupAll,
  SubgroupAny,
  /** (scalar) GLSL's `subgroupAllEqual`. */
  SubgroupAllEqual,
  SubgroupAdd,
  SubgroupExclusiveAdd,
  SubgroupInclusiveAdd,
  SubgroupMul,
  SubgroupExclusiveMul,
  SubgroupInclusiveMul,
  SubgroupAnd,
  SubgroupOr,
  SubgroupXor,
  SubgroupMin,
  SubgroupMax,
  SubgroupBroadcastFirst,
  QuadSwapX,
  QuadSwapY,
  QuadSwapDiagonal,
  SubgroupBroadcast,
  SubgroupShuffle,
  SubgroupShuffleXor,
  SubgroupShuffleUp,
  SubgroupShuffleDown,
  QuadBroadcast,

  // A back end's own operations, which the immediate names. No reader makes them, and no writer sees them.
  /** Gives the same result for the same operands. */
  Intrinsic,
  /** Its result depends on where it stands. */
  IntrinsicRead,
  IntrinsicEffect,

  Count,
}

/** No pass relies on an invocation's end, so to the optimiser they all demote it. */
export const enum Discarding {
  /** It goes on running as a helper, as in WGSL. */
  Demote,
  /** It ends, as in GLSL and with `OpKill`. */
  Kill,
  /** It ends, with `OpTerminateInvocation`. */
  Terminate,
}

export const enum Trait {
  None = 0,
  /** The result depends on the operands alone, and nothing else happens. */
  Pure = 1 << 0,
  /** The first two operands may change places. */
  Commutative = 1 << 1,
  /** Reads what its first operand points to (or, for a texture, holds). */
  Reads = 1 << 2,
  /** Writes what its first operand points to (or, for a texture, holds). */
  Writes = 1 << 3,
  /** Involves other invocations, so it keeps its place in the control flow. */
  Convergent = 1 << 4,
  /** Must run even if nothing uses its result. */
  Effect = 1 << 5,
  /** Other invocations' writes may become visible here, and this one's to them. */
  Synchronizes = 1 << 6,
  /** Component i of the result depends on component i of each vector operand alone. */
  ByComponent = 1 << 7,
  Constant = 1 << 8,
  /** Its immediate is an attribute set. */
  Declaration = 1 << 9,
  Marker = 1 << 10,
  /** A marker that a later `End` closes. */
  Opens = 1 << 11,
  Terminator = 1 << 12,
  /** Passes its operands to the phis of a block. */
  Jump = 1 << 13,
  /** Narrows the pointer that is its first operand. */
  Access = 1 << 14,
  /** Only rearranges its operands. */
  Shuffle = 1 << 15,
  Comparison = 1 << 16,
  /** Falls under WGSL's `derivative_uniformity` rule. */
  Derivative = 1 << 17,
  /** Falls under WGSL's `subgroup_uniformity` rule. */
  Subgroup = 1 << 18,
  Texture = 1 << 19,
  /** The result and all operands have one type. */
  OneType = 1 << 20,
  /** One operand may be a scalar that stands for a vector of it. */
  Broadcasts = 1 << 21,
  /** Not pure, but an equal instruction that is visible from it gives its result. */
  Repeatable = 1 << 22,
}

/** Roughly what an operation costs a GPU. */
export const enum Latency {
  Free,
  Simple,
  Complex,
  Memory,
}

export const enum Arity {
  Nullary,
  Unary,
  Binary,
  Ternary,
  Quaternary,
  Varies,
}

const TRAITS: Trait[] = [];
const ARITIES: Arity[] = [];
const LATENCIES: Latency[] = [];

/** Describes the opcodes after those already described, up to and including `last`. */
function describe(last: Op, arity: Arity, latency: Latency, traits: Trait): void {
  while (TRAITS.length <= last) {
    TRAITS.push(traits);
    ARITIES.push(arity);
    LATENCIES.push(latency);
  }
}

const LANEWISE: Trait = Trait.Pure | Trait.ByComponent;
const ARITHMETIC: Trait = LANEWISE | Trait.Broadcasts;
const ATOMIC: Trait = Trait.Reads | Trait.Writes | Trait.Effect | Trait.Synchronizes;
const BARRIER: Trait = Trait.Convergent | Trait.Effect | Trait.Synchronizes;
const DERIVATIVE: Trait = Trait.Convergent | Trait.Derivative | Trait.Repeatable;
const SUBGROUP: Trait = Trait.Convergent | Trait.Subgroup;

describe(Op.None, Arity.Nullary, Latency.Free, Trait.None);
describe(Op.Undef, Arity.Varies, Latency.Free, Trait.Constant);
describe(Op.EntryPoint, Arity.Varies, Latency.Free, Trait.Declaration);
describe(Op.Function, Arity.Nullary, Latency.Free, Trait.Declaration | Trait.Marker | Trait.Opens);
describe(Op.Param, Arity.Nullary, Latency.Free, Trait.Declaration);
describe(Op.Switch, Arity.Unary, Latency.Simple, Trait.Marker | Trait.Opens);
describe(Op.Loop, Arity.Varies, Latency.Free, Trait.Marker | Trait.Opens | Trait.Jump);
describe(Op.End, Arity.Varies, Latency.Free, Trait.Marker);
describe(Op.Phi, Arity.Nullary, Latency.Free, Trait.None);
describe(Op.Repeat, Arity.Varies, Latency.Free, Trait.Terminator | Trait.Jump);
describe(Op.Unreachable, Arity.Varies, Latency.Free, Trait.Terminator);
describe(Op.Call, Arity.Varies, Latency.Memory, Trait.Effect);
describe(Op.Discard, Arity.Nullary, Latency.Simple, Trait.Effect);
describe(Op.Local, Arity.Unary, Latency.Free, Trait.None);
describe(Op.Member, Arity.Unary, Latency.Free, Trait.Pure | Trait.Access);
describe(Op.Element, Arity.Binary, Latency.Free, Trait.Pure | Trait.Access);
describe(Op.Load, Arity.Unary, Latency.Memory, Trait.Reads);
describe(Op.Store, Arity.Binary, Latency.Memory, Trait.Writes | Trait.Effect);
describe(Op.ArrayLength, Arity.Unary, Latency.Simple, Trait.Pure);
describe(Op.Construct, Arity.Varies, Latency.Free, Trait.Pure | Trait.Shuffle);
describe(Op.Swizzle, Arity.Unary, Latency.Free, Trait.Pure | Trait.Shuffle);
describe(Op.Index, Arity.Binary, Latency.Simple, Trait.Pure);
describe(Op.Select, Arity.Ternary, Latency.Simple, LANEWISE);
describe(Op.Convert, Arity.Unary, Latency.Simple, LANEWISE);
describe(Op.Bitcast, Arity.Unary, Latency.Free, Trait.Pure);
describe(Op.Mul, Arity.Binary, Latency.Simple, ARITHMETIC | Trait.Commutative);
describe(Op.Sub, Arity.Binary, Latency.Simple, ARITHMETIC);
describe(Op.Mod, Arity.Binary, Latency.Complex, ARITHMETIC);
describe(Op.MatrixCompMult, Arity.Binary, Latency.Complex, Trait.Pure);
describe(Op.Max, Arity.Binary, Latency.Simple, LANEWISE | Trait.OneType | Trait.Commutative);
describe(Op.ShiftRight, Arity.Binary, Latency.Simple, LANEWISE);
describe(Op.NotEqual, Arity.Binary, Latency.Simple, LANEWISE | Trait.Comparison | Trait.Commutative);
describe(Op.GreaterEqual, Arity.Binary, Latency.Simple, LANEWISE | Trait.Comparison);
describe(Op.ReverseBits, Arity.Unary, Latency.Simple, LANEWISE | Trait.OneType);
describe(Op.Atanh, Arity.Unary, Latency.Complex, LANEWISE | Trait.OneType);
describe(Op.Normalize, Arity.Unary, Latency.Complex, Trait.Pure | Trait.OneType);
describe(Op.Atan2, Arity.Binary, Latency.Complex, LANEWISE | Trait.OneType);
describe(Op.Step, Arity.Binary, Latency.Simple, LANEWISE | Trait.OneType);
describe(Op.Reflect, Arity.Binary, Latency.Complex, Trait.Pure | Trait.OneType);
describe(Op.Fma, Arity.Ternary, Latency.Simple, LANEWISE | Trait.OneType);
describe(Op.Smoothstep, Arity.Ternary, Latency.Complex, LANEWISE | Trait.OneType);
describe(Op.FaceForward, Arity.Ternary, Latency.Complex, Trait.Pure | Trait.OneType);
describe(Op.Mix, Arity.Ternary, Latency.Simple, LANEWISE);
describe(Op.Refract, Arity.Ternary, Latency.Complex, Trait.Pure);
describe(Op.Ldexp, Arity.Binary, Latency.Simple, LANEWISE);
describe(Op.ExtractBits, Arity.Ternary, Latency.Simple, LANEWISE);
describe(Op.InsertBits, Arity.Quaternary, Latency.Simple, LANEWISE);
describe(Op.Dot, Arity.Binary, Latency.Simple, Trait.Pure | Trait.Commutative);
describe(Op.Dot4I8Packed, Arity.Binary, Latency.Complex, Trait.Pure | Trait.Commutative);
describe(Op.IsInf, Arity.Unary, Latency.Simple, LANEWISE);
describe(Op.Any, Arity.Unary, Latency.Simple, Trait.Pure);
describe(Op.Unpack2x16float, Arity.Unary, Latency.Complex, Trait.Pure);
describe(Op.FwidthFine, Arity.Unary, Latency.Complex, DERIVATIVE | Trait.OneType);
describe(Op.TextureSampleCompareBias, Arity.Varies, Latency.Memory, Trait.Texture | DERIVATIVE);
describe(Op.TextureNumSamples, Arity.Varies, Latency.Memory, Trait.Texture | Trait.Pure);
describe(Op.TextureLoad, Arity.Varies, Latency.Memory, Trait.Texture | Trait.Reads);
describe(Op.TextureStore, Arity.Varies, Latency.Memory, Trait.Texture | Trait.Writes | Trait.Effect);
describe(Op.AtomicLoad, Arity.Unary, Latency.Memory, Trait.Reads | Trait.Effect | Trait.Synchronizes);
describe(Op.AtomicExchange, Arity.Binary, Latency.Memory, ATOMIC);
describe(Op.AtomicCompareExchangeWeak, Arity.Ternary, Latency.Memory, ATOMIC);
describe(Op.AtomicExchanged, Arity.Unary, Latency.Free, Trait.Pure);
describe(Op.WorkgroupBarrier, Arity.Nullary, Latency.Memory, BARRIER);
describe(Op.WorkgroupUniformLoad, Arity.Unary, Latency.Memory, BARRIER | Trait.Reads);
describe(Op.SubgroupElect, Arity.Nullary, Latency.Complex, SUBGROUP);
describe(Op.SubgroupAllEqual, Arity.Unary, Latency.Complex, SUBGROUP);
describe(Op.QuadSwapDiagonal, Arity.Unary, Latency.Complex, SUBGROUP | Trait.OneType);
describe(Op.QuadBroadcast, Arity.Binary, Latency.Complex, SUBGROUP);
describe(Op.Intrinsic, Arity.Varies, Latency.Simple, Trait.Repeatable);
describe(Op.IntrinsicRead, Arity.Varies, Latency.Memory, Trait.None);
describe(Op.IntrinsicEffect, Arity.Varies, Latency.Memory, Trait.Effect | Trait.Synchronizes);

/** Whether the opcode has any of the traits. */
export function has(op: Op, traits: Trait): boolean {
  return (TRAITS[op] & traits) !== 0;
}

export function traitsOf(op: Op): Trait {
  return TRAITS[op];
}

export function arityOf(op: Op): Arity {
  return ARITIES[op];
}

export function latencyOf(op: Op): Latency {
  return LATENCIES[op];
}
