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
  /** The code is its row, which is the gate of the words that it brings. */
  Extension,
  /** The code is a `Builtin`, and `VariableDetail` divides the detail. */
  Variable,
  /** The detail is where its values start. */
  Limit,
  /** The code is an `Item`, and the detail is the value that it chooses. */
  Layout,
  /** One that an extension brings. The detail is its kind of token. */
  Keyword,
  /** A function with no signatures. The detail is its `Family`. */
  Special,
  /** The detail is its value. */
  Constant,
}

export const enum Family {
  Image,
  Input,
  Dot,
  Encoded,
  Matrix,
  Tensor,
}

/** Above a function's opcode lies one more than its group operation, if it has one. */
export const GROUP_SHIFT = 13;

/** A bit for each stage that reads the variable, a bit for each that writes it, and the word of its extension. */
export const enum VariableDetail {
  OutputsShift = 3,
  ExtensionShift = 6,
}

/** How the column of types holds a texture, above the scalar of its texels. A sampler has no scalar. */
export const enum Handle {
  DimensionShift = 4,
  FlagsShift = 7,
  Mark = 1 << 14,
  /** It is no texture but a float that is only converted. Its `Format` lies above two bits for its lanes. */
  Encoded = 1 << 15,
}

/** The words of a function's signature. */
export const enum SignatureField {
  /** A bit for each `Edition` that has it. */
  Editions,
  Count,
  /** This and each parameter are a `Slot`. */
  Result,
  Parameters,
}

/** Its lowest bits are an `Access`. */
export const enum Slot {
  /** The function is there for scalars of each width, and this type follows them. */
  HasWidths = 1 << 2,
  TypeShift = 3,
}

/** The classes of the characters that are no punctuation. They lie above the words of those that are. */
export const enum Character {
  Blank = 252,
  LineBreak,
  Digit,
  Letter,
}
