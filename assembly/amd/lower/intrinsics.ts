// The operations that stand between the IR's own and the machine's. An immediate is the kind, with a detail above it.
import { carriedOpcodeOf } from '../../ir/carried';
import { immediateOf, is, Node, operand, opOf } from '../../ir/nodes';
import { Op, Trait } from '../../shared/ops';
import { Spv } from '../../shared/spirv-grammar';
import { Type } from '../../shared/types';
import { ImageShape, Opcode } from '../shared/opcodes';

export const enum Intrinsic {
  None,

  // Of `Op.Intrinsic`.
  /** The detail is an `Argument`, with its index a byte above. */
  Argument,
  /** (low, high) An address of 64 bits, in a pair of registers. */
  Address,
  /** (address, offset, constant offset) The detail is its size in words. */
  Descriptor,
  /** (descriptor) The detail numbers the word. */
  DescriptorWord,
  /** (four words) A descriptor that no table holds. */
  BuiltDescriptor,
  /** (descriptor, node low, node high, reach, origin..., direction..., inverse of that...) Four words. */
  IntersectRay,
  /** (index) One into an array of descriptors that may differ between lanes. */
  NonUniform,
  /** (constant) Held in an SGPR, for many instructions to share. */
  SharedConstant,
  /** (i, j) The detail is four times the location, plus the component; here and in the next. */
  Interpolate,
  /** (vertex?) Without one, the first. */
  FlatInput,
  /** The detail is the location. Once in place, it has (descriptor, index), and the detail is an offset in bytes. */
  VertexInput,
  LaneId,
  /** (low, high, addend) The addend, plus the bits of a mask that stand for lower lanes. */
  CountBelow,
  /** (low, high) Whether the lane's bit is set in two constant words. */
  LaneMask,
  /** (counts) Whether the lane's number is below a count of at most 64, in seven bits from the one in the detail. */
  LanesBelow,
  /** The detail is a vector opcode, which takes the operands as they are. */
  Machine,
  /** As `Machine`, but each double is two operands, or two words of the result. */
  Double,
  /** (a low, a high, b low, b high) The two words of the sum or, with a detail of 1, of the difference. */
  LongSum,
  /** (low, high, count) Two words. The detail is the scalar opcode. */
  LongShift,
  /** (a, b) The high word of the product. The detail is 1 if they have signs. */
  MulHigh,
  /** (value, offset, count) As the hardware has it: the count is below 32. The detail is 1 to extend the sign. */
  BitField,

  // Of `Op.Intrinsic` where nothing writes the memory, or else of `Op.IntrinsicRead`.
  /** (descriptor, address, gap) The detail is an `accessDetail`. */
  Load,
  /** (image, sampler, address...) The detail is an `imageDetail`. If it is sparse, it gives an array of five. */
  ImageRead,

  // Of `Op.IntrinsicRead`.
  /** (condition) Two words. */
  Ballot,
  /**
   * (value) The detail is the vector opcode that combines two values; here and in the next two. From `CLUSTER_SHIFT`
   * up it has how many lanes are combined, if not all.
   */
  Reduce,
  InclusiveScan,
  ExclusiveScan,
  /** (value, lane) */
  Shuffle,
  /** (value) The detail has two bits for each lane of a quad, which name the lane that it reads. */
  QuadPermute,
  /** (value) Each lane reads the one whose number differs in the bits of the detail, which is below 32. */
  Butterfly,
  IsHelper,
  /** (words of a, b and the addend) The detail is the opcode. A word of the result is an element of an array. */
  MatrixProduct,

  // Of `Op.IntrinsicEffect`.
  /** As `Load`, with the data after the gap. */
  Store,
  /** As `Store`. In the place of the gap is the opcode that a buffer would take. */
  Atomic,
  /** (image, x, y, z, w, address...) */
  ImageStore,
  /** (image, value, comparand, address...) */
  ImageAtomic,
  /** (value) The detail is four times an `ExportTarget`, plus the channel. */
  Output,
  /** (x, y, z, w) The detail is an `ExportTarget`, with `LAST_EXPORT` on the last of its kind. */
  Export,
  /** (descriptor, vertex, offset, x, y, z, w) Puts a varying in the attribute ring. The detail is its number. */
  StoreAttribute,
  /** (condition) */
  DiscardIf,
  /** (counts) Asks for room for a primitive shader's outputs. */
  AllocateOutputs,
}

