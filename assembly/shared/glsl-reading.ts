// What passes between the GLSL reader and the host. A position is an offset into all the texts that the core was given.

/** They start at `Query.FirstOwn`. A bundler cannot count on from a member of another file's enum. */
export const enum GlslQuery {
  /** (start, end) of what follows `#version`. Gives twice the number, plus 1 for ES. */
  Version = 1,
  /** (position): where the `"name"` or `<name>` that follows it ends, or 0. */
  PathEnd,
  /** (start, end) of an `#include`, and how many files are open. Gives the position of the new file, or 0 for none. */
  Include,
  /** (position): the number of its line in its file. */
  Line,
  /** (start, end): the span that the IR has for that range. */
  Span,
  /** (macro, whether it is defined, the position of an `#ifdef` or 0). Gives its `Owner`, and notes the question. */
  Owner,
  /** (macro, start, end): what a macro of the device or the host expands to. */
  MacroValue,
  /** (constant, start, end): 1 if a `gl_Max...` constant is to be above its least. */
  IsAboveLeast,
  /** (name, start, end): `gl_DepthRange` is used where `highp` may be lacking. */
  DepthRange,
  /** (extension, behaviour): keeps the directive for the device. */
  Extension,
  /** (start, end) of what follows `#pragma`. Gives its `Pragma`. */
  Pragma,
  /** (start, end): the directive that was last kept applies from there on. */
  Pin,
  /** (name): 1 if it is a function or a layout qualifier of GLSL that Sinter does not read. */
  IsUnsupportedFunction,
  IsUnsupportedLayout,
  /** (index): the value of that key of the option `overrides`. */
  OverrideValue,
  /** (name, whether it is overloaded, a `List` of its parameters' types): what a library's function is to be called. */
  FunctionName,
  /** (name, that other name): 1 if the option `functions` asks for it. */
  IsWanted,
  /** (`Fact`, value): something that the IR has no place for. */
  Note,
}

/** Who knows whether a macro is defined. */
export const enum Owner {
  Source,
  Device,
  Host,
}

/** How the host sets a macro before the source is read. */
export const enum Preset {
  /** For this reading only. Whether it is defined stays an open question. */
  Absent,
  ByDevice,
  ByHost,
  /** Whatever the device and the host do. */
  Undefined,
}

export const enum Pragma {
  Once,
  AllInvariant,
  VulkanMemoryModel,
  ForDevice,
}

/** See `Dialect` in src/glsl/dialect.ts. */
export const enum Fact {
  MayLackHighp,
  /** One of those that are left enabled. */
  Extension,
  Views,
  UpperLeftOrigin,
  FixedConstant,
  /** 1 for Vulkan's, 0 for OpenGL's. */
  Api,
  /** What the source itself asks of the device: a capability of SPIR-V, or the `Name` of an extension of it. */
  Capability,
  SpirvExtension,
  /** A bit for each narrow scalar type that is kept in memory, and never computed in. */
  StoredOnly,
}

/** A token of the preprocessor is a `Name`, with these above it. */
export const enum Mark {
  Number = 1 << 29,
  /** A macro's name inside its own expansion, which never expands again. */
  Spent = 1 << 28,
  /** In a macro's body: the rest is a parameter's position. */
  Parameter = 1 << 27,
  NameMask = Parameter - 1,
}
