// What the core tells the host, besides its output. A finding is a code and integers, and the host has the words.

/** The words of one finding. */
export const enum FindingField {
  Sort,
  Code,
  /** Of linked stages, the one that it is about. */
  Stage,
  Span,
  /** Five integers follow. What they mean goes with the code. */
  Arguments,
  Size = Arguments + 5,
}

export const enum FindingSort {
  /** The core stops at the first. */
  Refusal,
  Warning,
  /** Where a legaliser put something, for the reflection. */
  Placement,
}

/** Each part of the core numbers its problems in problems/, from here. */
export const enum ProblemRange {
  Stages = 0,
  Resources = 50,
  Operations = 100,
  Legality = 150,
  Spirv = 200,
  Wgsl = 250,
  Glsl = 300,
}
