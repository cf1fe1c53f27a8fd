// What the host and the back end both know of a machine program.

export const enum Gpu {
  Raven,
  Navi21,
  Gfx1100,
  Gfx1200,
}

/** The family of instruction encodings. A GPU with none gets no final code. */
export const enum Encoding {
  None,
  Gfx10,
  Gfx11,
  Gfx12,
}

export const enum Bank {
  Scalar,
  Vector,
}

export const enum ValueKind {
  Undefined,
  /** Defined once, and given registers later. */
  Temporary,
  /** Names its registers from the start, as `exec` does. */
  Fixed,
  /** 32 bits. As a lane mask in wave64 it is 0 or -1. */
  Constant,
  /** The 16 bits of an f16. */
  HalfConstant,
}

/** As instructions number them. SGPRs start at 0. */
export const enum Register {
  Unassigned = -1,
  Vcc = 106,
  M0 = 124,
  Null = 125,
  Exec = 126,
  Vgpr0 = 256,
}

export const enum BlockKind {
  None = 0,
  /** In no loop and no divergent `if`. */
  TopLevel = 1 << 0,
  /** Ends by narrowing `exec` to the lanes that take a divergent `if`. */
  Branch = 1 << 1,
  Invert = 1 << 2,
  Merge = 1 << 3,
  LoopPreheader = 1 << 4,
  LoopHeader = 1 << 5,
  /** Where the lanes that continued meet again. */
  LoopContinuing = 1 << 6,
  LoopExit = 1 << 7,
  Break = 1 << 8,
  Continue = 1 << 9,
  /** Ends a loop that may run with no lanes, and leaves it if so. */
  ContinueOrBreak = 1 << 10,
  Discard = 1 << 11,
  /** Is on the linear graph alone, to split an edge. */
  Helper = 1 << 12,
}

/** The denormal bits of the MODE register. Rounding is always to nearest. */
export const enum FloatMode {
  FlushDenormals = 0,
  KeepHalfDenormals = 0xc0,
}

/** What `p_start` defines, in the order of the registers that those of a stage take. */
export const enum Argument {
  /** Two SGPRs: the address of scratch memory, and of the table that describes the driver's rings. */
  ScratchBase,
  // Those of a vertex shader that runs as a primitive shader.
  GroupInfo,
  WaveInfo,
  /** Where the wave's group starts in the attribute ring, in units of 512 bytes. */
  AttributeOffset,
  /** A register that the hardware fills and no shader reads. */
  UnusedSgpr,
  /** The low half of the address of a table of descriptors. There is one for each bind group in use. */
  Table,
  /** The low half of their address. */
  PushConstants,
  /** The word of them that its index numbers. */
  PushConstant,
  VertexBuffers,
  BaseVertex,
  DrawIndex,
  BaseInstance,
  ViewIndex,
  /** One for each axis, as are `WorkgroupId` and `LocalId`. */
  WorkgroupCount,
  WorkgroupId,
  /** The waves in the workgroup in bits 0 to 5, and this wave's number in bits 6 to 11. */
  WorkgroupInfo,
  PrimitiveMask,
  ScratchOffset,

  Primitive,
  UnusedVgpr,
  VertexId,
  InstanceId,
  /** Two for each way of interpolating that is in use. */
  Barycentric,
  /** One for each component in use. */
  FragCoord,
  FrontFace,
  /** The sample's number in bits 8 to 11. */
  Ancillary,
  Coverage,
  LocalId,
}

/** The high half of every table's address. */
export const enum Address {
  High = -0x8000,
}

export const enum ResourceKind {
  /** A binding. A buffer's descriptor has four words, with its size in bytes in the third. */
  Binding,
  /** The buffer that holds the program's large constants. */
  Constants,
}
