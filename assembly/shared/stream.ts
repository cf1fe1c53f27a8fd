// The words in which a module crosses between host and core: a header, the attribute sets, the type table, and
// the nodes in program order. Nodes are numbered from 1 as they come, and an operand always names an earlier one.
// Names cross beside the words, as UTF-8 with a zero byte after each.

export const enum Header {
  AttributeWords,
  TypeWords,
  NodeCount,
  Size,
}

/** The words of a node. Its operands follow. */
export const enum Field {
  /** The opcode, with the operand count above it. */
  Head,
  Type,
  Flags,
  Immediate,
  /** An index into the names; 0 is no name. */
  Name,
  /** An offset into the source, with a length of up to 255 below it. */
  Span,
  Operands,
}

export const enum Packing {
  OpBits = 10,
  OpMask = (1 << OpBits) - 1,
  SpanLengthBits = 8,
  SpanLengthMask = (1 << SpanLengthBits) - 1,
}

export const enum Flag {
  None = 0,
  /** GLSL's precision qualifiers. Neither means `highp`. */
  Mediump = 1 << 0,
  Lowp = 1 << 1,
  Precision = Mediump | Lowp,
  /** The source language leaves the edge cases (division by zero, an index out of range, an unset global) undefined. */
  Unguarded = 1 << 2,
  /** Fast maths leaves it alone. */
  Exact = 1 << 3,
  /** A diagnostic filter lowers this instruction's uniformity rule from an error to a warning, a note or nothing. */
  FilterWarning = 1 << 4,
  FilterInfo = 2 << 4,
  FilterOff = 3 << 4,
  Filter = FilterOff,
  /** The source asks the driver to unroll this loop or to flatten this `if`, or asks it not to. */
  Expand = 1 << 6,
  DontExpand = 1 << 7,
  /** The source has chosen a rounding, or to keep signed zeros, so nothing is assumed of this operation on floats. */
  Strict = 1 << 8,
}

/** The words of a row of the type table. A struct's members follow its row. */
export const enum TypeField {
  Kind,
  /** The element, the pointee, the atomic's scalar, the texel's scalar; a struct's name. */
  Element,
  /** An array's length, a struct's member count, a pointer's space, a texture's dimension, 1 for a comparison sampler. */
  Count,
  /** An array's stride, a struct's size, a pointer's or texture's access. */
  Layout,
  /** The node that gives an array's length, a struct's alignment, a texture's flags with its format a byte above. */
  Detail,
  Size,
}

/** A texture's format lies above its flags. */
export const FORMAT_SHIFT = 8;

export const enum MemberField {
  Name,
  Type,
  Offset,
  Attributes,
  Size,
}

/** The operands of `Op.EntryPoint`. */
export const enum EntryOperand {
  Function,
  SizeX,
  SizeY,
  SizeZ,
  SubgroupSize,
  FirstGlobal,
}
