// What a module may declare. Anything else would be lost on the way through the IR, so it is refused.
import { Decoration, ExecutionMode } from '../../shared/spirv-grammar';

export const DECORATIONS: Decoration[] = [
  Decoration.Offset,
  Decoration.RelaxedPrecision,
  Decoration.Binding,
  Decoration.DescriptorSet,
  Decoration.ColMajor,
  Decoration.RowMajor,
  Decoration.MatrixStride,
  Decoration.ArrayStride,
  Decoration.Location,
  Decoration.Index,
  Decoration.Component,
  Decoration.XfbBuffer,
  Decoration.XfbStride,
  Decoration.Block,
  Decoration.BufferBlock,
  Decoration.BuiltIn,
  Decoration.SpecId,
  Decoration.NoPerspective,
  Decoration.Flat,
  Decoration.Centroid,
  Decoration.Sample,
  Decoration.Invariant,
  Decoration.Coherent,
  Decoration.NonWritable,
  Decoration.NonReadable,
  Decoration.NoContraction,
  Decoration.InputAttachmentIndex,
];

/** The type that DXC gives a resource for its own reflection. The grammar's enum leaves vendors' entries out. */
const USER_TYPE_GOOGLE = 5636 as Decoration;

/**
 * Safe to drop: they only allow more than the IR assumes, or are notes for tools. In the IR any index may differ between
 * invocations, and a target that has to say which do refuses the capability.
 */
export const HARMLESS_DECORATIONS: Decoration[] = [
  Decoration.UserSemantic,
  USER_TYPE_GOOGLE,
  Decoration.Restrict,
  Decoration.Uniform,
  Decoration.NonUniform,
  Decoration.NoSignedWrap,
  Decoration.NoUnsignedWrap,
];

/** The writer works the first four out again, and the last is only a promise that allows early tests. */
export const HARMLESS_MODES: ExecutionMode[] = [
  ExecutionMode.OriginUpperLeft,
  ExecutionMode.DepthReplacing,
  ExecutionMode.DepthGreater,
  ExecutionMode.DepthLess,
  ExecutionMode.DepthUnchanged,
];
