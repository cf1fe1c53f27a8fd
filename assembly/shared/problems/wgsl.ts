/** What the WGSL writer may refuse. They start at `ProblemRange.Wgsl`. */
export const enum WgslProblem {
  /** (the name of an entry point or override) */
  HiddenBuiltin = 250,
}
