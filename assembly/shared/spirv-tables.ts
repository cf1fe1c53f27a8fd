// How the IR's enums correspond to SPIR-V's, for the reader and the writer alike. Operations are in operations.table.
import { Attribute, Builtin, FIRST_CARRIED_BUILTIN } from './attributes';
import { Ordering, Scope } from './ops';
import {
  BuiltIn,
  Decoration,
  Dim,
  ExecutionModel,
  ImageFormat,
  MemorySemantics,
  Spv,
  StorageClass,
} from './spirv-grammar';
import { Int, Space } from './types';

export const NO_BUILT_IN = -1 as BuiltIn;

/** An input position is `FragCoord` instead. */
export function builtInOf(builtin: Builtin): BuiltIn {
  switch (builtin) {
    case Builtin.Position:
      return BuiltIn.Position;
    case Builtin.VertexIndex:
      return BuiltIn.VertexIndex;
    case Builtin.InstanceIndex:
      return BuiltIn.InstanceIndex;
    case Builtin.ClipDistances:
      return BuiltIn.ClipDistance;
    case Builtin.CullDistances:
      return BuiltIn.CullDistance;
    case Builtin.FrontFacing:
      return BuiltIn.FrontFacing;
    case Builtin.FragDepth:
      return BuiltIn.FragDepth;
    case Builtin.PrimitiveIndex:
      return BuiltIn.PrimitiveId;
    case Builtin.SampleIndex:
      return BuiltIn.SampleId;
    case Builtin.SamplePosition:
      return BuiltIn.SamplePosition;
    case Builtin.SampleMask:
      return BuiltIn.SampleMask;
    case Builtin.LocalInvocationId:
      return BuiltIn.LocalInvocationId;
    case Builtin.LocalInvocationIndex:
      return BuiltIn.LocalInvocationIndex;
    case Builtin.GlobalInvocationId:
      return BuiltIn.GlobalInvocationId;
    case Builtin.WorkgroupId:
      return BuiltIn.WorkgroupId;
    case Builtin.NumWorkgroups:
      return BuiltIn.NumWorkgroups;
    case Builtin.SubgroupInvocationId:
      return BuiltIn.SubgroupLocalInvocationId;
    case Builtin.SubgroupSize:
      return BuiltIn.SubgroupSize;
    case Builtin.SubgroupId:
      return BuiltIn.SubgroupId;
    case Builtin.NumSubgroups:
      return BuiltIn.NumSubgroups;
    case Builtin.PointSize:
      return BuiltIn.PointSize;
    case Builtin.PointCoord:
      return BuiltIn.PointCoord;
    case Builtin.DrawIndex:
      return BuiltIn.DrawIndex;
    case Builtin.BaseVertex:
      return BuiltIn.BaseVertex;
    case Builtin.BaseInstance:
      return BuiltIn.BaseInstance;
    case Builtin.ViewIndex:
      return BuiltIn.ViewIndex;
    case Builtin.HelperInvocation:
      return BuiltIn.HelperInvocation;
  }
  return builtin >= FIRST_CARRIED_BUILTIN ? builtin - FIRST_CARRIED_BUILTIN : NO_BUILT_IN;
}

/** The attributes of an input or output that are a decoration's one operand. */
export const PLACING_ATTRIBUTES: Attribute[] = [
  Attribute.Location,
  Attribute.BlendSource,
  Attribute.Component,
  Attribute.FeedbackBuffer,
  Attribute.FeedbackStride,
  Attribute.FeedbackOffset,
];

/** For each of `PLACING_ATTRIBUTES`. */
export const PLACING_DECORATIONS: Decoration[] = [
  Decoration.Location,
  Decoration.Index,
  Decoration.Component,
  Decoration.XfbBuffer,
  Decoration.XfbStride,
  Decoration.Offset,
];

/** By `Space`. */
export const STORAGE_CLASSES: StorageClass[] = [
  StorageClass.Function,
  StorageClass.Private,
  StorageClass.Workgroup,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
  StorageClass.Input,
  StorageClass.Output,
  StorageClass.PhysicalStorageBuffer,
];

export function storageClassOf(space: Space): StorageClass {
  return space < Space.Carried ? STORAGE_CLASSES[space] : space - Space.Carried;
}

