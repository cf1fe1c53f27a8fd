/** What either text writer may refuse. They start after the range of `ProblemRange.Glsl`. */
export const enum TextProblem {
  /** (the limit) */
  TooDeep = 350,
}
