/** The steps from the IR to machine code, in running order. docs/amd.md gives each a paragraph. */
export const enum Phase {
  /** Leaves a program in SSA form, with its liveness. */
  Select,
  Spill,
  Schedule,
  // From here on, for Navi21 alone.
  Allocate,
  Lower,
  Wait,
  Encode,
}

/** What the host can ask about the program. */
export const enum Question {
  Program,
  Pressure,
  Summary,
  /** After `Phase.Encode`. */
  Code,
}

/** What keeps a program from having more waves. */
export const enum Bottleneck {
  None,
  Vgprs,
  Sgprs,
  Lds,
}
