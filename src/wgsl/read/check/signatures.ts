// Every builtin function, as a table. A row is: names, family, parameters, and a result if there is one.
//
// The family lists what the scalar type `S` may be. The first parameter gives the shape: `T` is `S` or a vector of
// it, `V` a vector and `M` a matrix. `overloads.ts` defines the other words. A parameter in brackets may be left out.
import { Op, Ordering } from '../../../../assembly/shared/ops';
import type { Type } from '../../../../assembly/shared/types';
import { OP_NAMES } from '../../../ir/enum-names';
import { words } from '../../../text/words';

const SIGNATURES = `
all any: bool (T) S
select: scalar (T T bool) T
select: scalar (V V T<bool>) V
abs: number (T) T
sign: signed (T) T
min max: number (T T) T
clamp: number (T T T) T
saturate floor ceil round trunc fract degrees radians sqrt inverseSqrt exp exp2 log log2: float (T) T
sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh: float (T) T
pow atan2 step: float (T T) T
fma smoothstep mix: float (T T T) T
mix: float (V V S) V
quantizeToF16: f32 (T) T
ldexp: float (T exponent) T
frexp modf: float (T) struct
length: float (T) S
distance: float (T T) S
dot: number (V V) S
normalize: float (V) V
cross: float (vec3 vec3) vec3
reflect: float (V V) V
refract: float (V V S) V
faceForward: float (V V V) V
determinant: float (square) S
transpose: float (M) transposed
countLeadingZeros countTrailingZeros countOneBits firstLeadingBit firstTrailingBit reverseBits: integer (T) T
extractBits: integer (T u32 u32) T
insertBits: integer (T T u32 u32) T
dot4U8Packed: u32 (S S) S
dot4I8Packed: u32 (S S) i32
pack4x8snorm pack4x8unorm: f32 (vec4) u32
pack4xI8 pack4xI8Clamp: i32 (vec4) u32
pack4xU8 pack4xU8Clamp: u32 (vec4) u32
pack2x16snorm pack2x16unorm pack2x16float: f32 (vec2) u32
unpack4x8snorm unpack4x8unorm: f32 (u32) vec4
unpack4xI8: i32 (u32) vec4
unpack4xU8: u32 (u32) vec4
unpack2x16snorm unpack2x16unorm unpack2x16float: f32 (u32) vec2
arrayLength: u32 (ptr<storage,array>) S
dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine: f32 (T) T
textureSample: f32 (sampled sampler coords layer [offset]) vec4
textureSample: f32 (depth sampler coords layer [offset]) S
textureSampleBias: f32 (mipmapped sampler coords layer f32 [offset]) vec4
textureSampleGrad: f32 (mipmapped sampler coords layer coords coords [offset]) vec4
textureSampleLevel: f32 (sampled sampler coords layer f32 [offset]) vec4
textureSampleLevel: f32 (depth sampler coords layer int [offset]) S
textureSampleCompare textureSampleCompareLevel: f32 (depth sampler_comparison coords layer f32 [offset]) S
textureSampleBaseClampToEdge: f32 (plain|external sampler coords) vec4
textureGather: texel (int gatherable sampler coords layer [offset]) vec4
textureGather: f32 (depth sampler coords layer [offset]) vec4
textureGatherCompare: f32 (depth sampler_comparison coords layer f32 [offset]) vec4
textureDimensions: texel (sampled|depth [int]) size
textureDimensions: texel (multisampled|depth_multisampled|storage|external) size
textureNumLayers: texel (arrayed) u32
textureNumLevels: texel (sampled|depth) u32
textureNumSamples: texel (multisampled|depth_multisampled) u32
textureLoad: texel (sampled|multisampled position layer int) vec4
textureLoad: f32 (depth|depth_multisampled position layer int) S
textureLoad: texel (readable|external position layer) vec4
textureStore: texel (writable position layer vec4)
atomicLoad: integer (ptr<atomic>) S
atomicStore: integer (ptr<atomic> S)
atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor atomicExchange: integer (ptr<atomic> S) S
atomicCompareExchangeWeak: integer (ptr<atomic> S S) struct
storageBarrier textureBarrier workgroupBarrier: bool ()
workgroupUniformLoad: bool (ptr<workgroup>) contents
subgroupElect: bool () S
subgroupBallot: u32 (bool) vec4
subgroupAll subgroupAny: bool (S) S
subgroupAnd subgroupOr subgroupXor: integer (T) T
subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMin subgroupMax subgroupBroadcastFirst: number (T) T
subgroupMul subgroupExclusiveMul subgroupInclusiveMul quadSwapX quadSwapY quadSwapDiagonal: number (T) T
subgroupBroadcast subgroupShuffle quadBroadcast: number (T int) T
subgroupShuffleXor subgroupShuffleUp subgroupShuffleDown: number (T u32) T`;

export interface Signature {
  family: string;
  parameters: string[];
  /** Empty where there is none. */
  result: string;
}

export interface Overload {
  parameters: Type[];
  result: Type;
  /** Whether the last argument is a texel offset. */
  hasOffset: boolean;
}

export interface BuiltinFunction {
  name: string;
  /** For `frexp` and `modf`, that of the first member of the result. */
  op: Op;
  signatures: Signature[];
  /** Those found so far, by their arguments' types. */
  overloads: Map<number, Overload>;
}

/** The memory that each barrier orders. */
export const BARRIERS: Record<string, Ordering> = {
  workgroupBarrier: Ordering.WorkgroupMemory,
  storageBarrier: Ordering.Buffers,
  textureBarrier: Ordering.Images,
};

const OTHER_OPS: Record<string, Op> = { frexp: Op.FrexpFraction, modf: Op.ModfFraction };

export function builtinFunctions(): Map<string, BuiltinFunction> {
  const create = (name: string): BuiltinFunction => ({
    name,
    op: name in BARRIERS ? Op.Barrier : (OTHER_OPS[name] ?? OP_NAMES.indexOf(name)),
    signatures: [],
    overloads: new Map(),
  });
  // `bitcast` has a template list, and rules of its own.
  const functions = new Map([['bitcast', create('bitcast')]]);
  for (const [, names, family, parameters, result] of SIGNATURES.matchAll(/(.+): (\w+) \((.*)\) ?(.*)/g)) {
    const signature = { family, parameters: parameters ? words(parameters) : [], result };
    for (const name of words(names)) {
      const builtin = functions.get(name) ?? create(name);
      builtin.signatures.push(signature);
      functions.set(name, builtin);
    }
  }
  return functions;
}