export const enum Memory {
  Uniform,
  Storage,
  /** The program's own large constants. The driver merges no loads of them. */
  Table,
  /** Push constants, and the driver's own tables. In the place of a descriptor is an address. */
  Constant,
  /** Likewise reached by an address. */
  Global,
  Lds,
  Scratch,
}

export const enum AccessOperand {
  Descriptor,
  Address,
  /** A constant. Where LDS moves two pieces at once, the bytes from the one to the other. */
  Gap,
  Data,
}

export const LAST_EXPORT: i32 = 1 << 8;
/** From here on, the detail of a `MatrixProduct` has its `MatrixFlag`s. */
export const MATRIX_FLAGS_SHIFT: i32 = 16;

/** Those of SPIR-V's `CooperativeMatrixOperands` that change the instruction. */
export const enum MatrixFlag {
  /** Shifted left by the index of the factor. */
  Signed = 1 << 0,
  Saturates = 1 << 4,
}

const MEMORY_MASK: i32 = 7;
/** In the detail of an access: it has to see what other workgroups wrote, or to be seen by them. */
const COHERENT: i32 = 1 << 3;
const SCALAR_SHIFT: i32 = 4;

export function intrinsicOf(node: Node): Intrinsic {
  const op = opOf(node);
  const isOne = op === Op.Intrinsic || op === Op.IntrinsicRead || op === Op.IntrinsicEffect;
  return isOne ? immediateOf(node) & 0xff : Intrinsic.None;
}

/** An instruction of SPIR-V that the IR has no operation for. */
export function isCarried(node: Node): bool {
  return is(node, Trait.Intrinsic) && intrinsicOf(node) === Intrinsic.None;
}

export function isTexelPointer(pointer: Node): bool {
  return isCarried(pointer) && carriedOpcodeOf(pointer) === Spv.ImageTexelPointer;
}

export function detailOf(node: Node): i32 {
  return immediateOf(node) >>> 8;
}

/**
 * `scalar` is the type that each component has in memory. Once accesses are merged it is `U8`, `U16` or `U32`, and
 * several words are the elements of an array.
 */
export function accessDetail(memory: Memory, scalar: Type, isCoherent: bool): i32 {
  return memory | (isCoherent ? COHERENT : 0) | (scalar << SCALAR_SHIFT);
}

export function memoryOf(access: Node): Memory {
  return detailOf(access) & MEMORY_MASK;
}

export function hasDescriptor(memory: Memory): bool {
  return memory <= Memory.Table;
}

export function isCoherentAccess(access: Node): bool {
  return (detailOf(access) & COHERENT) !== 0;
}

export function storedScalarOf(access: Node): Type {
  return detailOf(access) >> SCALAR_SHIFT;
}

export function gapOf(access: Node): i32 {
  return immediateOf(operand(access, AccessOperand.Gap));
}

export function isDiscard(node: Node): bool {
  return is(node, Trait.Discards) || intrinsicOf(node) === Intrinsic.DiscardIf;
}

/** Of memory that nothing writes. */
export function isSteadyLoad(node: Node): bool {
  return opOf(node) === Op.Intrinsic && intrinsicOf(node) === Intrinsic.Load;
}

export function isUniformLoad(node: Node): bool {
  return intrinsicOf(node) === Intrinsic.Load && memoryOf(node) === Memory.Uniform;
}

/** Whether it is arithmetic, which lanes that did not ask for it may do as well. */
export function calculates(kind: Intrinsic): bool {
  return kind >= Intrinsic.Machine && kind <= Intrinsic.BitField;
}

const COHERENT_IMAGE: i32 = 1 << 21;

/** `channel` is the one that a gather takes. */
export function imageDetail(opcode: Opcode, shape: ImageShape, channel: i32 = 0, isCoherent: bool = false): i32 {
  return opcode | (shape << 16) | (channel << 19) | (isCoherent ? COHERENT_IMAGE : 0);
}

export function imageOpcodeOf(node: Node): Opcode {
  return detailOf(node) & 0xffff;
}

export function imageShapeOf(node: Node): ImageShape {
  return (detailOf(node) >> 16) & 7;
}

export function gatheredChannelOf(node: Node): i32 {
  return (detailOf(node) >> 19) & 3;
}

export function isCoherentImageAccess(node: Node): bool {
  return (detailOf(node) & COHERENT_IMAGE) !== 0;
}

export function withoutSharing(value: Node): Node {
  return intrinsicOf(value) === Intrinsic.SharedConstant ? operand(value, 0) : value;
}
