// What passes between the host and the WGSL reader, besides diagnostics and the syntax table.

/** What becomes of the overrides. The names of those that have values are in the buffer of words. */
export const enum Overriding {
  /** No values are given, so the rules of pipeline creation do not apply. */
  None,
  /** Those without a value stay overrides. */
  Some,
  /** Those without a value take their defaults for good, as when a pipeline is created. */
  All,
}

/** They follow on from `Query.FirstOwn`. */
export const enum WgslQuery {
  /** Where the name that starts at an offset ends. If none starts there, the end of that character, negated. */
  EndOfName = 1,
  /** The `Name` of the source between two offsets. */
  Name,
  /** The value for the override at an index of the buffer. */
  OverrideValue,
}

/** An outline is a list of rows, each one of these and three words. The comments give those. */
export const enum OutlineRow {
  /** Name, type and attributes. Globals and overrides are numbered together from 0, and come before all else. */
  Global,
  Override,
  /** Of the last override: whether it is constant, and then its bits. */
  Default,
  /** Name and stage. The rest belong to the last entry point. */
  EntryPoint,
  /** Name, type and attributes. */
  Input,
  Output,
  /** The number of a global or override. */
  Use,
  /** The workgroup's size along the next axis: a constant, or else 0 and the number of an override or -1. */
  Size,
  /** The numbers of a texture and a sampler. */
  Pair,
}

export const OUTLINE_ROW_WORDS = 4;

/** A directive or a declaration at module scope. */
export const enum ItemField {
  Root,
  /** All of its text, where a declaration's own span is only its name. */
  Start,
  End,
  Size,
}