/** `Attribute.Decorations` has a bit for each. */
export const CARRIED_DECORATIONS: Decoration[] = [
  Decoration.Volatile,
  Decoration.Aliased,
  Decoration.NonWritable,
  Decoration.Patch,
  Decoration.PerPrimitiveEXT,
  Decoration.PerVertexKHR,
];
export const STREAM_SHIFT = 16;

export function hasWorkgroups(model: ExecutionModel): boolean {
  return model === ExecutionModel.GLCompute || model === ExecutionModel.TaskEXT || model === ExecutionModel.MeshEXT;
}

/** By `Stage`. */
export const EXECUTION_MODELS: ExecutionModel[] = [
  ExecutionModel.Vertex,
  ExecutionModel.Fragment,
  ExecutionModel.GLCompute,
  ExecutionModel.TessellationControl,
  ExecutionModel.TessellationEvaluation,
  ExecutionModel.Geometry,
  ExecutionModel.TaskEXT,
  ExecutionModel.MeshEXT,
  ExecutionModel.RayGenerationKHR,
  ExecutionModel.IntersectionKHR,
  ExecutionModel.AnyHitKHR,
  ExecutionModel.ClosestHitKHR,
  ExecutionModel.MissKHR,
  ExecutionModel.CallableKHR,
];

/** By `Dimension`. */
export const DIMS: Dim[] = [Dim.D1, Dim.D2, Dim.D3, Dim.Cube, Dim.Buffer];

/** By `TexelFormat`. SPIR-V has no name for BGRA. */
export const IMAGE_FORMATS: ImageFormat[] = [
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

// Two things that WGSL's interface says and SPIR-V's cannot. They stand at the end of a debug name.
export const BY_NAME_NOTE = '(by name)';
export const EITHER_VERTEX_NOTE = '(flat, either)';

/** By SPIR-V's scope. */
export const SCOPES: Scope[] = [Scope.CrossDevice, Scope.Device, Scope.Workgroup, Scope.Subgroup, Scope.Invocation];

/**
 * Vulkan ignores the other kinds of memory, and takes `SequentiallyConsistent` as `AcquireRelease` (Vulkan, "Validation
 * Rules within a Module").
 */
export function orderingOf(semantics: MemorySemantics): Ordering {
  const both = MemorySemantics.AcquireRelease | MemorySemantics.SequentiallyConsistent;
  let ordering = Ordering.None;
  if (semantics & MemorySemantics.WorkgroupMemory) ordering |= Ordering.WorkgroupMemory;
  if (semantics & MemorySemantics.UniformMemory) ordering |= Ordering.Buffers;
  if (semantics & MemorySemantics.ImageMemory) ordering |= Ordering.Images;
  if (ordering === Ordering.None) return ordering;
  if (semantics & (MemorySemantics.Acquire | both)) ordering |= Ordering.Acquire;
  if (semantics & (MemorySemantics.Release | both)) ordering |= Ordering.Release;
  return ordering;
}

export function semanticsOf(ordering: Ordering): MemorySemantics {
  let semantics = MemorySemantics.Relaxed;
  if ((ordering & Ordering.AcquireRelease) === Ordering.AcquireRelease) semantics = MemorySemantics.AcquireRelease;
  else if (ordering & Ordering.Acquire) semantics = MemorySemantics.Acquire;
  else if (ordering & Ordering.Release) semantics = MemorySemantics.Release;
  if (ordering & Ordering.WorkgroupMemory) semantics |= MemorySemantics.WorkgroupMemory;
  if (ordering & Ordering.Buffers) semantics |= MemorySemantics.UniformMemory;
  if (ordering & Ordering.Images) semantics |= MemorySemantics.ImageMemory;
  return semantics;
}

/** The words before a module's first instruction. */
export const HEADER_WORDS: Int = 5;

export function endsBlock(opcode: Spv): boolean {
  return (opcode >= Spv.Branch && opcode <= Spv.Unreachable) || opcode === Spv.TerminateInvocation || endsStage(opcode);
}

/** The terminators of the stages that are carried through. */
export function endsStage(opcode: Spv): boolean {
  return opcode === Spv.IgnoreIntersectionKHR || opcode === Spv.TerminateRayKHR || opcode === Spv.EmitMeshTasksEXT;
}

/** The bits of a memory operand. */
export const enum MemoryAccess {
  None = 0,
  Volatile = 1 << 0,
  Aligned = 1 << 1,
  Nontemporal = 1 << 2,
  MakeAvailable = 1 << 3,
  MakeVisible = 1 << 4,
  NonPrivate = 1 << 5,
}
