// What sets one GPU apart from another. No phase asks which GPU it compiles for, only what that has.
// The figures are those of Mesa 25.0 (aco_ir.cpp, ac_gpu_info.c), and tests hold them to what its driver reports.
import { Encoding, Gpu } from '../shared/machine';
import { make } from './arena';

export const enum Feature {
  /** A literal may follow the long encoding of a vector instruction. */
  LongLiterals = 1 << 0,
  /** `v_fma_f32` is as fast as the unfused `v_mad_f32` would be, and so takes its place. */
  FastFma = 1 << 1,
  /** `v_xor3_b32`. */
  ThreeWayXor = 1 << 2,
  /** A short vector instruction can read one byte or half of a register (SDWA). */
  PartOperands = 1 << 3,
  /** Any instruction on 16 bits can read the upper half of a register. */
  HalfOperands = 1 << 4,
  /** The scalar unit computes with floats. */
  ScalarFloats = 1 << 5,
  /** A scalar load may be of three words. */
  ThreeWordScalarLoads = 1 << 6,
  /** Dot products of the four bytes of a word. */
  DotProducts = 1 << 7,
  /** Products of 16 by 16 matrices that a wave holds between its lanes (WMMA). */
  Matrices = 1 << 8,
  /** Vertex shaders run as primitive shaders (NGG). */
  PrimitiveShaders = 1 << 9,
  /** A primitive shader that passes its primitives on as they are need not ask for room. */
  ImplicitAllocation = 1 << 10,
  /** Varyings go through a ring in memory, and reach a fragment shader's VGPRs by way of LDS. */
  AttributeRing = 1 << 11,
  /** The stores to that ring have to be done before the position is exported. */
  AttributesBeforePosition = 1 << 12,
  /** The three local IDs of an invocation share a register. */
  PackedLocalIds = 1 << 13,
  /** Scratch memory needs no setting up. */
  ImplicitScratch = 1 << 14,
  /** A shuffle across the halves of a wave goes through VGPRs that they share, beyond those allocated. */
  SharedVgprs = 1 << 15,
  /** Stores are worth gathering into clauses, as loads are. */
  StoreClauses = 1 << 16,
  /** An image's descriptor has the low two bits of the width in its second word, and its first layer in the fifth. */
  SplitImageWidth = 1 << 17,
  /** A multisampled image is compressed, with a mask that says where each sample is. */
  SampleMasks = 1 << 18,
  /** Atomic sums of floats in buffers. */
  FloatAtomicAdd = 1 << 19,
  /** No two lanes hold the same element of a matrix, and those of 16 bits share registers. */
  SpreadMatrices = 1 << 20,
  /** Waves may be of 32 lanes. */
  SmallWaves = 1 << 21,
  /** An instruction on floats can convert from and to f16 as it goes, and keeps denormals (`v_fma_mix`). */
  MixedPrecision = 1 << 22,
  /** `v_minmax` and `v_maxmin`. */
  MinMax = 1 << 23,
  /** A primitive shader starts with five VGPRs, and not nine. */
  CompactVertexArguments = 1 << 24,
  /** An instruction tests a ray against a node of an acceleration structure. */
  RayIntersections = 1 << 25,
  /** That instruction can sort boxes in several ways. */
  BoxOrders = 1 << 26,
  /** The driver gives a compute shader that uses it waves of 32. */
  SmallRayWaves = 1 << 27,
}

@unmanaged
export class Chip {
  encoding!: Encoding;
  features!: Feature;
  /** On one SIMD. */
  maxWaves!: i32;
  /** Of one SIMD, for waves of 64. */
  vgprs!: i32;
  /** Of one SIMD, or 0 where they never run out. */
  sgprs!: i32;
  /** Of one wave, apart from VCC. */
  sgprLimit!: i32;
  /** What four SIMDs share, the steps in which it is given out, and the most workgroups that they run. */
  ldsBytes!: i32;
  ldsGranule!: i32;
  maxWorkgroups!: i32;
  /** How many SGPRs and literals one vector instruction can read. */
  busWidth!: i32;
  /** How many words of an image's address may be anywhere. With `gathersRest`, the others follow in a row. */
  separateAddresses!: i32;
  gathersRest!: bool;
  /** The greatest offsets that instructions hold, each one less than a power of two. */
  maxBufferOffset!: i32;
  maxFlatOffset!: i32;

  @inline
  has(feature: Feature): bool {
    return (this.features & feature) !== 0;
  }

  /** Each generation is told by how it differs from the one before. */
  static of(gpu: Gpu): Chip {
    const chip = make<Chip>();
    chip.beRaven();
    if (gpu >= Gpu.Navi21) chip.beNavi21();
    if (gpu >= Gpu.Gfx1100) chip.beGfx1100();
    if (gpu >= Gpu.Gfx1200) chip.beGfx1200();
    return chip;
  }

  private beRaven(): void {
    this.encoding = Encoding.None;
    this.features = Feature.PartOperands | Feature.SampleMasks;
    this.maxWaves = 10;
    this.vgprs = 256;
    this.sgprs = 800;
    this.sgprLimit = 102;
    this.ldsBytes = 64 << 10;
    this.ldsGranule = 512;
    this.maxWorkgroups = 16;
    this.busWidth = 1;
    this.separateAddresses = 1;
    this.maxBufferOffset = this.maxFlatOffset = 0xfff;
  }

  private beNavi21(): void {
    this.encoding = Encoding.Gfx10;
    this.features |= Feature.LongLiterals | Feature.FastFma | Feature.ThreeWayXor | Feature.DotProducts;
    this.features |= Feature.PrimitiveShaders | Feature.SharedVgprs | Feature.SplitImageWidth;
    this.features |= Feature.SmallWaves | Feature.MixedPrecision;
    this.features |= Feature.RayIntersections | Feature.SmallRayWaves;
    this.maxWaves = 16;
    this.vgprs = 512;
    this.sgprs = 0;
    this.sgprLimit = 106;
    this.ldsBytes = 128 << 10;
    this.ldsGranule = 1024;
    this.maxWorkgroups = 32;
    this.busWidth = 2;
    this.separateAddresses = 13;
    this.maxFlatOffset = 0x7ff;
  }

  private beGfx1100(): void {
    this.encoding = Encoding.Gfx11;
    this.features &= ~(Feature.PartOperands | Feature.SharedVgprs | Feature.SampleMasks | Feature.SmallRayWaves);
    this.features |= Feature.HalfOperands | Feature.Matrices | Feature.PackedLocalIds | Feature.ImplicitScratch;
    this.features |= Feature.ImplicitAllocation | Feature.AttributeRing | Feature.AttributesBeforePosition;
    this.features |= Feature.StoreClauses | Feature.FloatAtomicAdd | Feature.MinMax | Feature.BoxOrders;
    this.vgprs = 768;
    this.separateAddresses = 4;
    this.gathersRest = true;
    this.maxFlatOffset = 0xfff;
  }

  private beGfx1200(): void {
    this.encoding = Encoding.Gfx12;
    this.features &= ~Feature.AttributesBeforePosition;
    this.features |= Feature.ScalarFloats | Feature.ThreeWordScalarLoads | Feature.SpreadMatrices;
    this.features |= Feature.CompactVertexArguments;
    this.separateAddresses = 3;
  }
}
