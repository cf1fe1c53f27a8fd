// What declarations and struct members say about the shader's interface.

/** An attribute set crosses as one word with a bit for each attribute present, then a word for each attribute. */
export const enum Attribute {
  Group,
  Binding,
  Location,
  BlendSource,
  Builtin,
  Interpolation,
  Sampling,
  Invariant,
  DepthMode,
  Align,
  Size,
  RowMajor,
  MatrixStride,
  Id,
  Value,
  Stage,
  MustUse,
  Layout,
  Precision,
  Coherent,
  EarlyTests,
  Component,
  FeedbackBuffer,
  FeedbackStride,
  FeedbackOffset,
  ByName,
  Parameter,
  AllTargets,
  Element,
  SamplerBinding,
  AttachmentIndex,
  Count,
}

export const enum Stage {
  Vertex,
  Fragment,
  Compute,
}

/** In this and the following enums, the name in snake case is WGSL's. */
export const enum Builtin {
  Position,
  VertexIndex,
  InstanceIndex,
  ClipDistances,
  FrontFacing,
  FragDepth,
  PrimitiveIndex,
  SampleIndex,
  SampleMask,
  LocalInvocationId,
  LocalInvocationIndex,
  GlobalInvocationId,
  GlobalInvocationIndex,
  WorkgroupId,
  WorkgroupIndex,
  NumWorkgroups,
  SubgroupInvocationId,
  SubgroupSize,
  SubgroupId,
  NumSubgroups,
  // WGSL has none of the rest.
  PointSize,
  PointCoord,
  FragColor,
  FragData,
  DepthRange,
  DrawIndex,
  ViewIndex,
  BaseVertex,
  BaseInstance,
  CullDistances,
  SamplePosition,
  HelperInvocation,
}

export const FIRST_BUILTIN_NOT_IN_WGSL: Builtin = Builtin.PointSize;

export const enum Interpolation {
  Perspective,
  Linear,
  Flat,
}

export const enum Sampling {
  Center,
  Centroid,
  Sample,
  First,
  Either,
}

export const enum DepthMode {
  Less,
  Greater,
}
