// What a module may declare. Anything else would be lost on the way through the IR, so it is refused.
import { Takes } from '../../shared/reading';
import { Decoration, ExecutionMode } from '../../shared/spirv-grammar';

let taken = Takes.None;

export function take(what: Takes): void {
  taken = what;
}

export function takes(what: Takes): bool {
  return (taken & what) !== 0;
}

export function takesEverything(): bool {
  return takes(Takes.Everything);
}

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
  Decoration.NonUniform,
];

/** Only for a reader that takes everything. */
export const VULKAN_DECORATIONS: Decoration[] = [
  Decoration.Volatile,
  Decoration.Aliased,
  Decoration.Patch,
  Decoration.Stream,
  Decoration.PerPrimitiveEXT,
  Decoration.PerVertexKHR,
];

/** The type that DXC gives a resource for its own reflection. The grammar's enum leaves vendors' entries out. */
const USER_TYPE_GOOGLE = 5636 as Decoration;

/** Safe to drop: they only allow more than the IR assumes, or are notes for tools. Any address may alias another. */
export const HARMLESS_DECORATIONS: Decoration[] = [
  Decoration.UserSemantic,
  USER_TYPE_GOOGLE,
  Decoration.Restrict,
  Decoration.Uniform,
  Decoration.AliasedPointer,
  Decoration.RestrictPointer,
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
