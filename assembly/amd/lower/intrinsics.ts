// The operations that stand between the IR's own and the machine's. An immediate is the kind, with a detail above it.

import { immediateOf, is, Node, operand } from '../../ir/nodes';
import { Trait } from '../../shared/ops';
import { ImageShape, Opcode } from '../shared/opcodes';

export const enum Intrinsic {
  None,

  // Of `Op.Intrinsic`.
  /** The detail is an `Argument`, with its index a byte above. */
  Argument,
  /** (argument) The whole address of a table. */
  Table,
  /** (table, offset, constant offset) The detail is its size in words. */
  Descriptor,
  /** (descriptor) The detail numbers the word. */
  DescriptorWord,
  /** (constant) Held in an SGPR, for many instructions to share. */
  SharedConstant,
  /** (i, j) The detail is four times the location, plus the component; here and in the next. */
  Interpolate,
  FlatInput,
  /** The detail is the location. Once in place, it has (descriptor, index), and the detail is an offset in bytes. */
  VertexInput,
  LaneId,
  /** (count) Whether the lane's number is below a count of at most 64, which is in the low seven bits. */
  LanesBelow,
  /** The detail is a vector opcode, which takes the operands as they are. */
  Machine,
  /** (a, b) The high word of the product. */
  MulHigh,
  /** (value, offset, count) As the hardware has it: the count is below 32. */
  BitField,
  /** (f16) Its bits, below 16 others. Or, of type f16, the low half of a word. */
  HalfBits,

  // Of `Op.Intrinsic` where nothing writes the memory, or else of `Op.IntrinsicRead`.
  /** (descriptor, address, constant offset) The detail is a `Memory`. A scalar, or a vector of 32-bit scalars. */
  Load,
  /** (image, sampler, address...) The detail is an `imageDetail`. */
  ImageRead,

  // Of `Op.IntrinsicRead`.
  /** (condition) Two words. */
  Ballot,
  /** (value) The detail is the vector opcode that combines two values; here and in the next two. */
  Reduce,
  InclusiveScan,
  ExclusiveScan,
  /** (value, lane) */
  Shuffle,
  /** (value) The detail has two bits for each lane of a quad, which name the lane that it reads. */
  QuadPermute,
  IsHelper,

  // Of `Op.IntrinsicEffect`.
  /** As `Load`, with the scalars after the offset. */
  Store,
  /** As `Store`. The detail has the opcode four bits above the `Memory`. */
  Atomic,
  /** (image, x, y, z, w, address...) */
  ImageStore,
  /** (value) The detail is four times an `ExportTarget`, plus the channel. */
  Output,
  /** (x, y, z, w) The detail is an `ExportTarget`, with `LAST_EXPORT` on the last of its kind. */
  Export,
  /** (condition) */
  DiscardIf,
  /** (counts) Asks for room for a primitive shader's outputs. */
  AllocateOutputs,
}

export const enum Memory {
  Uniform,
  Storage,
  Lds,
  Scratch,
  /** For a load that has to see what other waves wrote. */
  Coherent = 4,
}

export const enum AccessOperand {
  Descriptor,
  Address,
  Offset,
  Data,
}

export const LAST_EXPORT: i32 = 1 << 8;

export function intrinsicOf(node: Node): Intrinsic {
  return is(node, Trait.Intrinsic) ? immediateOf(node) & 0xff : Intrinsic.None;
}

export function detailOf(node: Node): i32 {
  return immediateOf(node) >>> 8;
}

export function memoryOf(access: Node): Memory {
  return detailOf(access) & (Memory.Coherent - 1);
}

export function offsetOf(access: Node): i32 {
  return immediateOf(operand(access, AccessOperand.Offset));
}

export function isDiscard(node: Node): bool {
  return is(node, Trait.Discards) || intrinsicOf(node) === Intrinsic.DiscardIf;
}

export function isUniformLoad(node: Node): bool {
  return intrinsicOf(node) === Intrinsic.Load && memoryOf(node) === Memory.Uniform;
}

/** `channel` is the one that a gather takes. */
export function imageDetail(opcode: Opcode, shape: ImageShape, channel: i32 = 0): i32 {
  return opcode | (shape << 16) | (channel << 19);
}

export function imageOpcodeOf(node: Node): Opcode {
  return detailOf(node) & 0xffff;
}

export function imageShapeOf(node: Node): ImageShape {
  return (detailOf(node) >> 16) & 7;
}

export function gatheredChannelOf(node: Node): i32 {
  return detailOf(node) >> 19;
}
