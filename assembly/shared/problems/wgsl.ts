/** What the WGSL writer may refuse. */
export const enum WgslProblem {
  /** (the name of an entry point or override) */
  HiddenBuiltin = 250,
}
