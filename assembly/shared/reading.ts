// What passes between a reader in the core and the host.

/** The words of one row of a reader's report. The message's arguments follow. */
export const enum ReportField {
  Kind,
  /** A row of the reader's messages.table. */
  Message,
  Start,
  End,
  ArgumentCount,
  Size,
}

export const enum ReportKind {
  Error,
  Warning,
  Info,
  /** Another place that explains the diagnostic before it. */
  Related,
}

/** What a reader may ask the host while it runs. */
export const enum Query {
  /** The number that the ASCII at an address, of some length, spells in decimal. */
  Decimal,
  /** Each reader numbers its own from here. */
  FirstOwn,
}

/** The source has one byte for each UTF-16 unit, so an offset is a place in the user's text. These stand for the rest. */
export const enum Unit {
  Other = 128,
  /** U+0085, U+2028 and U+2029. */
  LineBreak,
  /** The marks of direction, U+200E and U+200F. */
  Mark,
  ByteOrderMark,
}

/** The words of a row of `listDeclared`. What a declaration lacks is -1. */
export const enum DeclaredField {
  Name,
  Span,
  Stage,
  Builtin,
  Space,
  Size,
}

/** What a reader of SPIR-V or GLSL is to take, besides what every target has. */
export const enum Takes {
  None = 0,
  /** An override that is given may be another stage's. */
  StrayOverrides = 1 << 0,
  NarrowIntegers = 1 << 1,
  /** All that Vulkan has. What the IR has no form of is carried through. */
  Everything = 1 << 2,
  /** In GLSL, a length may follow from specialisation constants and stay so. */
  OpenLengths = 1 << 3,
}
