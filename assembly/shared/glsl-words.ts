// What the columns that the build makes of glsl-words.table hold.

/** The sets of rules. All of Vulkan's versions are alike. */
export const enum Edition {
  Es100,
  Es300,
  Vulkan,
}

/** What a word is to the parser. It has two bits for each `Edition`. */
export const enum Status {
  Free,
  Keyword,
  Reserved,
  Unsupported,
  Mask = Unsupported,
}

/** What a word names, in the editions that have it. Each role has its own use for a word's code and detail. */
export const enum Role {
  None,
  /** The code is an `Op`, and the detail is where its signatures start. */
  Function,
  /** The detail is what its name `Says`. */
  Lookup,
  Extension,
  /** The code is a `Builtin`, and `VariableDetail` divides the detail. */
  Variable,
  /** The detail is where its values start. */
  Limit,
  /** The code is an `Item`, and the detail is the value that it chooses. */
  Layout,
}

/** A bit for each stage that reads the variable, a bit for each that writes it, and the word of its extension. */
export const enum VariableDetail {
  OutputsShift = 3,
  ExtensionShift = 6,
}

/** How the column of types holds a texture, above the scalar of its texels. A sampler has no scalar. */
export const enum Handle {
  DimensionShift = 4,
  FlagsShift = 6,
  Mark = 1 << 12,
}

/** The words of a function's signature. */
export const enum SignatureField {
  /** A bit for each `Edition` that has it. */
  Editions,
  Count,
  Result,
  /** For each, its type above two bits of `Access`. */
  Parameters,
}

/** The classes of the characters that are no punctuation. They lie above the words of those that are. */
export const enum Character {
  Blank = 252,
  LineBreak,
  Digit,
  Letter,
}
