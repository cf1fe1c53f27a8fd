// What the core tells the host, besides its output. A finding is a code and integers, and the host has the words.
// Each file in problems/ numbers its codes from a multiple of 50, and a test keeps them apart.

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
