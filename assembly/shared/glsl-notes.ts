// What the GLSL reader tells an editor of the names that it meets. Only the build for editors takes notes.

/** A note is one of these, the index of a token, and the two words that its comment gives. */
export const enum Note {
  /** A scope begins at the token, or ends before it. */
  Opened,
  Closed,
  /** The entity, and the token from which it is in scope. */
  Declared,
  /** The variable, and the token of its function's name. The token is 0 if it has no name. */
  Parameter,
  /** The function, and the token after its parameters. A prototype has a note of its own. */
  Head,
  /** Of a struct or a block: its type, and the token after its members. The token is 0 if it has no name. */
  Struct,
  /** A member of the last struct: its type. */
  Field,
  /** The token follows a dot: the type of what comes before. */
  Selected,
  /** The type of the result, and the token of the function's name, or 0 for a builtin. */
  Called,
}

export const NOTE_WORDS = 4;

/** The words of each token that the parser saw. */
export const enum TokenField {
  Name,
  Sort,
  Start,
  End,
  Size,
}

export const enum TokenSort {
  Other,
  Name,
  Keyword,
  TypeName,
}

/** How `describeEntity` tells of one. */
export const enum EntityField {
  Type,
  /** Of a constant, its node. */
  Value,
  Access,
  IsReadOnly,
}

/** The words of each word that the language has in a shader's version and stage. */
export const enum VocabularyField {
  Name,
  /** A `TokenSort`. */
  Sort,
  Role,
  /** Of a variable or a limit. */
  Type,
  IsOutput,
  Size,
}
